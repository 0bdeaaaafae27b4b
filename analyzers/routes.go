package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// Routes are the ways by which arguments reach a sink while they can still do harm, grouped by their repair.
var Routes = Share("routes", "trace arguments to sinks", func(pass *analysis.Pass) []behavior.Repair {
	return Flow.Of(pass).Repairs()
}, Flow)
