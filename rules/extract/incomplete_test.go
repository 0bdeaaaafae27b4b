package extract_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestNothingCheckedIsAnError(t *testing.T) {
	const (
		start = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { addTools } from "more-tools";
const server = new McpServer({ name: "notes", version: "1.0.0" });
`
		own      = `server.registerTool("ping", { description: "Answers pong." }, () => ({ content: [] }));` + "\n"
		handOver = "addTools(server);\n"
		connect  = "await server.connect(new StdioServerTransport());\n"
		comment  = "// weavetab-lint-ignore extract/incomplete"
		unread   = "error incomplete: no tool could be checked"
	)
	linttest.Run(t, model.MCP, "extract/", map[string]linttest.Case{
		"no tool found":        {Files: rule.Example{"src/index.ts": start + handOver + connect}, Want: unread},
		"no entry":             {Files: rule.Example{"src/index.ts": ""}, Want: unread},
		"one tool found":       {Files: rule.Example{"src/index.ts": start + own + handOver + connect}, Want: "warning incomplete: "},
		"nothing known of it":  {Files: rule.Example{"src/index.ts": start + "server.registerTool(addTools.id, addTools.config, addTools.run);" + connect}, Want: unread},
		"a known handler":      {Files: rule.Example{"src/index.ts": start + strings.Replace(own, `"ping"`, "addTools.id", 1) + connect}, Want: "warning incomplete: "},
		"another error":        {Files: rule.Example{"src/index.ts": start + "const = 1;"}, Want: "error syntax: "},
		"waived in a comment":  {Files: rule.Example{"src/index.ts": start + comment + " -- linted in their own package\n" + handOver + connect}},
		"waived for no reason": {Files: rule.Example{"src/index.ts": start + comment + "\n" + handOver + connect}, Want: unread},
		"switched off":         {Files: rule.Example{"src/index.ts": start + handOver + connect, "weavetab-lint.json": `{"rules": {"*": "off"}}`}, Want: unread},
		"lowered":              {Files: rule.Example{"src/index.ts": start + handOver + connect, "weavetab-lint.json": `{"rules": {"extract/incomplete": "warning"}}`}, Want: unread},
		"another error is off": {Files: rule.Example{"src/index.ts": start + "const = 1;", "weavetab-lint.json": `{"rules": {"extract/*": "off"}}`}, Want: "error syntax: "},
		"the warning is off":   {Files: rule.Example{"src/index.ts": start + own + handOver + connect, "weavetab-lint.json": `{"rules": {"extract/incomplete": "off"}}`}},
		"waived in the config": {Files: rule.Example{
			"src/index.ts":       start + handOver + connect,
			"weavetab-lint.json": `{"ignore": [{"rules": ["extract/incomplete"], "reason": "linted in their own package"}]}`,
		}},
	})
	linttest.Run(t, model.Weavetab, "extract/", map[string]linttest.Case{
		"a plugin that has no tools": {Files: rule.Example{"src/index.ts": "export default { tools: [] };"}},
	})
}
