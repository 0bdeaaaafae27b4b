package manifest

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/schema",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A value in weavetab.json has the wrong type or lacks a key",
	Explanation: "Neither the host nor the SDK applies the manifest's schema, so a wrong value is published as it is, and " +
		"then ignored or misread. Every dialect from 2.5 to 2.6.4 is accepted.",
	Bad:   rule.Example{"weavetab.json": `{"permissions": {"fs": {"read": true, "reason": "Reads saved notes"}}}`},
	Good:  rule.Example{"weavetab.json": `{"permissions": {"fs": {"read": ["~/notes"], "reason": "Reads saved notes"}}}`},
	Needs: rule.Needs(analyzers.ManifestViolations),
	Check: func(pass *rule.Pass) {
		for _, violation := range rule.Get(pass, analyzers.ManifestViolations) {
			if violation.Fault == manifest.UnknownKey || hasOwnRule(violation) {
				continue
			}
			problem := rule.Problem{Span: violation.Span, Message: violation.Message + ", so it will be ignored or misread", Help: "correct the value"}
			if violation.Fault == manifest.MissingKey {
				problem.Message, problem.Help = violation.Message+", so readers of the manifest are not told of it", fmt.Sprintf("add %q", violation.Path.Key())
			}
			pass.Report(problem)
		}
	},
})

// hasOwnRule reports whether another rule knows the consequence of a violation better.
func hasOwnRule(violation manifest.Violation) bool {
	steps, key := violation.Path, violation.Path.Key()
	switch {
	case len(steps) == 0:
		return true
	case steps[0] == "commands":
		return len(steps) == 2 || len(steps) == 3 && (key == "name" || key == "description")
	case steps[0] == "permissions" && violation.Parent.Kind == jsontree.Object && len(steps) == 2:
		return violation.Value.Kind != jsontree.Array
	case steps[0] == "permissions":
		wildcard := violation.Value.IsTrue() || violation.Value.Str() == "*"
		return key == "reason" || wildcard && (key == "override" || key == "remove")
	default:
		return slices.Contains([]string{"name", "entry", "instructions"}, steps[0]) || steps[0] == "engines" && len(steps) == 2
	}
}
