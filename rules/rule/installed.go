package rule

import (
	"fmt"
	"maps"
)

// Configuring is an example of a client's configuration with one server, "notes".
func Configuring(file, entry string) Example {
	return Example{file: `{ "mcpServers": { "notes": ` + entry + " } }"}
}

// InstalledServer is an example of a server below node_modules, whose tools' names are those in a JavaScript array.
func InstalledServer(name, tools string) Example {
	return Example{
		"node_modules/" + name + "/package.json": fmt.Sprintf(`{ "name": %q, "version": "1.0.0", "type": "module", "bin": "index.js" }`, name),
		"node_modules/" + name + "/index.js": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
const server = new McpServer({ name: "` + name + `", version: "1.0.0" });
for (const name of ` + tools + `) server.registerTool(name, { description: "Does " + name }, () => ({ content: [] }));
await server.connect(new StdioServerTransport());`,
	}
}

// InstalledPlugin is an example of a plugin in Weavetab's folder, with its permissions and the members of its export.
func InstalledPlugin(name, permissions, members string) Example {
	return Example{
		"node_modules/" + name + "/weavetab.json": fmt.Sprintf(`{ "name": %q, "entry": "index.mjs", "permissions": { %s } }`, name, permissions),
		"node_modules/" + name + "/index.mjs":     "export default { " + members + " };",
	}
}

// With returns the files of both examples.
func (e Example) With(other Example) Example {
	both := maps.Clone(e)
	maps.Copy(both, other)
	return both
}
