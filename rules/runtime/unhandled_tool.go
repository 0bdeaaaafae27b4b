package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/unhandled-tool",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "A tool is listed, and the handler of `tools/call` has no case for it",
	Explanation: "A server that lists its tools by hand also picks among them by hand, and the two drift apart. The rule follows the handler " +
		"with each listed name, and reports one for which it can only fail while it serves others, if the code spells that name nowhere else.",
	Bad:   dispatching(`"note_list"`),
	Good:  dispatching(`"note_list" || params.name === "note_count"`),
	Needs: needsFlow(analyzers.Code),
	Check: func(pass *rule.Pass) {
		roots := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
			return root.Role == behavior.Handler && root.Definition.Passing == model.AsRequest && root.Definition.Kind != model.Resource
		})
		isHandled := func(root *behavior.Root) bool {
			return slices.ContainsFunc(root.Returns, func(s behavior.Shape) bool { return !reportsFailure(s) })
		}
		if len(roots) > 1 && !slices.ContainsFunc(roots, isHandled) {
			return
		}
		for _, root := range roots {
			d := root.Definition
			if isHandled(root) || root.Incomplete || d.Via != "setRequestHandler" || d.Name.Str() == "" || rule.Get(pass, analyzers.Code).Spellings(d.Name.Str()) > 1 {
				continue
			}
			problem := rule.Problem{
				Span:    d.Span,
				Message: fmt.Sprintf("%s is listed, but its server's handler has no case for it, so every request fails", d),
				Help:    "add the case, or take it off the list",
				Related: []rule.Related{{Span: root.Function.Span, Message: "the handler"}},
			}
			// A name that is no literal may be compared through its constant, and a table of handlers may be filled later.
			if d.Conditional || !isQuoted(d.Name) || len(roots) == 1 {
				problem.Severity = rule.Warning
			}
			pass.Report(problem)
		}
	},
})

func isQuoted(name *jsontree.Value) bool {
	written := name.Span.Text()
	return len(written) == len(name.Text)+2 && written[1:len(written)-1] == name.Text
}

func dispatching(test string) rule.Example {
	return rule.Example{"src/index.ts": `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const server = new Server({ name: "notes", version: "1.0.0" }, { capabilities: { tools: {} } });
const inputSchema = { type: "object", properties: {} };
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [
  { name: "note_list", description: "Lists the notes.", inputSchema },
  { name: "note_count", description: "Counts the notes.", inputSchema },
] }));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  if (params.name === ` + test + `) return { content: [] };
  throw new Error("No such tool");
});
await server.connect(new StdioServerTransport());`}
}
