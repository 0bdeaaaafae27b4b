package analyzers

import (
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A ReadmeFile is the package's README.
type ReadmeFile struct {
	Name string       // README.md, or else the first name like it, or else ""
	File *source.File // nil when it cannot be read
}

// Readme goes by the folder's listing, so that a file system that ignores case gives the same result.
var Readme = Share("readme", "find the README", func(pass *analysis.Pass) ReadmeFile {
	pkg := Input.Of(pass).Files
	entries, _ := pkg.List(".")
	var found ReadmeFile
	for _, entry := range entries {
		stem, _, _ := strings.Cut(entry.Name(), ".")
		if entry.Name() == "README.md" || found.Name == "" && strings.EqualFold(stem, "readme") {
			found.Name = entry.Name()
		}
	}
	found.File, _ = pkg.Read(found.Name)
	return found
})
