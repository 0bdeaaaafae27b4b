package weavetab

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// identityFunctions exist only for their types.
var identityFunctions = strings.Fields(`definePlugin defineTool createTool defineOverride createOverride definePrompt
	defineResource defineCommand defineManifest`)

func (l *loader) provideSDK(specifier string) goja.Value {
	if specifier != host.SDK {
		if strings.HasPrefix(specifier, host.SDK+"/") {
			return l.Unknown(specifier)
		}
		return nil
	}
	l.builders, l.built = map[*goja.Object]*goja.Object{}, map[*goja.Object]bool{}
	members := sandbox.Members{"sleep": l.Sleep}
	for _, name := range identityFunctions {
		members[name] = sandbox.Identity
	}
	sdk := l.StandIn(host.SDK, members)
	l.SetLazy(sdk, "z", func() goja.Value { return l.Get(l.Require("zod/v3"), "z") })
	l.SetLazy(sdk, "PluginBuilder", l.builderClass)
	l.Set(sdk, "createPlugin", func(call goja.FunctionCall) goja.Value {
		return l.Must(l.VM.New(sdk.Get("PluginBuilder"), call.Arguments...))
	})
	return sdk
}

// builderClass is written in Go so that each part keeps the place of the call that added it.
func (l *loader) builderClass() goja.Value {
	class := l.Object(l.VM.ToValue(func(call goja.ConstructorCall) *goja.Object {
		plugin := l.NewObject(sandbox.Members{"defaultConfig": l.VM.NewObject(), "onLoad": sandbox.Nothing})
		for _, surface := range host.Surfaces {
			l.Set(plugin, surface.List, l.VM.NewArray())
		}
		l.put(plugin, "name", call.Argument(0))
		l.builders[call.This], l.built[plugin] = plugin, true
		return nil
	}))
	prototype := l.Object(class.Get("prototype"))
	method := func(name string, change func(plugin *goja.Object, call goja.FunctionCall)) {
		l.SetHidden(prototype, name, func(call goja.FunctionCall) goja.Value {
			if plugin := l.builders[l.Object(call.This)]; plugin != nil {
				change(plugin, call)
			}
			return call.This
		})
	}
	for key := range strings.FieldsSeq("version description instructions agentsMd onLoad onUnload onBeforeAction onAfterAction onDOMMutation") {
		method(key, func(plugin *goja.Object, call goja.FunctionCall) { l.put(plugin, key, call.Argument(0)) })
	}
	for _, key := range []string{"defaultConfig", "permissions"} {
		method(key, func(plugin *goja.Object, call goja.FunctionCall) {
			for _, name := range l.Keys(call.Argument(0)) {
				l.Set(l.child(plugin, key, false), name, l.Get(call.Argument(0), name))
			}
		})
	}
	for _, names := range [][2]string{
		{"addTool", "tools"}, {"addPrompt", "prompts"}, {"addResource", "resources"}, {"addCommand", "commands"},
		{"overrideTool", "overrides"}, {"removeTool", "removeTools"},
	} {
		method(names[0], func(plugin *goja.Object, call goja.FunctionCall) { l.push(l.child(plugin, names[1], true), call, 0) })
	}
	l.addGrantMethods(method)
	l.SetHidden(prototype, "build", func(call goja.FunctionCall) goja.Value { return l.VM.ToValue(l.builders[l.Object(call.This)]) })
	// Later releases may have more methods, so only a typo is certain.
	l.NoteMisses(prototype, func(_ *goja.Object, key string) *sandbox.Absence {
		if meant := suggest.Certain(key, prototype.GetOwnPropertyNames()); meant != "" {
			return &sandbox.Absence{Holder: "PluginBuilder", Help: suggest.DidYouMean(key, []string{meant})}
		}
		return nil
	})
	return class
}

func (l *loader) addGrantMethods(method func(string, func(*goja.Object, goja.FunctionCall))) {
	category := func(plugin *goja.Object, name string) *goja.Object {
		return l.child(l.child(plugin, "permissions", false), name, false)
	}
	for _, kind := range []string{"Tool", "Prompt", "Resource", "Command"} {
		method("allow"+kind+"Add", func(plugin *goja.Object, call goja.FunctionCall) {
			grants := category(plugin, strings.ToLower(kind)+"s")
			l.Set(grants, "add", true)
			l.NoteOrigin(grants, "add", sandbox.Origin{Key: l.methodName(), Value: l.methodName()})
			if call.Argument(0).ToBoolean() {
				l.put(grants, "reason", call.Argument(0))
			}
		})
	}
	for _, verb := range []string{"Override", "Remove"} {
		method("allow"+verb, func(plugin *goja.Object, call goja.FunctionCall) {
			for i := range call.Arguments {
				l.push(l.child(category(plugin, "tools"), strings.ToLower(verb), true), call, i)
			}
		})
	}
}

// put sets a property to the first argument of the call in progress.
func (l *loader) put(object *goja.Object, key string, value goja.Value) {
	l.Set(object, key, value)
	l.NoteOrigin(object, key, sandbox.Origin{Key: l.methodName(), Value: l.Realm.Argument(0)})
}

func (l *loader) push(list *goja.Object, call goja.FunctionCall, argument int) {
	index := strconv.FormatInt(l.Get(list, "length").ToInteger(), 10)
	l.Set(list, index, call.Argument(argument))
	l.NoteOrigin(list, index, sandbox.Origin{Key: l.methodName(), Value: l.Realm.Argument(argument)})
}

// child returns the object or array in a property, which it makes if need be.
func (l *loader) child(parent *goja.Object, key string, isList bool) *goja.Object {
	child := l.Object(l.Get(parent, key))
	if child == nil {
		child = l.VM.NewObject()
		if isList {
			child = l.VM.NewArray()
		}
		l.Set(parent, key, child)
		l.NoteOrigin(parent, key, sandbox.Origin{Key: l.methodName(), Value: l.methodName()})
	}
	return child
}

// methodName returns the name after the dot of the call in progress, or nil.
func (l *loader) methodName() ast.Expression {
	if call, ok := l.CurrentCall().(*ast.CallExpression); ok {
		if method, ok := syntax.Unwrap(call.Callee).(*ast.DotExpression); ok {
			return &method.Identifier
		}
	}
	return nil
}
