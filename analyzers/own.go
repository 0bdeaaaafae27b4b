package analyzers

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/bundle"
)

// Own tells a place in the package's own code from one in a dependency, installed or inlined.
var Own = Share("own", "tell the package's code from other people's", func(pass *analysis.Pass) func(source.Span) bool {
	var mu sync.Mutex // rules run side by side
	borrowed := map[*source.File]func(int) bool{}
	return func(span source.Span) bool {
		if !span.IsValid() {
			return false
		}
		mu.Lock()
		defer mu.Unlock()
		if borrowed[span.File] == nil {
			borrowed[span.File] = bundle.Borrowed(Input.Of(pass).Files, span.File)
		}
		return !borrowed[span.File](span.Start)
	}
})
