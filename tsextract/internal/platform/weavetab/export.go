package weavetab

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// describeExport picks the export as the host does: the default, else "plugin", else the module.
func (l *loader) describeExport(exports goja.Value) (*model.Plugin, goja.Value) {
	plugin := &model.Plugin{ExportNames: l.Keys(exports), TopLevelAwait: l.Program.TopLevelAwait()}
	value := exports
	for _, name := range []string{"default", "plugin"} {
		if candidate := l.Get(exports, name); candidate.ToBoolean() {
			plugin.Export, value = name, candidate
			break
		}
	}
	object := l.Object(value)
	plugin.Shape, plugin.Builder = l.shapeOf(value), l.built[object]
	plugin.Fields = l.Snapshot(value)
	plugin.Span = exportSpan(l.Program.Bundle.Sources[0], plugin.Export)
	plugin.Fields.Span = plugin.Fields.Span.Or(plugin.Span)
	if plugin.Shape == model.ClassInstance {
		plugin.Inherited = l.inheritedMembers(object)
	}
	return plugin, value
}

func (l *loader) shapeOf(value goja.Value) model.Shape {
	object := l.Object(value)
	switch {
	case object == nil:
		return model.Primitive
	case l.IsUnknown(value):
		return model.UnknownShape
	case sandbox.IsFunction(value):
		if function := l.FunctionOf(value); function != nil && strings.HasPrefix(function.Source, "class") {
			return model.Class
		}
		return model.Factory
	case sandbox.AsPromise(value) != nil:
		return model.Promise
	case l.builders[object] != nil:
		return model.UnbuiltBuilder
	case l.IsPlain(object):
		return model.PlainObject
	}
	return model.ClassInstance
}

// inheritedMembers returns what the host would read from a plugin, and this one has only by inheritance.
func (l *loader) inheritedMembers(object *goja.Object) []string {
	own := l.Keys(object)
	return slices.DeleteFunc(slices.Clone(pluginMembers), func(key string) bool { return slices.Contains(own, key) || goja.IsUndefined(l.Get(object, key)) })
}

// exportSpan returns where the entry exports a name, or failing that anything. Bundling leaves no trace of it.
func exportSpan(entry *source.File, name string) source.Span {
	found := entry.Top()
	for _, exported := range js.Of(entry).Exports() {
		if exported.Name == name && !exported.TypeOnly {
			return exported.Span
		}
		if !exported.TypeOnly {
			found = exported.Span
		}
	}
	return found
}
