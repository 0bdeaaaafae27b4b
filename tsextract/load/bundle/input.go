package bundle

import (
	"encoding/base64"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An input is one bundled file. It may be build output itself, with a source map and with other
// people's code inlined.
type input struct {
	files   *files.FS
	file    *source.File
	lines   *source.File
	mapping func() *foreignMap // nil when it has none
	regions func() []region

	mu      sync.Mutex
	sources map[string]*source.File // nil for one that is absent or has changed since the build

	isVendored bool
}

// A region starts at a line and lasts until the next region.
type region struct {
	line    int
	inlined bool
}

// vendorFolders hold other people's code.
var vendorFolders = []string{"third_party", "third-party", "vendor", "vendored"}

func newInput(fsys *files.FS, file *source.File) *input {
	in := &input{files: fsys, file: file, lines: withScriptLines(file), sources: map[string]*source.File{}}
	in.isVendored = slices.ContainsFunc(strings.Split(path.Dir(file.Path), "/"), func(folder string) bool {
		return slices.Contains(vendorFolders, folder)
	})
	in.mapping = sync.OnceValue(in.readSourceMap)
	in.regions = sync.OnceValue(in.findRegions)
	return in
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
	if !ok && name != "" && !IsDependency(name) {
		file, _ = in.files.Read(path.Join(path.Dir(in.file.Path), name))
		if built := in.mapping().content(name); file != nil && built != "" && built != file.Text {
			file = nil
		}
		in.sources[name] = file
	}
	return file
}

func (in *input) isInlined(at source.Position) bool {
	if in.isVendored {
		return true
	}
	if regions := in.regions(); len(regions) > 0 {
		i := sort.Search(len(regions), func(i int) bool { return regions[i].line > at.Line })
		return i == 0 || regions[i-1].inlined
	}
	if mapping := in.mapping(); mapping != nil {
		name, _ := mapping.origin(at)
		return IsDependency(name)
	}
	return false
}

// moduleMarkers begin the comments by which esbuild, Bun, Rolldown and webpack name each module.
var moduleMarkers = []string{"// ", "//#region ", `/***/ "`, ";// CONCATENATED MODULE: ", ";// "}

// findRegions returns nothing for a file in which no marker names a dependency.
func (in *input) findRegions() []region {
	if !strings.Contains(in.file.Text, "node_modules/") {
		return nil
	}
	var regions []region
	anyInlined := false
	for line := 1; line <= in.lines.LineCount(); line++ {
		text := strings.TrimSpace(in.lines.Line(line).Text())
		for _, marker := range moduleMarkers {
			name, ok := strings.CutPrefix(text, marker)
			if !ok || strings.ContainsAny(name, " \t") || strings.Contains(name, "://") {
				continue
			}
			name = strings.TrimRight(name, `":`)
			if _, isModule := loaders[path.Ext(name)]; isModule && path.Ext(name) != "" {
				regions = append(regions, region{line: line, inlined: IsDependency(name)})
				anyInlined = anyInlined || IsDependency(name)
			}
		}
	}
	if !anyInlined {
		return nil
	}
	return regions
}

func (in *input) readSourceMap() *foreignMap {
	const marker = "//# sourceMappingURL="
	i := strings.LastIndex(in.file.Text, marker)
	if i < 0 || IsDependency(in.file.Path) {
		return nil
	}
	url := strings.TrimSpace(in.file.Text[i+len(marker):])
	var data []byte
	if _, encoded, isInline := strings.Cut(url, ";base64,"); isInline {
		data, _ = base64.StdEncoding.DecodeString(encoded)
	} else if file, err := in.files.Read(path.Join(path.Dir(in.file.Path), url)); err == nil {
		data = []byte(file.Text)
	}
	return parseForeignMap(data)
}
