package bundle

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// noteImport records an import that esbuild has kept, and so one that is not just for types.
func (b *builder) noteImport(args api.OnResolveArgs, target string) {
	b.mu.Lock()
	importer := b.loaded[args.Importer]
	b.mu.Unlock()
	imported := model.Import{Import: findImport(importer, args), Target: target}
	imported.Specifier, _, _ = strings.Cut(args.Path, "?")
	b.mu.Lock()
	defer b.mu.Unlock()
	b.imports = append(b.imports, imported)
}

// findImport locates an import, since esbuild does not tell a plugin where it stands. Of several that are
// alike it returns the first that runs on load, or else the first whose failure is not caught.
func findImport(file *source.File, args api.OnResolveArgs) js.Import {
	// One that the file does not spell, such as that of JSX's runtime, stands at its top.
	found := js.Import{Span: file.Top(), Require: args.Kind == api.ResolveJSRequireCall, Dynamic: args.Kind == api.ResolveJSDynamicImport}
	best := -1
	for _, written := range js.Of(file).ImportsOf(args.Path) {
		if written.TypeOnly || written.Require != found.Require || written.Dynamic != found.Dynamic {
			continue
		}
		rank := 0
		if !written.IsCaught() {
			rank = 1
		}
		if rank == 1 && written.RunsOnLoad() {
			return written
		}
		if rank > best {
			found, best = written, rank
		}
	}
	if best < 0 {
		found.Span = js.First(js.Of(file).Strings(args.Path)).Span().Or(found.Span) // require(a ? "b" : "c")
	}
	return found
}
