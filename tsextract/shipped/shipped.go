// Package shipped follows a package's entries through their imports as an installed copy would, to
// find what that copy would lack.
package shipped

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// Input is the package to follow.
type Input struct {
	Files                     *files.FS
	List                      *pack.List
	Build                     pack.Build
	WeavetabJSON, PackageJSON *manifest.Document
	IsPlugin                  bool
	// BundleEntry is set when the files are an MCP bundle, which starts from there alone.
	BundleEntry *jsontree.Value
}

// An Entry is a declared starting point, and what becomes of it.
type Entry struct {
	entry.Entry
	pack.Verdict
	// Essential says that the package cannot start without it.
	Essential bool
	// Loaded marks the file that a Weavetab host loads.
	Loaded bool
	Exists bool
	Source string // "" when it is not built from another file
}

// Code is the code that a package ships.
type Code struct {
	Entries []Entry
	// Modules are the package's own files that the built entries reach.
	Modules []*source.File
	// Bins are the commands, or the sources of those that tsc has yet to write.
	Bins []Bin
	// Broken are the imports that an installed copy cannot satisfy.
	Broken []Import
	// Unreadable are the reads of files that it lacks.
	Unreadable []Read
	// Gaps are the built files whose imports could not be read.
	Gaps []model.Gap
}

// A Bin is the file behind a command.
type Bin struct {
	Path     string // as declared, which File may be the source of
	File     *source.File
	Declared source.Span
}

// Follow returns what the package ships.
func Follow(in Input) *Code {
	w := &walk{
		Input: in, layout: entry.NewLayout(in.Files, "."),
		imports: map[string][]model.Import{}, reached: map[stop]bool{},
	}
	code := &Code{Entries: w.entries()}
	starts := map[bool][]string{} // by whether they are built
	for _, e := range code.Entries {
		if start, ok := w.start(e); ok && (e.Loaded || role.IsScript(start) || w.isRunByNode(e, start)) {
			starts[e.Exists] = append(starts[e.Exists], start)
		}
	}
	output := w.scan(starts[true], true)
	w.scan(starts[false], false)
	code.Modules, code.Gaps = output.Sources, output.Gaps
	// Two rounds, so that a file counts as needed at the start if any way to it does.
	for _, atStart := range []bool{true, false} {
		for _, e := range code.Entries {
			if start, ok := w.start(e); ok && (e.Essential || !atStart) {
				w.visit(start, route{entry: e, atStart: atStart, byNode: w.isRunByNode(e, start)})
			}
		}
	}
	for _, e := range code.Entries {
		if start, ok := w.start(e); ok && e.Key == "bin" {
			if w.willCompile(e) {
				start = e.Source // what is on disk will be overwritten
			}
			if file, err := in.Files.Read(start); err == nil {
				code.Bins = append(code.Bins, Bin{Path: e.Path, File: file, Declared: e.Span})
			}
		}
	}
	code.Broken, code.Unreadable = w.broken, w.unreadable
	return code
}

func (w *walk) entries() []Entry {
	if w.BundleEntry != nil {
		start := entry.Entry{Key: "entry_point", Path: path.Clean(w.BundleEntry.Text), Span: w.BundleEntry.Span}
		if !w.Files.IsFile(start.Path) {
			return nil // the check of the manifest says so
		}
		return []Entry{{Entry: start, Verdict: pack.Verdict{Packed: true}, Essential: true, Exists: true}}
	}
	var entries []Entry
	if w.IsPlugin {
		entries = append(entries, Entry{Entry: entry.OfPlugin(w.WeavetabJSON, w.PackageJSON, w.layout), Essential: true, Loaded: true})
	}
	for _, declared := range entry.OfPackage(w.PackageJSON) {
		// These serve some development tool, as an export of TypeScript does.
		if declared.OnRequest || declared.Key == "exports" && role.IsTypeScript(declared.Path) {
			continue
		}
		if declared.Key == "main" {
			declared.Path = w.completeMain(declared.Path)
		}
		if declared.Key == "bin" || !slices.ContainsFunc(entries, func(e Entry) bool { return e.Path == declared.Path }) {
			isFirst := len(entries) == 0 && (declared.Key != "main" || w.PackageJSON.Get("exports") == nil || w.isExported(declared))
			entries = append(entries, Entry{Entry: declared, Essential: declared.Key == "bin" || isFirst})
		}
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !fs.ValidPath(e.Path) || w.Files.IsDir(e.Path) })
	for i := range entries {
		e := &entries[i]
		e.Verdict, e.Exists = w.List.Judge(e.Path), w.Files.IsFile(e.Path)
		if found, ok := w.layout.Find(e.Path); ok && found != e.Path {
			e.Source = found
		}
	}
	return entries
}

// isExported reports whether "exports", which overrules "main", names the same file.
func (w *walk) isExported(main entry.Entry) bool {
	return strings.Contains(w.PackageJSON.Get("exports").JSON(), `"./`+main.Path+`"`)
}

// completeMain adds what Node would to a "main" such as "dist/index".
func (w *walk) completeMain(name string) string {
	for _, candidate := range []string{name, name + ".js", path.Join(name, "index.js")} {
		if w.Files.IsFile(candidate) {
			return candidate
		}
	}
	return name
}

// start returns the file to follow an entry from. Source can stand in for output that tsc has yet
// to write, but what a bundler will make of it is unknown.
func (w *walk) start(e Entry) (string, bool) {
	if e.Exists {
		return e.Path, true
	}
	return e.Source, w.willCompile(e)
}

// willCompile reports whether tsc writes an entry between this lint and the packing.
func (w *walk) willCompile(e Entry) bool {
	return e.Source != "" && w.Build.Pending.Value != nil && w.Build.Compiled
}

func (w *walk) isRunByNode(e Entry, start string) bool {
	file, err := w.Files.Read(start)
	return e.Loaded || w.BundleEntry != nil || e.Key == "bin" && err == nil && node.IsPlainCommand(file.Line(1).Text())
}
