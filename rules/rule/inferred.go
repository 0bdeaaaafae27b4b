package rule

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// AsServed is for a problem with how definitions are served. It is at most a warning when one of them
// is inferred, since no run has shown what its server makes of it.
func (p *Pass) AsServed(problem Problem, definitions ...*model.Definition) Problem {
	if cmp.Or(problem.Severity, p.rule.Severity) == finding.Error && slices.ContainsFunc(definitions, func(d *model.Definition) bool { return d.Inferred }) {
		problem.Severity = finding.Warning
	}
	return problem
}
