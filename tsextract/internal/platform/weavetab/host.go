// Package weavetab loads a plugin as the Weavetab host does, against stand-ins for its SDK and context.
// It records every registration, granted or not: what a host accepts is for the rules to say.
package weavetab

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/explore"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// formOf returns where the host looks for the parts of a definition.
func formOf(kind model.Kind) record.Form {
	surface := host.FindSurface(kind)
	return record.Form{Kind: kind, SchemaKeys: surface.Schemas, HandlerKey: surface.Handler, CallbackKeys: surface.Callbacks}
}

var hookNames = func() (names []string) {
	for _, hook := range host.Hooks {
		names = append(names, hook.Name)
	}
	return names
}()

// pluginMembers are what the host reads from a plugin.
var pluginMembers = func() []string {
	members := append([]string{"onLoad", "onUnload", "hooks", "instructions", "defaultConfig"}, hookNames...)
	for _, surface := range host.Surfaces {
		members = append(members, surface.List)
	}
	return members
}()

// Host returns the loader for a plugin with that manifest and package.json, either of which may be nil.
func Host(manifest, packageJSON *jsontree.Value) explore.Host {
	return explore.Host{
		Platform: model.Weavetab,
		Packages: []string{host.SDK},
		Leads:    func(*program.Program) lead.Rules { return lead.Rules{IsSite: isSite} },
		Run: func(tour *reach.Tour) {
			l := &loader{Recorder: tour.Recorder, manifest: manifest, packageJSON: packageJSON}
			tour.Receiver = l.assumeContext
			l.Provide(l.provideSDK)
			l.load()
		},
	}
}

var registrars = []string{
	"registerTool", "registerPrompt", "registerResource", "registerCommand", "overrideTool", "addTool", "addPrompt", "addResource", "addCommand",
}

func isSite(call *ast.CallExpression) bool {
	name := syntax.LastName(call.Callee)
	return slices.Contains(registrars, name) || slices.Contains(hookNames, name)
}

// assumeContext takes a made-up argument for the part of the context that has a method.
func (l *loader) assumeContext(unknown *sandbox.Unknown, method string) goja.Value {
	context := l.newContext(l.VM.NewObject())
	for _, part := range []string{"mcp", "hooks"} {
		if registry := l.Get(context, part); unknown.Module == "" && sandbox.IsFunction(l.Get(registry, method)) {
			return registry
		}
	}
	l.Gap(l.Callee(), "what this call to %s registers is not checked: it depends on %s", method, unknown.Path)
	return l.Unknown(unknown.Path)
}

// A loader is the host during one run.
type loader struct {
	*record.Recorder
	manifest, packageJSON *jsontree.Value

	builders map[*goja.Object]*goja.Object // each builder's plugin object
	built    map[*goja.Object]bool
	loaded   bool // onLoad has resolved
}

func (l *loader) load() {
	exports := l.Load()
	if exports == nil {
		if l.Failure == nil {
			l.Gap(l.Program.TopLevelAwait(), "a top-level await waits for something that cannot be known, so the plugin is not checked")
		}
		return
	}
	plugin, value := l.describeExport(exports)
	l.Code.Plugin = plugin
	object := l.Object(value)
	isMounted := plugin.Shape == model.PlainObject || plugin.Shape == model.ClassInstance
	if isMounted {
		// The host copies the plugin's own members. It may never look for others.
		l.Demand(object, slices.DeleteFunc(object.Keys(), func(key string) bool { return !slices.Contains(pluginMembers, key) })...)
		if refusal := l.Refusal(object, pluginMembers...); refusal != nil && l.Failure == nil {
			l.Gap(plugin.Span, "what the entry exports cannot be determined%s", record.Because(l.Snapshot(refusal)))
			return
		}
	}
	if plugin.Shape == model.UnknownShape || plugin.Fields.Get(jsontree.UnknownKey) != nil {
		l.Gap(plugin.Span, "what the entry exports cannot be determined%s", record.Because(cmp.Or(plugin.Fields.Get(jsontree.UnknownKey), plugin.Fields)))
	}
	if !isMounted {
		return
	}
	l.mountHooks(object, "")
	if hooks := l.Object(l.Get(object, "hooks")); hooks != nil {
		l.mountHooks(hooks, "hooks.")
	}
	for _, surface := range host.Surfaces {
		l.mountList(object, surface.List, formOf(model.Kind(surface.Kind)))
	}
	plugin.OnLoad, plugin.OnUnload = l.Function(l.Get(object, "onLoad"), object), l.Function(l.Get(object, "onUnload"), object)
	if plugin.OnLoad != nil {
		l.runOnLoad(plugin, object)
	}
	plugin.ReadsSettings = len(l.Settings) > 0
}

