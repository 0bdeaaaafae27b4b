package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

// Own tells a place in the package's own code from one in a dependency, installed or inlined.
var Own = Share("own", "tell the package's code from other people's", func(pass *analysis.Pass) func(source.Span) bool {
	return func(span source.Span) bool { return tsextract.IsOwn(Input.Of(pass).Files, span) }
})

// InlinedCode is how much of the code that a package's entries reach is libraries that its build has copied in.
type InlinedCode struct {
	Bytes, TotalBytes int
	Packages          map[string]bool // those that the build names
}

// Inlined measures what Own leaves out of the package's own files.
var Inlined = Share("inlined", "measure the inlined libraries", func(pass *analysis.Pass) InlinedCode {
	total := InlinedCode{Packages: map[string]bool{}}
	for _, file := range Code.Of(pass).Sources {
		inlined := tsextract.InlinedIn(Input.Of(pass).Files, file)
		total.Bytes, total.TotalBytes = total.Bytes+inlined.Bytes, total.TotalBytes+len(file.Text)
		for _, name := range inlined.Packages {
			total.Packages[name] = true
		}
	}
	counted := map[string]bool{}
	for _, imported := range Code.Of(pass).Imports { // import "./node_modules/a/index.js"
		if !npm.IsDependency(imported.Target) || counted[imported.Target] {
			continue
		}
		counted[imported.Target] = true
		if file, err := Input.Of(pass).Files.Read(imported.Target); err == nil {
			total.Bytes, total.TotalBytes = total.Bytes+len(file.Text), total.TotalBytes+len(file.Text)
			total.Packages[npm.PackageOf(file.Path)] = true
		}
	}
	return total
}, Code)
