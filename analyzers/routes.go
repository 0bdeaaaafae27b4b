package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// Routes are the ways by which arguments reach a sink while they can still do harm, one for each cause.
var Routes = Share("routes", "trace arguments to sinks", func(pass *analysis.Pass) []*behavior.Route {
	return Flow.Of(pass).Routes()
}, Flow)
