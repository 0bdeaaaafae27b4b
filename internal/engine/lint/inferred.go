package lint

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// servingFamilies judge how a host takes a definition, as against what its handler does with an argument.
var servingFamilies = []string{"drift", "name", "permission", "runtime", "schema", "webmcp"}

// isUncertain reports whether a finding is about how an inferred definition is served, which no run has
// seen. It is then no error.
func isUncertain(code *model.Code, r *rule.Rule, found *finding.Finding, at source.Span) bool {
	if code == nil || found.Severity != finding.Error || !slices.Contains(servingFamilies, r.Family()) {
		return false
	}
	isNamed := func(d *model.Definition) bool {
		return d.Name.Str() != "" && strings.Contains(found.Message, d.String())
	}
	isAround := func(d *model.Definition) bool {
		return d.Span.Contains(at) || d.Registration.Contains(at) || d.Fields.Where().Contains(at) || d.Schema != nil && d.Schema.Span.Contains(at)
	}
	for _, isAbout := range []func(*model.Definition) bool{isNamed, isAround} {
		if slices.ContainsFunc(code.Definitions, isAbout) {
			return !slices.ContainsFunc(code.Definitions, func(d *model.Definition) bool { return !d.Inferred && isAbout(d) })
		}
	}
	return false
}
