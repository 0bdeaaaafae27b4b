package bundle

import (
	"path"
	"path/filepath"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Borrowed returns a function that reports whether an offset in a file lies in other people's code,
// be it installed, vendored or inlined by a build.
func Borrowed(fsys *files.FS, file *source.File) func(offset int) bool {
	in := newInput(fsys, file)
	return func(offset int) bool { return IsDependency(file.Path) || in.isInlined(in.lines.Position(offset)) }
}

// BuiltFrom returns a function that gives the text which a source file had when output was built from
// it, or "" when output's source map does not say.
func BuiltFrom(fsys *files.FS, output *source.File) func(name string) string {
	mapping := newInput(fsys, output).mapping()
	return func(name string) string {
		relative, err := filepath.Rel(path.Dir(output.Path), name)
		if mapping == nil || err != nil {
			return ""
		}
		return mapping.content(filepath.ToSlash(relative))
	}
}

// Unguarded returns the specifiers of a file's imports whose failure it does not catch.
func Unguarded(file *source.File) map[string]bool {
	specifiers := map[string]bool{}
	for _, imported := range js.Of(file).Imports() {
		specifiers[imported.Specifier] = specifiers[imported.Specifier] || !imported.IsCaught()
	}
	return specifiers
}
