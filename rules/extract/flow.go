package extract

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// choiceOf is a handler that calls any one of so many functions.
func choiceOf(count string) rule.Example {
	return rule.Example{"src/index.ts": `const pages = Array.from({ length: ` + count + ` }, (_, i) => () => "Page " + i);
export default { tools: [{ name: "note_page", description: "Shows a page.", handler: ({ page }) => pages[page]() }] };`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "extract/flow-limit",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "A handler could not be followed to its end",
	Explanation: `Flow analysis has a budget of steps for each handler, and limits on the passes over a loop and
on the values that one expression may have. What was found before a limit is reported. What lies beyond it has
not been checked, and no grant is called unused. For a server's start-up code, which gets no arguments, this is a note.`,
	Bad:   choiceOf("500"),
	Good:  choiceOf("50"),
	Needs: rule.Needs(analyzers.Flow),
	Check: func(pass *rule.Pass) {
		var cut []*behavior.Root
		var names []string
		for _, root := range rule.Get(pass, analyzers.Flow).Roots {
			if root.Incomplete {
				cut, names = append(cut, root), append(names, root.String())
			}
		}
		if len(cut) == 0 {
			return
		}
		problem := rule.Problem{
			Message: fmt.Sprintf("flow analysis hit a limit in %s, so some paths, commands, URLs and permissions are unchecked", prose.And(names)),
			Help:    "review that code by reading it, or lint the source rather than a bundle",
		}
		// The top level gets no arguments, and only on Weavetab can it need a grant. It is the last root.
		if cut[0].Role == behavior.Module && !rule.Get(pass, analyzers.Input).Platforms.Has(model.Weavetab) {
			problem.Severity = rule.Note
			problem.Message = "flow analysis followed every handler but hit a limit in the start-up code, so some hosts, files and settings used there may be missed"
		}
		if cut[0].Function != nil {
			problem.Span = cut[0].Function.Span
		}
		pass.Report(problem)
	},
})
