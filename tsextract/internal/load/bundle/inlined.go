package bundle

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Code that is taken for an inlined library is checked only for what an argument can do to its sinks. So a
// comment, a folder's name or a source map only ever says where such code lies: it is believed when the code
// itself shows a bundler's work.

// Inlined is how much of a built file is other people's code.
type Inlined struct {
	Bytes    int
	Packages []string // sorted; none for a vendored file that does not name its parts
}

// InlinedIn measures the libraries that a build has copied into a file, to within sampleStep at each edge.
func InlinedIn(fsys *files.FS, file *source.File) Inlined {
	var inlined Inlined
	libraryAt := inputOf(fsys, file).libraries()
	if libraryAt == nil {
		return inlined
	}
	packages := map[string]bool{}
	for offset := 0; offset < len(file.Text); offset += sampleStep(file) {
		if module := libraryAt(offset); module != "" {
			inlined.Bytes += min(sampleStep(file), len(file.Text)-offset)
			if name := npm.PackageOf(module); name != "" {
				packages[name] = true
			}
		}
	}
	inlined.Packages = slices.Sorted(maps.Keys(packages))
	return inlined
}

// sampleStep is in bytes.
func sampleStep(file *source.File) int { return 1 + len(file.Text)/4096 }

func (in *input) isInlined(offset int) bool {
	libraryAt := in.libraries()
	return libraryAt != nil && libraryAt(offset) != ""
}

// findLibraries returns nil for a file that is all its author's. Otherwise the function gives the name of
// the library's module that an offset lies in, or "".
func (in *input) findLibraries() func(offset int) string {
	if !slices.Contains([]string{".js", ".mjs", ".cjs", ""}, path.Ext(in.file.Path)) { // no bundler writes TypeScript
		return nil
	}
	code := js.Of(in.file)
	regions := markedRegions(code)
	if isVendoredBundle(code) {
		return func(offset int) string { return cmp.Or(regions.libraryAt(offset), in.file.Path) }
	}
	if regions != nil {
		return regions.libraryAt
	}
	if mapping := in.mapping(); mapping != nil {
		return in.mappedLibraries(mapping)
	}
	return nil
}

// mappedLibraries does not believe a map that credits a whole program to libraries. A chunk may be all
// theirs, but then it has exports.
func (in *input) mappedLibraries(mapping *foreignMap) func(int) string {
	if !mapping.namesDependency {
		return nil
	}
	origin := func(offset int) string {
		name, _ := mapping.origin(in.lines.Position(offset))
		return name
	}
	isPlausible := len(js.Of(in.file).Exports()) > 0
	for offset := 0; offset < len(in.file.Text) && !isPlausible; offset += sampleStep(in.file) {
		isPlausible = origin(offset) != "" && !npm.IsDependency(origin(offset))
	}
	if !isPlausible {
		return nil
	}
	return func(offset int) string {
		if name := origin(offset); npm.IsDependency(name) {
			return name
		}
		return ""
	}
}

// A region starts at an offset and lasts until the next region.
type region struct {
	start   int
	library string // "" for the author's code
}

type regions []region

func (r regions) libraryAt(offset int) string {
	if i := sort.Search(len(r), func(i int) bool { return r[i].start > offset }); i > 0 {
		return r[i-1].library
	}
	return ""
}

// bundlerRuntime stands for the helpers that a bundler puts before the first module.
const bundlerRuntime = "runtime"

