package bundle

import (
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Unguarded returns the specifiers that a file cannot do without: those of neither a built-in module
// nor an import whose failure it catches. They are what esbuild complains of when it is given no
// folder to resolve in.
func Unguarded(file *source.File) map[string]bool {
	result := api.Build(api.BuildOptions{
		Stdin:         &api.StdinOptions{Contents: defuse(withoutCreatedRequire(file.Text)), Loader: loaders[path.Ext(file.Path)], ResolveDir: nowhere},
		AbsWorkingDir: workingDir(),
		Bundle:        true,
		Format:        api.FormatESModule,
		Platform:      api.PlatformNode,
		LogLevel:      api.LogLevelSilent,
		TsconfigRaw:   "{}",
		Plugins:       []api.Plugin{noDisk},
	})
	specifiers := map[string]bool{}
	for _, message := range result.Errors {
		if specifier, err := strconv.Unquote(strings.TrimPrefix(message.Text, "Could not resolve ")); err == nil {
			specifiers[specifier] = true
		}
	}
	return specifiers
}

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
