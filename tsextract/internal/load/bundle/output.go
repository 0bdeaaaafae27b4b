package bundle

import (
	"path"
	"path/filepath"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// IsOwn reports whether a place is in the package's own code, and not in a dependency, installed or inlined.
func IsOwn(fsys *files.FS, at source.Span) bool {
	return at.IsValid() && !npm.IsDependency(at.File.Path) && !inputOf(fsys, at.File).isInlined(at.Start)
}

// BuiltFrom returns a function that gives the text which a source file had when output was built from
// it, or "" when output's source map does not say.
func BuiltFrom(fsys *files.FS, output *source.File) func(name string) string {
	mapping := inputOf(fsys, output).mapping()
	return func(name string) string {
		relative, err := filepath.Rel(path.Dir(output.Path), name)
		if mapping == nil || err != nil {
			return ""
		}
		return mapping.content(filepath.ToSlash(relative))
	}
}
