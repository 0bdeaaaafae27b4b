package weavetab

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
)

// describeExport picks the export as the host does: the default, else "plugin", else the module.
func (l *loader) describeExport(exports goja.Value) (*model.Plugin, goja.Value) {
	plugin := &model.Plugin{ExportNames: l.Keys(exports), TopLevelAwait: l.Program.TopLevelAwait(), CommonJSPaths: l.Program.CommonJSPaths()}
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

// exportSpan finds the export by its text, since bundling leaves no trace of it.
func exportSpan(entry *source.File, name string) source.Span {
	spellings := []string{"module.exports", "export "}
	if name != "" {
		spellings = append([]string{"export " + name, "export const " + name, "exports." + name, " as " + name}, spellings...)
	}
	for _, spelling := range spellings {
		if i := strings.LastIndex(entry.Text, spelling); i >= 0 {
			return entry.Span(i, i+len(strings.TrimRight(spelling, " ")))
		}
	}
	return entry.Top()
}
