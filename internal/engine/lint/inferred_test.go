package lint_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// How an inferred tool is served is uncertain, and what its handler does is not.
func TestSeverityOfInferredTools(t *testing.T) {
	for obstacle, want := range map[string]finding.Severity{"": finding.Error, "await new Promise(() => {});": finding.Warning} {
		found := linttest.Lint(t, model.MCP, rule.Example{"src/index.ts": `import { execSync } from "node:child_process";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
` + obstacle + `
const server = new McpServer({ name: "units", version: "1.0.0" });
server.registerTool("define", { description: "Defines a unit.", inputSchema: { unit: z.string() } }, ({ unit }) => execSync("units " + unit));
server.registerTool("convert", { description: "Converts.", inputSchema: z.union([z.object({ a: z.string() }), z.object({ b: z.string() })]) }, () => ({ content: [] }));
`}, analyzers.Options{})
		served, handled := linttest.Only(found, "schema/no-parameters"), linttest.Only(found, "security/command-injection")
		if len(served) != 1 || served[0].Severity != want || len(handled) != 1 || handled[0].Severity != finding.Error {
			t.Errorf("after %q:\n%s", obstacle, linttest.Describe(found))
		}
	}
}
