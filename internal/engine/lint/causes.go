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
	subject  finding.Location // that of its definition, if it names one
	severity finding.Severity
	index    int // of the finding, among those shown or those hidden
}

func (c causes) add(r *rule.Rule, found *finding.Finding, index int) {
	for _, id := range r.Explains {
		c[id] = append(c[id], cause{found.Location, subjectOf(found), found.Severity, index})
	}
	for _, related := range found.Related {
		if id := related.Explains; id != "" {
			c[id] = append(c[id], cause{related.Location, finding.Location{}, found.Severity, index})
		}
	}
}

// explain reports whether a finding only repeats one that is no less grave.
func (c causes) explain(found finding.Finding) bool { return c.of(found) != nil }

// of returns the first cause that explains a finding, or nil.
func (c causes) of(found finding.Finding) *cause {
	subject := subjectOf(&found)
	i := slices.IndexFunc(c[found.Rule], func(at cause) bool {
		isNoWorse := at.severity == finding.Error || at.severity == found.Severity || found.Severity == finding.Note
		sharesSubject := subject.File != "" && (subject == at.subject || startsIn(subject, at.Location))
		return isNoWorse && (startsIn(found.Location, at.Location) || sharesSubject)
	})
	if i < 0 || found.StandsForOthers {
		return nil
	}
	return &c[found.Rule][i]
}

func subjectOf(found *finding.Finding) finding.Location {
	if i := slices.IndexFunc(found.Related, func(related finding.Related) bool { return related.IsSubject }); i >= 0 {
		return found.Related[i].Location
	}
	return finding.Location{}
}

func startsIn(inner, outer finding.Location) bool {
	start := []int{inner.Line, inner.Column}
	return inner.File == outer.File &&
		slices.Compare([]int{outer.Line, outer.Column}, start) <= 0 && slices.Compare(start, []int{outer.EndLine, outer.EndColumn}) <= 0
}
