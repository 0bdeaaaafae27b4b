package mcp

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// maxFolderDepth bounds the search below a framework's folder, where a link may lead in a circle.
const maxFolderDepth = 6

// A folderModule is a script that a framework loads because of where it lies.
type folderModule struct {
	name string
	kind model.Kind
}

func frameworksWithFolders(version func(dependency string) string) []framework {
	return slices.DeleteFunc(slices.Clone(frameworks), func(row framework) bool {
		return len(row.folders) == 0 || !slices.ContainsFunc(row.packages, func(name string) bool { return version(name) != "" })
	})
}

func (f *framework) modules(fsys *files.FS) (modules []folderModule) {
	for _, folder := range slices.Sorted(maps.Keys(f.folders)) {
		for _, name := range scriptsIn(fsys, detect.ConfiguredFolder(fsys, folder), maxFolderDepth) {
			modules = append(modules, folderModule{name, f.folders[folder]})
		}
	}
	return modules
}

func scriptsIn(fsys *files.FS, folder string, depth int) (names []string) {
	entries, _ := fsys.List(folder) // a folder that is not there holds nothing
	for _, entry := range entries {
		switch name := path.Join(folder, entry.Name()); {
		case entry.IsDir() && depth > 0:
			names = append(names, scriptsIn(fsys, name, depth-1)...)
		case role.IsProduct(name):
			names = append(names, name)
		}
	}
	return names
}

func (l *loader) installFrameworkGlobals() {
	for _, row := range l.withFolders {
		for _, name := range row.globals {
			l.Set(l.VM.GlobalObject(), name, sandbox.Identity)
		}
	}
}

// loadFolders imports the modules that a framework would find by itself.
func (l *loader) loadFolders() {
	for _, row := range l.withFolders {
		for _, module := range row.modules(l.Files) {
			l.loadModule(module.kind, module.name)
		}
	}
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
	case function != nil && syntax.IsClass(function.Node):
		d = l.readOptions(kind, l.tour.Instantiate(exported))
		if d.Name.Str() == "" { // a base class
			return
		}
	case sandbox.IsFunction(exported):
		d = l.readOptions(kind, l.describedByExports(module))
		d.Handler = l.Function(exported, nil)
	case reach.HandlerKey(l.Realm, exported) != "":
		d = l.readOptions(kind, exported)
	default:
		return
	}
	if d.Name == nil {
		d.Name = &jsontree.Value{Kind: jsontree.String, Text: strings.TrimSuffix(path.Base(name), path.Ext(name)), Span: file.Top()}
	}
	l.infer(d, "its folder")
	d.Registration = d.Name.Where().Or(file.Top())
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
