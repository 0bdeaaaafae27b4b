package mcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// startMethods are those by which an object is told to serve: a Worker's, an McpAgent's, and the usual ones.
var startMethods = []string{"fetch", "init", "start", "run"}

// factories returns a call of each export that may make or start a server, the likeliest first. Of a
// command, those are only the ones whose names say so.
func (l *loader) factories(exports goja.Value) []func() {
	var likely, others []func()
	if l.FunctionOf(exports) != nil {
		likely = append(likely, func() { l.useExport(exports, l.newOptions()) })
	}
	for _, name := range l.Keys(exports) {
		switch value, lower := l.Get(exports, name), strings.ToLower(name); {
		case l.Object(value) == nil || l.IsUnknown(value):
		case name == "default" || name == "main" || strings.Contains(lower, "serve") || strings.Contains(lower, "mcp"):
			likely = append(likely, func() { l.useExport(value, l.newOptions()) })
		case l.isImported && l.FunctionOf(value) != nil:
			others = append(others, func() { l.useExport(value, l.Unknown("an argument")) })
		}
	}
	all := slices.Concat(likely, others)
	return all[:min(len(all), maxKnocks)]
}

// newOptions returns a factory's argument, with nothing set.
func (l *loader) newOptions() goja.Value {
	return l.Setting(l.NewObject(sandbox.Members{"config": l.Setting(l.VM.NewObject(), nil)}), nil)
}

// useExport calls a function, and starts an object or a new instance of a class.
func (l *loader) useExport(value, argument goja.Value) {
	if function := l.FunctionOf(value); function != nil {
		if _, isClass := function.Node.(*ast.ClassLiteral); !isClass {
			l.Call(value, goja.Undefined(), argument)
			return
		}
		if !l.Try(func() { value = l.Must(l.VM.New(value, argument)) }) {
			return
		}
	}
	for _, name := range startMethods {
		if method := l.Get(value, name); l.FunctionOf(method) != nil {
			l.Call(method, value, l.Unknown("an argument"), l.Unknown("an argument"))
			return
		}
	}
}
