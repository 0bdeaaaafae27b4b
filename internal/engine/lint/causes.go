package lint

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// causes holds, by rule, the places at which a finding of another rule accounts for its own.
type causes map[string][]cause

type cause struct {
	finding.Location
	severity finding.Severity
}

func (c causes) add(r *rule.Rule, found *finding.Finding) {
	for _, id := range r.Explains {
		c[id] = append(c[id], cause{found.Location, found.Severity})
	}
	for _, related := range found.Related {
		if id := related.Explains; id != "" {
			c[id] = append(c[id], cause{related.Location, found.Severity})
		}
	}
}

// explain reports whether a finding only repeats one that is no less grave.
func (c causes) explain(found finding.Finding) bool {
	return !found.StandsForOthers && slices.ContainsFunc(c[found.Rule], func(at cause) bool {
		isNoWorse := at.severity == finding.Error || at.severity == found.Severity || found.Severity == finding.Note
		return isNoWorse && startsIn(found.Location, at.Location)
	})
}

func startsIn(inner, outer finding.Location) bool {
	start := []int{inner.Line, inner.Column}
	return inner.File == outer.File &&
		slices.Compare([]int{outer.Line, outer.Column}, start) <= 0 && slices.Compare(start, []int{outer.EndLine, outer.EndColumn}) <= 0
}
