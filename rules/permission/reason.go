package permission

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// minReason is in UTF-16 units, after trimming.
const minReason = 5

var _ = rule.Declare(rule.Rule{
	ID:        "permission/no-reason",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A permission category does not say why it is needed",
	Explanation: "Since 2.6.0 the SDK's preflight refuses a category whose `reason` is missing or shorter than 5 characters. " +
		"Users read the reason when they install the plugin.",
	Bad:   rule.Example{"weavetab.json": `{"permissions": {"tools": {"add": true, "reason": "TODO"}}}`},
	Good:  rule.Example{"weavetab.json": `{"permissions": {"tools": {"add": true, "reason": "Adds the note tools"}}}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.Hosts, analyzers.ManifestTypos),
	Check: func(pass *rule.Pass) {
		severity, consequence := rule.Error, "the SDK will refuse to publish the plugin"
		if !rule.Get(pass, analyzers.Hosts).Newest().RequiresReasons {
			severity, consequence = rule.Warning, "users are not told why it is needed"
		}
		for _, category := range rule.Get(pass, analyzers.Manifest).Get("permissions").Entries() {
			kind, reason := category.Value.Kind, category.Value.Get("reason")
			if kind != jsontree.Object && kind != jsontree.Array || budget.Measure(reason.Str()).Units >= minReason {
				continue
			}
			problem := rule.Problem{
				Span:     category.KeySpan,
				Severity: severity,
				Message:  fmt.Sprintf("permission %q has no reason, so %s", category.Key, consequence),
				Help:     `add a "reason" that says what the plugin does with it`,
			}
			switch {
			case kind == jsontree.Array:
				problem.Help = `write it as an object, with a "reason" that says what the plugin does with it`
			case reason != nil:
				problem.Span = reason.Span
				problem.Message = fmt.Sprintf("the reason for %q is not a text of %d characters or more, so %s", category.Key, minReason, consequence)
				problem.Help = "say what the plugin does with the permission"
				problem.Related = []rule.Related{{Span: category.KeySpan, Message: "the permission is asked for here"}}
			}
			pass.Report(pass.BlameSpelling(problem, "permissions", category.Key, "reason"))
		}
	},
})
