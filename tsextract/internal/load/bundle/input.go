package bundle

import (
	"encoding/base64"
	"path"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An input is one bundled file. It may be build output itself, with a source map and with other
// people's code inlined.
type input struct {
	files     *files.FS
	file      *source.File
	lines     *source.File
	mapping   func() *foreignMap             // nil when it has none
	libraries func() func(offset int) string // as findLibraries returns it

	mu      sync.Mutex
	sources map[string]*source.File // nil for one that is absent or has changed since the build
}

func inputOf(fsys *files.FS, file *source.File) *input {
	return source.Derive(file, func() *input {
		in := &input{files: fsys, file: file, lines: withScriptLines(file), sources: map[string]*source.File{}}
		in.mapping, in.libraries = sync.OnceValue(in.readSourceMap), sync.OnceValue(in.findLibraries)
		return in
	})
}

// original returns the token at a position: in the source if that is there to be shown, else here.
func (in *input) original(at source.Position) source.Span {
	file, start := in.file, in.lines.Offset(at)
	if mapping := in.mapping(); mapping != nil {
		name, from := mapping.origin(at)
		if original := in.source(name); original != nil {
			file, start = original, original.Offset(from)
		}
	}
	return file.Span(start, tokenEnd(file.Text, start))
}

func (in *input) source(name string) *source.File {
	in.mu.Lock()
	defer in.mu.Unlock()
	file, ok := in.sources[name]
	if !ok && name != "" && !npm.IsDependency(name) {
		file, _ = in.files.Read(path.Join(path.Dir(in.file.Path), name))
		if built := in.mapping().content(name); file != nil && built != "" && built != file.Text {
			file = nil
		}
		in.sources[name] = file
	}
	return file
}

func (in *input) readSourceMap() *foreignMap {
	const marker = "//# sourceMappingURL="
	if npm.IsDependency(in.file.Path) || !strings.Contains(in.file.Text, marker) {
		return nil
	}
	url := ""
	for _, comment := range js.Of(in.file).Comments() {
		if rest, ok := strings.CutPrefix(comment.Text(), marker); ok {
			url = strings.TrimSpace(rest)
		}
	}
	var data []byte
	if _, encoded, isInline := strings.Cut(url, ";base64,"); isInline {
		data, _ = base64.StdEncoding.DecodeString(encoded)
	} else if file, err := in.files.Read(path.Join(path.Dir(in.file.Path), url)); err == nil {
		data = []byte(file.Text)
	}
	return parseForeignMap(data)
}
