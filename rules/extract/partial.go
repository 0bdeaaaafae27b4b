package extract

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func describedAs(description string) rule.Example {
	return rule.Example{"src/index.ts": `import { translate } from "phrases";
export default { tools: [{ name: "note_echo", description: ` + description + `, handler: () => translate("done") }] };`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "extract/partial",
	Severity:  rule.Note,
	Platforms: model.AnyPlatform,
	Summary:   "Part of a description or a schema could not be determined",
	Explanation: `The definition is known by name, but some of it comes from a package that is not installed, from a page's
state, or from a component inside a form. The rest of it is checked. One note stands for all such definitions of a package.`,
	Bad:   describedAs(`translate("echo")`),
	Good:  describedAs(`"Repeats a note."`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		partial := slices.DeleteFunc(slices.Clone(rule.Get(pass, analyzers.Served).All), func(listing *analyzers.Listing) bool {
			return listing.Definition.Name.Str() == "" || !listing.HasUnknown() // one without a name is a gap already
		})
		if len(partial) == 0 {
			return
		}
		first, part := partial[0].Definition, "schema"
		if first.Description.HasUnknown() {
			part = "description"
		}
		message := fmt.Sprintf("part of the %s of %s cannot be determined, and is not checked", part, first)
		if len(partial) > 1 {
			message += fmt.Sprintf("; the same goes for %d more", len(partial)-1)
		}
		pass.Report(rule.Problem{Span: first.Span.Or(first.Registration), Message: message, Help: "`weavetab-lint inspect` shows what is known"})
	},
})
