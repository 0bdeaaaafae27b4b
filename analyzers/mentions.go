package analyzers

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Mentions reports whether a word occurs in the code of the package's own scripts, reached or not.
var Mentions = Share("mentions", "search the package's scripts", func(pass *analysis.Pass) func(word string) bool {
	pkg := Input.Of(pass).Files
	scripts := sync.OnceValue(func() (read []*source.File) {
		for name := range role.OwnFiles(pkg, true) {
			if !role.IsProduct(name) {
				continue
			}
			if file, err := pkg.Read(name); err == nil {
				read = append(read, file)
			}
		}
		return append(read, Code.Of(pass).Sources...) // which may be a sibling package's
	})
	return func(word string) bool {
		return slices.ContainsFunc(scripts(), func(file *source.File) bool { return js.Of(file).Says(word) })
	}
}, Code)
