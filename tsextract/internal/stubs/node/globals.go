package node

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	builtin "github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// moduleGlobals are the globals that a module exports, or that are a module.
var moduleGlobals = map[string][]string{
	"node:buffer": {"Buffer", "atob", "btoa"},
	"node:timers": {"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"},
	"node:url":    {"URL", "URLSearchParams"},
	"node:util":   {"TextEncoder", "TextDecoder"},
}

// unknownGlobals exist in Node, and nothing that defines a tool depends on what they do.
var unknownGlobals = strings.Fields(`AbortController AbortSignal Blob BroadcastChannel CustomEvent DOMException Event
	EventTarget File FinalizationRegistry FormData Headers Intl MessageChannel MessageEvent MessagePort ReadableStream
	Request Response Atomics TextDecoderStream TextEncoderStream TransformStream WebAssembly WebSocket
	WritableStream fetch navigator performance ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy Crypto
	CryptoKey DecompressionStream Performance PerformanceObserver ReadableStreamDefaultReader SubtleCrypto`)

// Globals returns the global names that stand-ins define or use, which a bundle must not redeclare.
func Globals() []string {
	names := slices.Concat(unknownGlobals, strings.Fields(`Array ArrayBuffer Boolean Date Error Function JSON Map Math
		Number Object Promise Proxy Reflect RegExp Set SharedArrayBuffer String Symbol TypeError Uint8Array WeakMap WeakRef WeakSet console
		crypto global process queueMicrotask structuredClone`))
	for _, module := range slices.Sorted(maps.Keys(moduleGlobals)) {
		names = append(names, moduleGlobals[module]...)
	}
	return names
}

func (p *Process) installGlobals() {
	global := p.VM.GlobalObject()
	p.Set(global, "global", global)
	for _, module := range slices.Sorted(maps.Keys(moduleGlobals)) {
		for _, name := range moduleGlobals[module] {
			p.SetLazy(global, name, func() goja.Value { return p.Get(p.Require(module), name) })
		}
	}
	for _, name := range []string{"console", "process"} {
		p.SetLazy(global, name, func() goja.Value { return p.Require("node:" + name) })
	}
	p.SetLazy(global, "SharedArrayBuffer", func() goja.Value { return p.VM.Get("ArrayBuffer") }) // there is one thread
	p.SetLazy(global, "crypto", func() goja.Value { return p.cryptoModule("crypto") })
	for _, name := range p.Launch.Constants {
		p.SetLazy(global, name, func() goja.Value { return p.constant(name) })
	}
	for _, name := range unknownGlobals {
		p.SetLazy(global, name, func() goja.Value { return p.Unknown(name) })
	}
	for _, name := range []string{"WeakRef", "queueMicrotask", "structuredClone"} {
		p.SetLazy(global, name, func() goja.Value { return p.Get(p.Run(languageGlue), name) })
	}
	p.SetHidden(p.Object(p.VM.Get("Array")), "fromAsync", func(call goja.FunctionCall) goja.Value {
		fromAsync, _ := goja.AssertFunction(p.Get(p.Run(languageGlue), "fromAsync"))
		return p.Must(fromAsync(call.This, call.Arguments...))
	})
	p.Set(p.Object(p.VM.Get("Error")), "captureStackTrace", p.captureStackTrace)
	for _, name := range []string{"dispose", "asyncDispose"} { // as the code that esbuild writes for "using" expects
		symbol := p.Object(p.VM.Get("Symbol"))
		p.SetLazy(symbol, name, func() goja.Value { return p.Call(symbol.Get("for"), symbol, p.VM.ToValue("Symbol."+name)) })
	}
	p.installModuleScope(global)
}

// captureStackTrace follows V8, where Error.prepareStackTrace can ask for the frames as objects.
func (p *Process) captureStackTrace(call goja.FunctionCall) goja.Value {
	target := p.Object(call.Argument(0))
	if prepare, ok := goja.AssertFunction(p.Get(p.VM.Get("Error"), "prepareStackTrace")); ok && target != nil {
		frames := slices.Repeat([]any{p.Unknown("a stack frame")}, 10)
		p.SetHidden(target, "stack", p.Must(prepare(goja.Undefined(), target, p.VM.NewArray(frames...))))
	} else if target != nil && target.Get("stack") == nil {
		p.SetHidden(target, "stack", "Error")
	}
	return goja.Undefined()
}

// installModuleScope defines the names that differ from file to file. One bundle holds all the files,
// so each name looks at which file is running.
func (p *Process) installModuleScope(global *goja.Object) {
	perFile := func(name string, value func(file string) any) {
		get := func(goja.FunctionCall) goja.Value { return p.VM.ToValue(value(p.CurrentModule())) }
		p.Must(nil, global.DefineAccessorProperty(name, p.VM.ToValue(get), nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	perFile("__filename", func(file string) any { return absolute(file) })
	perFile("__dirname", func(file string) any { return absolute(path.Dir(file)) })
	perFile(bundle.ImportMeta, func(file string) any {
		return p.NewObject(sandbox.Members{
			"url": fileURL(absolute(file)), "filename": absolute(file), "dirname": absolute(path.Dir(file)),
			"main": file == p.Launch.Entry, "env": p.Get(p.Require("node:process"), "env"), "resolve": p.Unknown("import.meta.resolve"),
		})
	})
	p.SetLazy(global, "require", func() goja.Value { return p.newRequire(p.CurrentModule) })
	p.SetLazy(global, bundle.ComputedRequire, func() goja.Value { return p.VM.Get("require") })
	p.Set(global, bundle.ComputedImport, func(call goja.FunctionCall) goja.Value {
		return p.Resolved(func() goja.Value { return p.load(call.Argument(0).String(), p.CurrentModule(), true) })
	})
}

func (p *Process) newRequire(importer func() string) goja.Value {
	require := p.Object(p.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		return p.load(call.Argument(0).String(), importer(), false)
	}))
	p.Set(require, "resolve", p.Unknown("require.resolve"))
	p.Set(require, "main", p.NewObject(sandbox.Members{"filename": absolute(p.Launch.Entry), "path": absolute(path.Dir(p.Launch.Entry))}))
	p.Set(require, "cache", p.VM.NewObject())
	p.NameAPI(require, "require")
	return require
}

func (p *Process) load(specifier, importer string, async bool) goja.Value {
	if builtin.IsBuiltIn(specifier) {
		return p.Require(specifier)
	}
	if strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "file:") {
		specifier, importer = "./"+relative(pathOfURL(specifier)), "package.json"
	}
	if name := path.Join(path.Dir(importer), specifier); p.fromOutput(name) != name {
		specifier, importer = "./"+p.fromOutput(name), "package.json"
	}
	return p.RequireFrom(specifier, importer, async)
}

func (p *Process) moduleModule() goja.Value {
	names := builtin.BuiltInSpecifiers()
	for i, name := range names {
		if bare := strings.TrimPrefix(name, "node:"); builtin.IsBuiltIn(bare) {
			names[i] = bare
		}
	}
	return p.StandIn("node:module", sandbox.Members{
		"builtinModules": names,
		"isBuiltin":      text(p, func(a ...string) bool { return builtin.IsBuiltIn(a[0]) }),
		"createRequire": text(p, func(a ...string) goja.Value {
			return p.newRequire(func() string { return relative(pathOfURL(a[0])) })
		}),
	})
}
