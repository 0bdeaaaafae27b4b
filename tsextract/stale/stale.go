// Package stale looks for proof that a build is older than its source. It goes by content alone,
// since a checkout or a tarball gives files meaningless times.
package stale

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// Evidence is one sign of a stale build.
type Evidence struct {
	Span    source.Span
	Message string // reads after "the build is out of date:"
}

// InSourceMaps compares sources with the copies that the source maps of modules hold.
func InSourceMaps(fsys *files.FS, modules, sources []*source.File) *Evidence {
	layout := entry.NewLayout(fsys, ".")
	for i, module := range modules {
		candidates := sources
		// Only an entry or a chunk holds several files.
		if name, ok := layout.Source(module.Path); ok && i > 0 {
			own, err := fsys.Read(name)
			if err != nil {
				continue
			}
			candidates = []*source.File{own}
		}
		builtFrom := bundle.BuiltFrom(fsys, module)
		for _, file := range candidates {
			if then := builtFrom(file.Path); then != "" && !strings.HasSuffix(file.Path, ".json") {
				if at, changed := firstChange(file, then); changed {
					return &Evidence{at, fmt.Sprintf("%q was built before this part of %q changed", module.Path, file.Path)}
				}
			}
		}
	}
	return nil
}

// firstChange ignores what checkouts and bundlers alter: white space and the shebang.
func firstChange(now *source.File, then string) (source.Span, bool) {
	isFiller := func(line string) bool { return line == "" || strings.HasPrefix(line, "#!") }
	old := strings.FieldsFunc(strings.TrimPrefix(then, source.BOM), func(c rune) bool { return c == '\n' || c == '\r' })
	old = slices.DeleteFunc(old, func(line string) bool { return isFiller(strings.TrimSpace(line)) })
	for number := 1; number <= now.LineCount(); number++ {
		line := now.Line(number)
		if text := strings.TrimSpace(line.Text()); !isFiller(text) {
			if len(old) == 0 || strings.TrimSpace(old[0]) != text {
				return line, true
			}
			old = old[1:]
		}
	}
	return now.Line(now.LineCount()), len(old) > 0
}