// markedRegions reads the comments by which bundlers name each module. It returns nil unless one names a
// dependency and the file is a bundle.
func markedRegions(code *js.File) regions {
	if !strings.Contains(code.Source.Text, "node_modules/") {
		return nil
	}
	found := regions{{0, bundlerRuntime}}
	var open []string // Rolldown's regions, which those of its input may lie within
	hasLibrary, hasOwn := false, false
	for _, comment := range code.Comments() {
		module, library := markedModule(code, comment), ""
		if npm.IsDependency(module) {
			library = module
		}
		switch text := comment.Text(); {
		case strings.HasPrefix(text, "//#endregion") && len(open) > 0:
			found, open = append(found, region{comment.End, open[len(open)-1]}), open[:len(open)-1]
			hasOwn = true
		case strings.HasPrefix(text, "//#region ") && len(open) == 0:
			open = append(open, "")
		case strings.HasPrefix(text, "//#region "):
			open = append(open, found[len(found)-1].library)
		}
		if module != "" {
			found = append(found, region{comment.Start, library})
			hasLibrary, hasOwn = hasLibrary || library != "", hasOwn || library == ""
		}
	}
	if hasLibrary && (hasBundlerRuntime(code) || hasOwn && hasBundleLayout(code, found[1].start)) {
		return found
	}
	return nil
}

// markedModule returns the script that a comment names in the way of esbuild, Bun, Rolldown or webpack, or "".
func markedModule(code *js.File, comment source.Span) string {
	name, isMarker := strings.CutPrefix(comment.Text(), "//#region ")
	if !isMarker {
		name, isMarker = strings.CutPrefix(comment.Text(), "// ")
		name = strings.TrimPrefix(name, "CONCATENATED MODULE: ")
	}
	if key := code.After(comment.End); comment.Text() == "/***/" && key.Kind() == js.String && key.Next().Is(":", "(") {
		name, isMarker = key.Value(), true
	}
	_, isModule := loaders[path.Ext(name)]
	if !isMarker || !isModule || path.Ext(name) == "" || strings.ContainsAny(name, " \t") || strings.Contains(name, "://") || strings.Contains(name, ".d.") {
		return ""
	}
	return name
}

func hasBundlerRuntime(code *js.File) bool {
	return slices.ContainsFunc([]string{"__commonJS", "__commonJSMin", "__esm", "__esmMin", "__export", "__exportAll", "__toESM", "__webpack_require__"},
		func(helper string) bool { return code.Has(helper, "(") })
}

// hasBundleLayout recognises a bundle that needs no helpers. Nothing but imports comes before its first
// module, its exports are one list, and esbuild and Bun declare all top-level variables with var.
func hasBundleLayout(code *js.File, firstMarker int) bool {
	keepsConst := strings.HasPrefix(code.Source.Text[firstMarker:], "//#region ")
	for token := range code.Tokens() {
		isTopLevel := token.Opener().Kind() == js.None
		switch {
		case token.Span().Start < firstMarker && token.Is("function", "=>", "class", "new"),
			isTopLevel && token.Is("export") && !token.Next().Is("{", "*"),
			isTopLevel && token.Is("const", "let") && !keepsConst:
			return false
		}
	}
	return true
}

// isVendoredBundle recognises the libraries that a build has joined into a file of their own.
// It lies in a vendor folder, is large, and was plainly written by a program.
func isVendoredBundle(code *js.File) bool {
	const (
		minBytes     = 50_000
		minifiedLine = 500 // bytes, on average
		minRenamings = 20  // Rollup tells apart two modules' path as path and path$1
	)
	file := code.Source
	isVendorFolder := func(folder string) bool {
		return slices.Contains([]string{"third_party", "third-party", "vendor", "vendored"}, folder)
	}
	if len(file.Text) < minBytes || !slices.ContainsFunc(strings.Split(path.Dir(file.Path), "/"), isVendorFolder) {
		return false
	}
	renamings := 0
	for range code.Containing("$1", js.Name) {
		renamings++
		if renamings == minRenamings {
			return true
		}
	}
	tokens := 0
	for range code.Tokens() {
		tokens++
	}
	const bytesPerMinifiedToken = 10 // one long string makes a long line too
	return hasBundlerRuntime(code) || len(file.Text) > minifiedLine*file.LineCount() && len(file.Text) < bytesPerMinifiedToken*tokens
}
