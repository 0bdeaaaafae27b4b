package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/unhandled-tool",
	Severity:  rule.Error,
	Platforms: model.MCP,
	Summary:   "A tool is listed, and the handler of `tools/call` has no case for it",
	Explanation: "A server that lists its tools by hand also picks among them by hand, and the two drift apart. The rule follows the handler " +
		"with each listed name, and reports one for which it can only fail while it serves others. That is a warning if the code spells the name elsewhere, as a case without its `return` does.",
	Explains: []string{failedCall},
	Bad:      dispatching(`"note_list"`),
	Good:     dispatching(`"note_list" || params.name === "note_count"`),
	Needs:    needsFlow(analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, root := range unhandled(pass) {
			d := root.Definition
			problem := rule.Problem{
				Span:    d.Span,
				Message: fmt.Sprintf("%s is listed, but its server's handler has no case for it, so every request fails", d),
				Help:    "add the case, or take it off the list",
				Related: []rule.Related{{Span: root.Function.Span, Message: "the handler"}},
			}
			// A name that is no literal, or is spelt again, may be compared unseen, and a table of handlers may be filled later.
			if d.Conditional || !isQuoted(d.Name) || len(dispatched(pass)) == 1 || rule.Get(pass, analyzers.Code).Spellings(d.Name.Str()) > 1 {
				problem.Severity = rule.Warning
			}
			if hasCase(root) {
				problem.Severity, problem.Help = rule.Warning, "return a result from its case"
				problem.Message = fmt.Sprintf("%s has a case in its server's handler, which returns nothing and goes on to the failure for an unknown name", d)
			}
			pass.Report(problem)
		}
	},
})

// dispatched returns a root for each tool and prompt that a handler of them all is asked for.
func dispatched(pass *rule.Pass) []*behavior.Root {
	return rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
		return root.Role == behavior.Handler && root.Definition.Passing == model.AsRequest && root.Definition.Kind != model.Resource
	})
}

// unhandled returns those for which the handler can only fail, and not by a mistake that has its own finding.
func unhandled(pass *rule.Pass) []*behavior.Root {
	isHandled := func(root *behavior.Root) bool {
		return slices.ContainsFunc(root.Returns, func(s behavior.Shape) bool { return !reportsFailure(s) })
	}
	roots := dispatched(pass)
	if len(roots) > 1 && !slices.ContainsFunc(roots, isHandled) {
		return nil
	}
	return slices.DeleteFunc(roots, func(root *behavior.Root) bool {
		d := root.Definition
		return isHandled(root) || root.Incomplete || d.Via != "setRequestHandler" || d.Name.Str() == "" ||
			rule.Get(pass, analyzers.Code).Spellings(d.Name.Str()) > 1 && (d.Conditional || breaks(root) || hasCase(root) && !endsAsUnknown(root))
	})
}

var unknownName = lazy.Regexp(`(?i)unknown (tool|prompt)|no such (tool|prompt)|MethodNotFound`)

// endsAsUnknown tells a case that lacks its return from one that fails on purpose: throw new Error("Not yet").
func endsAsUnknown(root *behavior.Root) bool {
	ends := slices.Concat(root.Returns, root.Throws)
	return len(ends) > 0 && !slices.ContainsFunc(ends, func(end behavior.Shape) bool { return !unknownName().MatchString(end.Site.Span().Text()) })
}

func breaks(root *behavior.Root) bool {
	return root.Reaches(func(body *behavior.Body) bool { return len(body.Misuses) > 0 })
}

// hasCase reports whether the handler compares the name that it is asked for with that very name.
func hasCase(root *behavior.Root) bool {
	return root.Reaches(func(body *behavior.Body) bool {
		return slices.ContainsFunc(body.Comparisons, func(test *behavior.Comparison) bool {
			name, _ := test.Constant.Constant()
			return test.Subject == behavior.RequestedName && name == root.Definition.Name.Str()
		})
	})
}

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
