package budget

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "budget/missing",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The plugin has no instructions for the agent",
	Explanation: "Since 2.6.2 the SDK refuses to publish a plugin without `instructions`: one string that tells an agent when " +
		"and how to use it. A list of lines counts as missing. This is a warning when the code may hold instructions " +
		"that could not be determined.",
	Bad:   rule.Example{"weavetab.json": `{"instructions": ["Keep each note short.", "Write it at once."]}`},
	Good:  withInstructions(`Keep each note short.\nWrite it at once.`),
	Needs: append(rule.Needs(analyzers.ManifestTypos), needs...),
	Check: judge(func(pass *rule.Pass, in instructions) {
		written := in.root.Get("instructions")
		problem := rule.Problem{
			Span:    written.Where().Or(manifest.Opening(in.root)),
			Message: `the manifest has no "instructions", so the SDK will refuse to publish the plugin`,
			Help:    fmt.Sprintf(`say in "instructions", in %d to %d characters, when and how an agent should use it`, budget.MinUnits, budget.MaxUnits),
		}
		switch {
		case in.misshapen():
			problem.Span = in.root.Member("instructions").KeySpan
			problem.Message = fmt.Sprintf(`"instructions" must be one string, not %s: the host will ignore it, and the SDK will refuse to publish the plugin`, manifest.Describe(written))
			problem.Help = `write one string, with \n between its lines`
			// As one string, they would take the place of any in the code.
			problem.Fixes = in.inline(jsontree.NewString(joined(written)), in.Code == nil && !in.CodeUnknown)
		case in.Text != nil:
			return
		case written != nil:
			problem.Message = `"instructions" is blank, so the SDK will refuse to publish the plugin`
		case in.FileErr != nil:
			problem.Message += fmt.Sprintf("; %q was not read: %v", in.FileName, in.FileErr)
		}
		if in.CodeUnknown && !in.misshapen() {
			problem.Severity = rule.Warning
			problem.Help += "; any that the code sets could not be determined"
		}
		pass.Report(pass.BlameSpelling(problem, "instructions"))
	}),
})

// joined returns the text of a list of lines, and "" for anything else.
func joined(list *jsontree.Value) string {
	var lines []string
	for _, item := range list.Items {
		if item.Kind != jsontree.String {
			return ""
		}
		lines = append(lines, item.Text)
	}
	return strings.Join(lines, "\n")
}
