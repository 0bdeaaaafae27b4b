package shipped

import (
	"path"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// An Import is one that an installed copy may be unable to satisfy.
type Import struct {
	model.Import
	Fault Fault
	// Name is the file as it would be packed, or the dependency.
	Name string
	// AtStart says that the import runs whenever the package starts.
	AtStart bool
	// Verdict's cause is what leaves the file out, or the entry in devDependencies.
	pack.Verdict
	// Provider is a dependency that brings the package along by chance.
	Provider string
	// IsAlias says that the name is not a package, but one of tsconfig.json's paths.
	IsAlias bool
}

// A Fault is why an import fails.
type Fault uint8

// The faults.
const (
	LeftOut    Fault = iota // the file exists, and npm does not pack it
	Missing                 // there is no such file
	Unbuilt                 // there is none yet, and a script builds before the packing
	Inexact                 // an ES module names a file without its extension
	DevOnly                 // the package is only a development dependency
	Undeclared              // the package is in no list
	Unbundled               // the package is not in the MCP bundle, for which nothing is installed
)

type walk struct {
	Input
	layout     *entry.Layout
	imports    map[string][]model.Import // by importer
	reached    map[stop]bool
	lock       *manifest.Document // package-lock.json, once it is needed
	unreadable []Read
	broken     []Import
}

type stop struct {
	file    string
	atStart bool
}

// A route is how a walk got to a file.
type route struct {
	entry   Entry
	atStart bool // it follows only the imports that run at the start
	byNode  bool // Node resolves the imports, not a bundler or another runtime
}

func (w *walk) visit(name string, via route) {
	if w.reached[stop{name, via.atStart}] {
		return
	}
	w.reached[stop{name, via.atStart}] = true
	if !via.atStart {
		w.judgeReads(name, via)
	}
	for _, written := range w.imports[name] {
		imported := Import{Import: written, AtStart: w.reached[stop{name, true}] && written.RunsOnLoad()}
		if via.atStart && !imported.AtStart {
			continue
		}
		isOwn := w.isOwn(imported.Specifier, via)
		if !via.atStart {
			w.judge(imported, isOwn, via)
		}
		if isOwn && imported.Target != "" && !npm.IsDependency(imported.Target) {
			w.visit(imported.Target, via)
		}
	}
}

// scan records the imports of some files and of all that they reach. One bundle serves them all, so
// that shared modules are parsed once.
func (w *walk) scan(names []string, built bool) *bundle.Bundle {
	if len(names) == 0 {
		return &bundle.Bundle{}
	}
	options := bundle.Options{Files: w.Files, Layout: w.layout, Entry: names[0], Built: built, CreatedRequires: true, Modelled: func(string) bool { return false }}
	for _, name := range names[1:] {
		options.Extras = append(options.Extras, bundle.Extra{Specifier: "./" + name, Importer: "package.json", Async: true})
	}
	result := bundle.Build(options)
	for _, imported := range result.Imports {
		w.imports[imported.Span.File.Path] = append(w.imports[imported.Span.File.Path], imported)
	}
	return result
}

// isOwn is false for a tsconfig alias, which tsc leaves as it is and Node takes for a package.
func (w *walk) isOwn(specifier string, via route) bool {
	name := npm.PackageName(specifier)
	return name == "" || name == w.PackageJSON.Get("name").Str() || !via.byNode && w.layout.TypeScript.Aliases(specifier) != nil
}

func (w *walk) judge(imported Import, isOwn bool, via route) {
	isRelative := strings.HasPrefix(imported.Specifier, ".")
	written := path.Join(path.Dir(imported.Span.File.Path), imported.Specifier)
	switch {
	case !isOwn:
		if !w.judgeDependency(&imported) {
			return
		}
	case imported.Target == "":
		if !isRelative || !via.entry.Exists || strings.Contains(written, "?") || imported.IsCaught() {
			return
		}
		imported.Fault, imported.Name = Missing, written
		if w.willBuild(written, imported.Span.File.Path) {
			verdict := w.List.Judge(written)
			imported.Fault = Unbuilt
			if !verdict.Packed {
				imported.Fault, imported.Verdict = LeftOut, verdict
			}
		}
	case npm.IsDependency(imported.Target):
		return
	default:
		imported.Name = imported.Target
		if !via.entry.Exists {
			imported.Name = entry.OutputOf(imported.Target, via.entry.Source, via.entry.Path)
		}
		if verdict := w.List.Judge(imported.Name); !verdict.Packed {
			imported.Fault, imported.Verdict = LeftOut, verdict
		} else if via.byNode && via.entry.Exists && isRelative && !imported.Require && written != imported.Target && !strings.Contains(written, "%") {
			imported.Fault = Inexact
		} else {
			return
		}
	}
	w.broken = append(w.broken, imported)
}

// willBuild reports whether the build that packing runs may write a missing file: one that has a
// source, or any output that a hand-written launcher imports.
func (w *walk) willBuild(name, importer string) bool {
	_, hasSource := w.layout.Source(name)
	return w.Build.Pending.Value != nil && (hasSource || w.layout.IsOutput(name) && !w.layout.IsOutput(importer))
}
