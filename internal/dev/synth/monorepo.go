package synth

import (
	"fmt"
	"math/rand/v2"
	"path"
)

// A Monorepo describes an npm workspace of MCP servers, which share one library.
type Monorepo struct {
	Seed    uint64
	Servers int
	Tools   int // of each server
}

const library = "@records/shared"

// Server returns the folder of a server, counting from 0.
func (Monorepo) Server(index int) string { return fmt.Sprint("packages/server-", index) }

// Files returns the text of each file, by its name. There is no build output among them.
func (m Monorepo) Files() map[string]string {
	files := map[string]string{
		"package.json": indented(object{"name": "records", "private": true, "workspaces": []string{"packages/*"}}),
		"packages/shared/package.json": indented(object{
			"name": library, "version": "1.0.0", "private": true, "type": "module", "main": "dist/index.js",
		}),
		"packages/shared/" + Entry: sharedModule + "\nexport const defineTool = <Tool>(tool: Tool) => tool;\n",
	}
	for i := range m.Servers {
		for name, text := range m.serverFiles(i) {
			files[path.Join(m.Server(i), name)] = text
		}
	}
	return files
}

func (m Monorepo) serverFiles(index int) map[string]string {
	name := fmt.Sprint("records-mcp-", index)
	code := newModules(rand.New(rand.NewPCG(m.Seed, uint64(index))), m.Tools, serverToolImports)
	files := code.files
	files["README.md"] = readme(name)
	files[Entry] = fmt.Sprintf(serverModule, code.imports, name, code.spreads)
	files["package.json"] = indented(object{
		"name": name, "version": "1.0.0", "private": true, "type": "module", "bin": "dist/index.js",
		"dependencies": object{"@modelcontextprotocol/sdk": "^1.25.0", "zod": "^3.25.76", library: "*"},
	})
	return files
}

const serverToolImports = `import { z } from "zod";
import { defineTool, request, store, table } from "` + library + `";
`

const serverModule = `#!/usr/bin/env node
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
%s
const server = new McpServer({ name: %q, version: "1.0.0" });
const tools = [
%s];
for (const { name, description, schema, handler } of tools) {
  server.registerTool(name, { description, inputSchema: schema.shape }, async (args) => ({
    content: [{ type: "text", text: await handler(args) }],
  }));
}
await server.connect(new StdioServerTransport());
`
