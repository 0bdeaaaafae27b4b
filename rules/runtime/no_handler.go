package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// listing returns a plugin whose "tools" is the given expression.
func listing(tools string) rule.Example {
	return rule.Example{"src/index.ts": "export default {\n  name: \"weavetab-plugin-notes\",\n  tools: " + tools + ",\n};\n"}
}

const listTool = `{ name: "note_list", description: "Lists the notes.", handler: async () => "" }`

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/no-handler",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A definition has no function for the host to call",
	Explanation: "Weavetab calls `handler`, or a resource's `read`. Without it the definition is skipped, or is listed and fails on every call. " +
		"Other frameworks call it `execute` or `run`. The MCP SDK takes the callback as an argument of its own, and a server that lists by hand needs a handler for the calls too.",
	Bad:   listing(`[{ name: "note_list", description: "Lists the notes.", execute: async () => "" }]`),
	Good:  listing("[" + listTool + "]"),
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted),
	Check: func(pass *rule.Pass) {
		reportRefusals(pass, model.Unanswered)
		for _, d := range rule.Get(pass, analyzers.Code).Definitions {
			faults := rule.Get(pass, analyzers.Mounted).Faults(d)
			if d.Platform != model.Weavetab || !mount.LacksHandler(d) || faults&mount.NotExported != 0 {
				continue
			}
			surface := host.FindSurface(d.Kind)
			problem := rule.Problem{
				Span:    d.Span,
				Message: fmt.Sprintf("%s will fail on every call: it has no function in %q", d, surface.Handler),
				Help:    fmt.Sprintf("give it a %q function", surface.Handler),
			}
			if faults&mount.NoHandler != 0 {
				problem.Message = fmt.Sprintf("the host will skip %s: it has no function in %q", d, surface.Handler)
			}
			for _, member := range d.Fields.Entries() {
				if member.Value.Type() == jsontree.Function && member.Key != "list" {
					problem.Help = fmt.Sprintf("rename %q to %q", member.Key, surface.Handler)
					problem.Related = []rule.Related{{Span: member.KeySpan, Message: "the host does not call this"}}
					break
				}
			}
			pass.Report(problem)
		}
	},
})
