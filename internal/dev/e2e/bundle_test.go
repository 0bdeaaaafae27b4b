//go:build e2e && unix

package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
)

func TestBundleWithoutItsDependencies(t *testing.T) {
	const server = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
const server = new McpServer({ name: "notes-server", version: "1.0.0" });
server.registerTool("note_echo", { description: "Repeats a note." }, () => ({ content: [] }));
await server.connect(new StdioServerTransport());`
	const manifest = `{
  "manifest_version": "0.3", "name": "notes-server", "version": "1.0.0", "description": "Repeats notes.", "author": { "name": "Acme" },
  "server": { "type": "node", "entry_point": "dist/index.js", "mcp_config": { "command": "node", "args": ["${__dirname}/dist/index.js"] } }
}`
	contents := fstest.MapFS{"manifest.json": {Data: []byte(manifest)}, "dist/index.js": {Data: []byte(server)}}
	var bundle bytes.Buffer
	archive := zip.NewWriter(&bundle)
	if err := errors.Join(archive.AddFS(contents), archive.Close()); err != nil {
		t.Fatal(err)
	}
	output := shell{dir: linttest.Write(t, map[string]string{"notes.mcpb": bundle.String()})}.run(t, 1, linter, "notes.mcpb")
	if !strings.Contains(output, "is not in the bundle") || !strings.Contains(output, "notes.mcpb/dist/index.js:1") {
		t.Error(output)
	}
}
