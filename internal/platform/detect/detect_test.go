package detect_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

func TestServer(t *testing.T) {
	const dependencies = `"dependencies": {"@modelcontextprotocol/sdk": "^1.0.0"}`
	const library = `{"main": "dist/index.js", ` + dependencies + `}`
	const command = `{"name": "notes-mcp", "bin": "index.js"}`
	for name, c := range map[string]struct {
		files map[string]string
		want  bool
	}{
		"server":                   {map[string]string{"package.json": library, "src/index.ts": `import "@modelcontextprotocol/sdk/server/mcp.js";`}, true},
		"client":                   {map[string]string{"package.json": library, "src/index.ts": `import "@modelcontextprotocol/sdk/client/index.js";`}, false},
		"neither source nor build": {map[string]string{"package.json": library, "eslint.config.js": ``}, true},
		"answers by hand":          {map[string]string{"package.json": command, "index.js": `switch (method) { case "tools/list": } ({ serverInfo });`}, true},
		"asks by hand":             {map[string]string{"package.json": command, "index.js": `send({ method: "tools/list" }); reply.serverInfo;`}, false},
		"broken server":            {map[string]string{"package.json": "<", "index.js": `import "@modelcontextprotocol/sdk/server/mcp.js";`}, true},
		"broken other package":     {map[string]string{"package.json": "<", "index.js": ``}, false},
		"root of a monorepo":       {map[string]string{"package.json": `{` + dependencies + `}`}, false},
		"nothing to do with MCP":   {map[string]string{"package.json": `{"main": "dist/index.js"}`}, false},
	} {
		if got := detect.Platforms(files.InMemory(c.files)).Has(model.MCP); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestWorkspace(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  bool
	}{
		"sound":           {map[string]string{"workspace.json": `{"agents": {}}`}, true},
		"empty":           {map[string]string{"workspace.json": ""}, true},
		"cut short":       {map[string]string{"workspace.json": `{"version": "1.0", "na`}, true},
		"a folder":        {map[string]string{"workspace.json/a": ""}, true},
		"empty beside Nx": {map[string]string{"workspace.json": "", "nx.json": "{}"}, false},
		"Nx's, broken":    {map[string]string{"workspace.json": `{"projects": {`}, false},
		"an editor's":     {map[string]string{"workspace.json": `{"folders": []}`}, false},
		"absent":          {nil, false},
	} {
		if got := detect.Platforms(files.InMemory(c.files)).Has(model.Weave); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
