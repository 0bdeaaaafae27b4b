package weavetab

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// ContextPath begins the API path of everything on onLoad's context, as in "ctx.extension.showThought".
const ContextPath = "ctx"

// newContext returns onLoad's argument. As in the host, it has no tab and no session.
func (l *loader) newContext(plugin *goja.Object) *goja.Object {
	registerCommand := func(via string) sandbox.Native { return l.registrar(model.Command, via) }
	mcp := l.NewObject(sandbox.Members{
		"registerTool":       l.registrar(model.Tool, "mcp.registerTool"),
		"registerPrompt":     l.registrar(model.Prompt, "mcp.registerPrompt"),
		"registerResource":   l.registrar(model.Resource, "mcp.registerResource"),
		"registerCommand":    registerCommand("mcp.registerCommand"),
		"overrideTool":       l.overrideTool,
		"removeTool":         l.removeTool("mcp.removeTool"),
		"unregisterTool":     l.removeTool("mcp.unregisterTool"),
		"unregisterPrompt":   l.unregistrar(model.Prompt),
		"unregisterResource": l.unregistrar(model.Resource),
		"unregisterCommand":  l.unregistrar(model.Command),
	})
	cli := l.NewObject(sandbox.Members{"registerCommand": registerCommand("cli.registerCommand"), "unregisterCommand": l.unregistrar(model.Command)})
	hooks := l.VM.NewObject()
	for _, name := range hookNames {
		l.Set(hooks, name, l.hookRegistrar(name))
	}
	context := l.NewObject(sandbox.Members{
		"name":      cmp.Or(l.packageJSON.Get("name").Str(), l.manifest.Get("name").Str()),
		"version":   cmp.Or(l.packageJSON.Get("version").Str(), l.manifest.Get("version").Str(), "1.0.0"),
		"pluginDir": "/" + l.UnknownText(ContextPath+".pluginDir"),
		"config":    l.Setting(l.defaultConfig(plugin), nil),
		"logger":    l.NewObject(sandbox.Members{"info": sandbox.Nothing, "warn": sandbox.Nothing, "error": sandbox.Nothing, "debug": sandbox.Nothing}),
		"mcp":       mcp,
		"cli":       cli,
		"hooks":     hooks,
	})
	for _, name := range []string{"storage", "extension", "memory", "desktop"} {
		l.Set(context, name, l.Unknown(ContextPath+"."+name))
	}
	l.NameAPI(context, ContextPath)
	l.Guard(context, "the plugin's context")
	for _, name := range []string{"mcp", "cli", "hooks", "config", "logger"} {
		l.NameAPI(l.Object(context.Get(name)), ContextPath+"."+name)
	}
	for _, registry := range []*goja.Object{mcp, cli, hooks} {
		path, _ := l.APIPath(registry)
		l.Guard(registry, path)
	}
	return context
}

// defaultConfig is the export's, or else the manifest's: the host never merges them.
func (l *loader) defaultConfig(plugin *goja.Object) *goja.Object {
	config := l.VM.NewObject()
	defaults := l.Get(plugin, "defaultConfig")
	if declared := l.manifest.Get("defaultConfig"); l.Object(defaults) == nil && declared != nil {
		defaults = l.ParseJSON(declared.JSON())
	}
	for _, key := range l.Keys(defaults) {
		l.Set(config, key, l.Get(defaults, key))
	}
	return config
}

func (l *loader) register(definition *model.Definition, via string) goja.Value {
	definition.Late = l.loaded
	l.Register(definition, via)
	return goja.Undefined()
}

func (l *loader) registrar(kind model.Kind, via string) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value {
		return l.register(l.read(formOf(kind), call.Argument(0)), via)
	}
}

func (l *loader) hookRegistrar(name string) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value {
		hook := &model.Definition{Kind: model.Hook, Name: named(name, l.Callee()), Handler: l.Function(call.Argument(0), nil)}
		return l.register(hook, "hooks."+name)
	}
}

// overrideTool takes a name, and a function or an object with a handler.
func (l *loader) overrideTool(call goja.FunctionCall) goja.Value {
	override := &model.Definition{Kind: model.Override, Handler: l.Function(call.Argument(1), nil)}
	if override.Handler == nil {
		override = l.Read(formOf(model.Override), call.Argument(1))
	}
	override.Name = l.Argument(call, 0)
	return l.register(override, "mcp.overrideTool")
}

// removeTool withdraws a tool of the plugin's own, which needs no permission, or else removes the host's.
func (l *loader) removeTool(via string) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value {
		name := l.Argument(call, 0)
		if l.withdraw(model.Tool, name) {
			return goja.Undefined()
		}
		return l.register(&model.Definition{Kind: model.Removal, Name: name}, via)
	}
}

func (l *loader) unregistrar(kind model.Kind) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value {
		l.withdraw(kind, l.Argument(call, 0))
		return goja.Undefined()
	}
}

// withdraw goes by name, except that a fixed resource goes by its URI.
func (l *loader) withdraw(kind model.Kind, key *jsontree.Value) bool {
	return l.Withdraw(func(definition *model.Definition) bool {
		id := definition.Name
		if uri := definition.Fields.Get("uri"); kind == model.Resource && uri != nil {
			id = uri
		}
		return definition.Kind == kind && key.Str() != "" && id.Str() == key.Str()
	})
}
