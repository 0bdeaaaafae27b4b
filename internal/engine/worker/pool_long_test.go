//go:build long

package worker

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestSlowHostileCodeCostsOnlyItself(t *testing.T) {
	costsOnlyItself(t, map[string]string{"backtracking": backtracks, "doubling": `for (let s = "x"; ; s += s) s.indexOf("y");`})
}

func TestLimitKeepsEarlierFindings(t *testing.T) {
	const server = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; const server = new McpServer({});`
	root := linttest.Write(t, linttest.Files(t, model.MCP, rule.Example{
		"package.json": `{"bin": {"a": "dist/index.js", "b": "dist/other.js"}}`,
		"src/index.ts": server + `server.registerTool("bad name!", {}, () => ({ content: [] }));`,
		"src/other.ts": server + `for (let s = "x"; ; s += s) s.indexOf("y");`,
	}))
	result, err := newPool(t).Lint(t.Context(), Request{Path: root})
	skipped := linttest.Only(result.Findings, "extract/")
	if err != nil || len(linttest.Only(result.Findings, "name/")) == 0 || len(skipped) != 1 || skipped[0].File != "src/other.ts" {
		t.Errorf("%v:\n%s", err, linttest.Describe(result.Findings))
	}
}
