package bundle

import (
	"strings"
	"sync"

	"github.com/go-sourcemap/sourcemap"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Locator maps byte offsets in the script back to files. It is safe for concurrent use.
type Locator struct {
	files   *files.FS
	lines   *source.File
	mapping func() *sourcemap.Consumer
	loaded  map[string]*source.File
	copied  map[string]bool
}

func newLocator(fsys *files.FS, script *source.File, sourceMap []byte, loaded map[string]*source.File, copied map[string]bool) *Locator {
	mapping := sync.OnceValue(func() *sourcemap.Consumer {
		consumer, _ := sourcemap.Parse("", sourceMap) // fails only when nothing is mapped
		return consumer
	})
	go mapping() // decoded while the script is parsed
	return &Locator{files: fsys, lines: withScriptLines(script), mapping: mapping, loaded: loaded, copied: copied}
}

// Offset converts a line and a column in bytes, both from 1, as goja reports them.
func (l *Locator) Offset(line, column int) int { return l.lines.Line(line).Start + column - 1 }

// Span returns where the script's range [start, end) was written.
func (l *Locator) Span(start, end int) source.Span {
	from, first := l.locate(start)
	if from == nil {
		return source.Span{}
	}
	span := from.original(first)
	if to, last := l.locate(end - 1); to == from {
		if tail := from.original(last); tail.File == span.File && tail.Start > span.Start {
			span.End = max(span.End, tail.End)
		}
	}
	if span.File != nil && end-start > 1 {
		span.End = foldedEnd(span.File.Text, span.End)
	}
	return span
}

// Head returns where the function at an offset was written, up to the end of its parameters.
func (l *Locator) Head(offset int) source.Span {
	span := l.Span(offset, offset+1)
	if span.IsValid() {
		span.End = max(span.End, headEnd(span.File.Text, span.Start))
	}
	return span
}

// Module returns the name of the bundled file that an offset lies in, or "".
func (l *Locator) Module(offset int) string {
	if from, _ := l.locate(offset); from != nil {
		return from.file.Path
	}
	return ""
}

// IsOwn reports whether the code at an offset is the package's own, and not a dependency's, whether
// installed or inlined by the package's build.
func (l *Locator) IsOwn(offset int) bool {
	from, at := l.locate(offset)
	return from != nil && !npm.IsDependency(from.file.Path) && !from.isInlined(from.lines.Offset(at))
}

// IsInlined reports whether the code at an offset ships with the package, and is a library's only by the
// package's own word: a bundler's comment, a source map or a folder's name.
func (l *Locator) IsInlined(offset int) bool {
	from, at := l.locate(offset)
	return from != nil && (l.copied[from.file.Path] || !npm.IsDependency(from.file.Path) && from.isInlined(from.lines.Offset(at)))
}

// OriginalName returns how the variable that the script names at an offset was spelt in its file. esbuild
// numbers the names that clash, and records in the source map what they were.
func (l *Locator) OriginalName(offset int, name string) string {
	if !isDigits(name[len(name)-1:]) || l.mapping() == nil {
		return name
	}
	at := l.lines.Position(offset)
	_, original, _, _, _ := l.mapping().Source(at.Line, at.Column-1)
	// Where nothing is mapped, the name is that of an earlier token.
	if number, ok := strings.CutPrefix(name, original); ok && isDigits(number) {
		return original
	}
	return name
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (l *Locator) locate(offset int) (*input, source.Position) {
	mapping := l.mapping()
	if mapping == nil {
		return nil, source.Position{}
	}
	at := l.lines.Position(offset)
	name, _, line, column, _ := mapping.Source(at.Line, at.Column-1)
	file := l.file(name)
	if file == nil {
		return nil, source.Position{}
	}
	return inputOf(l.files, file), source.Position{Line: line, Column: column + 1}
}

func (l *Locator) file(mapped string) *source.File {
	name, _ := strings.CutPrefix(mapped, fileNamespace+":")
	if name == mapped {
		return nil
	}
	return l.loaded[name]
}
