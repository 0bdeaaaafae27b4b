// Package sample builds the examples that rules of several families show.
package sample

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// ServerJSON returns an example of a server.json for the clean server, in which pairs of texts are replaced.
func ServerJSON(replacements ...string) rule.Example {
	return rule.Example{"package.json": `{"mcpName": "io.github.acme/notes"}`, "server.json": strings.NewReplacer(replacements...).Replace(`{
  "$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
  "name": "io.github.acme/notes",
  "description": "Repeats notes for an agent.",
  "version": "1.0.0",
  "packages": [
    { "registryType": "npm", "identifier": "@acme/notes-server", "version": "1.0.0", "transport": { "type": "stdio" } }
  ]
}
`)}
}

// BundleManifest is ServerJSON for the manifest of an MCP bundle.
func BundleManifest(replacements ...string) rule.Example {
	return rule.Example{"manifest.json": strings.NewReplacer(replacements...).Replace(`{
  "manifest_version": "0.3",
  "name": "notes-server",
  "version": "1.0.0",
  "description": "Repeats notes for an agent.",
  "author": { "name": "Acme" },
  "server": {
    "type": "node",
    "entry_point": "dist/index.js",
    "mcp_config": { "command": "node", "args": ["${__dirname}/dist/index.js"] }
  },
  "tools": [{ "name": "note_echo" }]
}
`)}
}

// Configuring is an example of a client's configuration with one server, "notes".
func Configuring(file, entry string) rule.Example {
	return rule.Example{file: `{ "mcpServers": { "notes": ` + entry + " } }"}
}

// InstalledServer is an example of a server below node_modules, whose tools' names are those in a JavaScript array.
func InstalledServer(name, tools string) rule.Example {
	return rule.Example{
		"node_modules/" + name + "/package.json": fmt.Sprintf(`{ "name": %q, "version": "1.0.0", "type": "module", "bin": "index.js" }`, name),
		"node_modules/" + name + "/index.js": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
const server = new McpServer({ name: "` + name + `", version: "1.0.0" });
for (const name of ` + tools + `) server.registerTool(name, { description: "Does " + name }, () => ({ content: [] }));
await server.connect(new StdioServerTransport());`,
	}
}

// InstalledPlugin is an example of a plugin in Weavetab's folder, with its permissions and the members of its export.
func InstalledPlugin(name, permissions, members string) rule.Example {
	return rule.Example{
		"node_modules/" + name + "/weavetab.json": fmt.Sprintf(`{ "name": %q, "entry": "index.mjs", "permissions": { %s } }`, name, permissions),
		"node_modules/" + name + "/index.mjs":     "export default { " + members + " };",
	}
}
