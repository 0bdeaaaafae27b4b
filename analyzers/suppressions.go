package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/settings/suppress"
)

// Suppressions is the comments, in the package's own code, that hide findings.
var Suppressions = Share("suppressions", "find suppression comments", func(pass *analysis.Pass) *suppress.Set {
	if Input.Of(pass).Options.NoConfig {
		return suppress.In(nil)
	}
	return suppress.In(Code.Of(pass).Sources)
}, Code)
