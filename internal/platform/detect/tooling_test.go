package detect

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// What authors of servers build with is a server only if evaluating it shows one.
func TestToolingForServers(t *testing.T) {
	const command = `{"name": "notes-mcp", "bin": "index.js", "dependencies": {"xmcp": "*"}}`
	const starts = `import { McpServer } from "@modelcontextprotocol/server"; new McpServer({});`
	for name, c := range map[string]struct {
		packageJSON, code string
		want              Likelihood
	}{
		"launcher":  {command, `import { start } from "xmcp"; start();`, Certain},
		"generator": {command, "import { list } from 'xmcp'; write(list(), `import type { ToolMetadata } from \"xmcp\";`);", Possible},
		"server":    {command, starts, Certain},
		"framework": {`{"name": "xmcp", "bin": "index.js"}`, starts, Possible},
	} {
		if got := Server(files.InMemory(map[string]string{"package.json": c.packageJSON, "index.js": c.code})); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
