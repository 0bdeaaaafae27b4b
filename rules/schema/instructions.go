package schema

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func instructing(units int) rule.Example {
	return rule.Example{"src/index.ts": fmt.Sprintf(`import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "notes", version: "1.0.0" }, { instructions: "word ".repeat(%d) });
server.registerTool("note_count", { description: "Counts the notes." }, () => ({ content: [] }));
await server.connect(new StdioServerTransport());`, units/5)}
}

var _ = rule.Declare(rule.Rule{
	ID:          "schema/instructions-cut",
	Severity:    rule.Warning,
	Platforms:   model.MCP,
	Summary:     "A client cuts a server's instructions short",
	Explanation: "Claude Code keeps 4,096 characters of what a server says when it connects, and says nothing of the cut.",
	Bad:         instructing(5000),
	Good:        instructing(4000),
	Needs:       rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, server := range rule.Get(pass, analyzers.Code).Servers {
			text := server.Instructions.Str()
			if exceeded := client.On(client.InstructionsSize).Below(source.UTF16Len(text)); len(exceeded) > 0 {
				span := server.Instructions.SpanOf(source.UTF16Offset(text, exceeded[0].Max), len(text)).Or(server.Span)
				pass.ReportOnce(span, rule.Problem{
					Span:    span,
					Message: fmt.Sprintf("%s will cut the server's instructions at %d of their %d characters", exceeded[0].Client, exceeded[0].Max, source.UTF16Len(text)),
					Help:    "put what matters first, and move reference material into a resource",
				})
			}
		}
	},
})
