package role

import (
	"slices"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func TestIsProduct(t *testing.T) {
	for name, want := range map[string]bool{
		"src/server.ts": true, "dist/index.mjs": true, "src/latest/test.ts": true, "a.d.b/index.js": true,
		"src/server.test.ts": false, "src/__tests__/a.ts": false, "examples/a/server.ts": false,
		"src/types.d.ts": false, "vite.config.ts": false, "README.md": false,
	} {
		if got := IsProduct(name); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestOwnFiles(t *testing.T) {
	pkg := files.InMemory(map[string]string{
		"z.ts": "", "src/build/a.ts": "", "src/package.json": `{"type": "module"}`, "dist/package.json": `{"name": "a"}`,
		"demo/package.json": `{"type": "module", "scripts": {}}`, "src/fixtures/a.ts": "", ".cache/a.js": "", "node_modules/a/a.js": "",
	})
	for withOutput, want := range map[bool][]string{
		false: {"z.ts", "src/package.json", "src/build/a.ts"},
		true:  {"z.ts", "dist/package.json", "src/package.json", "src/build/a.ts"},
	} {
		if got := slices.Collect(OwnFiles(pkg, withOutput)); !slices.Equal(got, want) {
			t.Errorf("with output %t: got %q", withOutput, got)
		}
	}
}

func TestStartsServer(t *testing.T) {
	for text, want := range map[string]bool{
		`import { FastMCP } from "fastmcp"; new FastMCP({})`:                                                                       true,
		`import * as s from "@modelcontextprotocol/sdk/server/sse.js"; const { SSEServerTransport } = s; new SSEServerTransport()`: true,
		`import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"`:                                                 false,
		`import { FastMCP } from "fastmcp"; f("new FastMCP({})") // new FastMCP({})`:                                               false,
		`import { Server } from "node:http"; new Server()`:                                                                         false,
		`class Server { getClientVersion() {} } new Server()`:                                                                      false,
	} {
		if got := StartsServer(&source.File{Text: text}); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}