func (l *loader) runOnLoad(plugin *model.Plugin, object *goja.Object) {
	finished := l.Await(l.Call(l.Get(object, "onLoad"), object, l.newContext(object))) != nil
	if !finished && l.Failure == nil {
		l.Gap(plugin.OnLoad.Span, "onLoad waits for something that cannot be known, so what it registers afterwards is not checked")
	}
	if finished {
		l.loaded = true
		l.Drain()
		// The plugin has loaded, and a timer that fails later takes nothing away from that.
		if l.Failure != nil && l.Failure.Cause != model.LimitReached {
			l.Failure = nil
		}
	}
}

func (l *loader) mountHooks(holder *goja.Object, prefix string) {
	for _, name := range hookNames {
		value := l.Get(holder, name)
		functions, isList := l.Items(value)
		if !isList {
			functions = []goja.Value{value}
		}
		for _, function := range functions {
			if handler := l.Function(function, nil); handler != nil {
				key, _ := l.Property(holder, name)
				at := key.Or(handler.Span)
				l.Add(&model.Definition{Kind: model.Hook, Name: named(name, at), Handler: handler, Static: true}, prefix+name, at)
			}
		}
	}
}

func (l *loader) mountList(plugin *goja.Object, key string, form record.Form) {
	list := l.Get(plugin, key)
	field := l.Code.Plugin.Fields.Get(key)
	if l.IsUnknown(list) {
		l.Gap(field.Where(), "%q cannot be determined%s", key, record.Because(l.Snapshot(list)))
	}
	items, _ := l.Items(list)
	for i, item := range items {
		origin := l.OriginOf(l.Object(list), strconv.Itoa(i), item)
		var definition *model.Definition
		if form.Kind == model.Removal {
			definition = &model.Definition{Kind: model.Removal, Name: l.SnapshotAt(item, origin.Value)}
		} else {
			definition = l.read(form, item)
		}
		definition.Static = true
		// A definition that is written in the list is pointed at by its name, not as a whole.
		at := l.Program.Span(origin.Key)
		if _, isVariable := origin.Value.(*ast.Identifier); isVariable {
			at = at.Or(l.Program.Span(origin.Value))
		}
		if origin.Value != nil {
			l.Trails[definition] = append(l.Trails[definition], syntax.Start(origin.Value))
		}
		l.Add(definition, key, at.Or(definition.Name.Where()).Or(l.Program.Span(origin.Value)).Or(field.Where()))
	}
}

// read is Read for a host that needs the name of a definition, even to skip it.
func (l *loader) read(form record.Form, value goja.Value) *model.Definition {
	l.Demand(value, "name")
	definition := l.Read(form, value)
	if form.Kind == model.Resource && definition.Fields.Get("complete").Type() == jsontree.Object {
		l.addCompletions(definition, l.Get(value, "complete"))
	}
	return definition
}

// addCompletions makes each function of a resource's "complete" a callback, such as "complete.id".
func (l *loader) addCompletions(resource *model.Definition, complete goja.Value) {
	for _, variable := range l.Keys(complete) {
		if function := l.Function(l.Get(complete, variable), nil); function != nil {
			if resource.Callbacks == nil {
				resource.Callbacks = map[string]*model.Function{}
			}
			resource.Callbacks["complete."+variable] = function
		}
	}
}

func named(name string, at source.Span) *jsontree.Value {
	return &jsontree.Value{Kind: jsontree.String, Text: name, Span: at}
}
