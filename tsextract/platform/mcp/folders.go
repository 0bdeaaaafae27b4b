package mcp

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
)

// maxFolderDepth bounds the search below a framework's folder, where a link may lead in a circle.
const maxFolderDepth = 6

// loadFolders imports the modules that a framework would find by itself.
func (l *loader) loadFolders() {
	for _, row := range frameworks {
		if !slices.ContainsFunc(row.packages, func(name string) bool { return len(row.folders) > 0 && l.version(name) != "" }) {
			continue
		}
		for _, folder := range slices.Sorted(maps.Keys(row.folders)) {
			for _, name := range l.scriptsIn(folder, maxFolderDepth) {
				l.loadModule(row.folders[folder], name)
			}
		}
	}
}

func (l *loader) scriptsIn(folder string, depth int) (names []string) {
	entries, _ := l.Files.List(folder) // a folder that is not there holds nothing
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name()); {
		case entry.IsDir() && depth > 0:
			names = append(names, l.scriptsIn(name, depth-1)...)
		case role.IsProduct(name):
			names = append(names, name)
		}
	}
	return names
}

// loadModule takes a default export that is a class, an object, or a handler beside "metadata" and "schema".
func (l *loader) loadModule(kind model.Kind, name string) {
	file, err := l.Files.Read(name)
	if err != nil {
		l.Gap(l.Program.Bundle.Sources[0].Top(), "%q cannot be read, so its %s is not checked", name, kind)
		return
	}
	var module goja.Value
	failure := l.aside(func() { l.Host(func() { module = l.Await(l.RequireFrom("./"+name, "package.json", true)) }) })
	switch {
	case failure != nil:
		l.Gap(failure.Span.Or(file.Top()), "this %s is not checked, since its module does not finish loading: %s", kind, failure.Message)
		return
	case module == nil || l.IsUnknown(module):
		l.Gap(file.Top(), "this module could not be loaded, so its %s is not checked", kind)
		return
	}
	exported := l.Get(module, "default")
	var d *model.Definition
	switch function := l.FunctionOf(exported); {
	case function != nil && isClass(function.Node):
		d = l.readOptions(kind, l.tour.Instantiate(exported))
		if !goja.IsString(l.Get(exported, "name")) || d.Name.Str() == "" { // a base class
			return
		}
	case sandbox.IsFunction(exported):
		d = l.readOptions(kind, l.describedByExports(module))
		stem := l.Snapshot(l.VM.ToValue(strings.TrimSuffix(path.Base(name), path.Ext(name))))
		d.Handler, d.Name, stem.Span = l.Function(exported, nil), cmp.Or(d.Name, stem), file.Top()
	case goja.IsString(l.Get(exported, "name")):
		d = l.readOptions(kind, exported)
	default:
		return
	}
	l.infer(d, "its folder")
	d.Registration = d.Name.Where().Or(file.Top())
}

func isClass(node ast.Node) bool {
	_, ok := node.(*ast.ClassLiteral)
	return ok
}

// describedByExports joins a module's "metadata" and "schema" into one object.
func (l *loader) describedByExports(module goja.Value) goja.Value {
	options, metadata := l.VM.NewObject(), l.Object(l.Get(module, "metadata"))
	if metadata != nil {
		for _, key := range l.Keys(metadata) {
			l.Set(options, key, l.Get(metadata, key))
			l.NoteOrigin(options, key, l.OriginOf(metadata, key, l.Get(metadata, key)))
		}
	}
	l.Set(options, "inputSchema", l.Get(module, "schema"))
	return options
}
