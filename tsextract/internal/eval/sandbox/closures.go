package sandbox

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Live is a value together with the run that made it.
type Live struct {
	Realm *Realm
	Value goja.Value
}

// A Binding is what bind was given to make a function.
type Binding struct {
	Target, This goja.Value
	Arguments    []goja.Value
}

// installClosures wraps bind to remember its arguments, and toString to give back the source that
// compiled functions have traded for an id.
func (r *Realm) installClosures(functionPrototype *goja.Object) {
	r.bindings, r.uncompiled = map[*goja.Object]Binding{}, map[*goja.Object]*program.Function{}
	r.SetHidden(functionPrototype, "bind", func(call goja.FunctionCall) goja.Value {
		bound := r.Must(r.bind(call.This, call.Arguments...))
		r.bindings[r.Object(bound)] = Binding{Target: call.This, This: call.Argument(0), Arguments: slices.Clone(call.Arguments[min(1, len(call.Arguments)):])}
		return bound
	})
	r.SetHidden(functionPrototype, "toString", func(call goja.FunctionCall) goja.Value {
		text := r.Must(r.toString(call.This))
		if function := r.Program.FunctionOf(text.String()); function != nil {
			return r.VM.ToValue(function.Source)
		}
		return text
	})
}

// Bound returns how a bound function was made.
func (r *Realm) Bound(value goja.Value) (Binding, bool) {
	binding, ok := r.bindings[r.Object(value)]
	return binding, ok
}

// FunctionOf returns the function or class in the package's own code that a value was made from, or nil.
func (r *Realm) FunctionOf(value goja.Value) *program.Function {
	if !IsFunction(value) || r.IsUnknown(value) {
		return nil
	}
	if function := r.uncompiled[r.Object(value)]; function != nil {
		return function
	}
	text, err := r.toString(value)
	if err != nil {
		return nil
	}
	return r.Program.FunctionOf(text.String())
}

// Variable returns what a top-level or global name holds, or undefined.
func (r *Realm) Variable(name string) goja.Value {
	var value goja.Value
	r.Try(func() { value = cmp.Or(r.readDeferred(name), r.VM.Get(name)) }) // a global may be a getter
	if value == nil {
		return goja.Undefined()
	}
	return value
}

// maxProbeArguments covers the parameters whose defaults and patterns run before the probe does.
const maxProbeArguments = 8

// Captured returns the variables of enclosing functions that a function uses, by name, without running
// its body. Top-level variables are not among them: see Variable. A generator has none.
func (r *Realm) Captured(value goja.Value) map[string]goja.Value {
	function := r.FunctionOf(value)
	if function == nil || len(function.Captures) == 0 {
		return nil
	}
	if _, isClass := function.Node.(*ast.ClassLiteral); isClass {
		value = r.Get(value, program.ProbeMethod)
	}
	captured := map[string]goja.Value{}
	r.SetGlobal(program.ProbeHook, func(call goja.FunctionCall) goja.Value {
		for i, name := range function.Captures {
			captured[name] = call.Argument(i)
		}
		return goja.Undefined()
	})
	defer r.SetGlobal(program.ProbeHook, goja.Undefined())
	if probe, ok := goja.AssertFunction(value); ok {
		anything := r.Unknown("an argument")
		r.Try(func() { _, _ = probe(anything, slices.Repeat([]goja.Value{anything}, maxProbeArguments)...) }) // on failure nothing is known
		r.VM.ClearInterrupt()
	}
	return captured
}

// Function describes a function for the model. It returns nil for any other value. A method's
// receiver is kept by binding it.
func (r *Realm) Function(value, receiver goja.Value) *model.Function {
	if !IsFunction(value) {
		return nil
	}
	described := &model.Function{Live: Live{Realm: r, Value: value}}
	if unknown := r.AsUnknown(value); unknown != nil {
		described.Origin = r.originOf(unknown)
		return described
	}
	if length := r.Get(value, "length"); goja.IsNumber(length) {
		described.Length = int(length.ToInteger())
	}
	target := value
	for binding, ok := r.Bound(target); ok; binding, ok = r.Bound(target) {
		target = binding.Target
	}
	if unknown := r.AsUnknown(target); unknown != nil {
		described.Origin = r.originOf(unknown)
	} else if module := r.dependencyOf(target); module != "" {
		described.Origin, described.InDependency = module, true
	}
	if function := r.FunctionOf(target); function != nil {
		described.Span = r.Program.Span(function.Node)
		if _, isMethod := function.Node.(*ast.FunctionLiteral); isMethod && receiver != nil && target == value {
			if bound, err := r.bind(value, receiver); err == nil {
				r.bindings[r.Object(bound)] = Binding{Target: value, This: receiver}
				described.Live = Live{Realm: r, Value: bound}
			}
		}
	}
	return described
}

// originOf returns "" for what an unknown function has made of one of the package's own, as in traced(handler).
func (r *Realm) originOf(unknown *Unknown) string {
	root := unknown
	for u := unknown; u != nil; root, u = u, u.Parent {
		if slices.ContainsFunc(u.Arguments, func(argument goja.Value) bool { return IsFunction(argument) && !r.IsUnknown(argument) }) {
			return ""
		}
	}
	return cmp.Or(npm.PackageName(root.Module), root.Path)
}

// dependencyOf names the library that a function was written in, or returns "".
func (r *Realm) dependencyOf(function goja.Value) string {
	switch start, _ := r.libraryText(function); {
	case start < 0:
		return ""
	case r.Program.Bundle.IsInlined(start):
		return "an inlined library"
	default:
		return npm.PackageOf(r.Program.Bundle.Module(start))
	}
}

// InlinedFunction returns the function of an inlined library that a value was made from, or nil. What it
// captures cannot be asked for.
func (r *Realm) InlinedFunction(value goja.Value) ast.Node {
	start, end := r.libraryText(value)
	if start < 0 || !r.Program.Bundle.IsInlined(start) {
		return nil
	}
	if function := r.Program.Symbols().FunctionAt(end - 1); function != nil && syntax.End(function.Node) == end && !syntax.IsClass(function.Node) {
		return function.Node
	}
	return nil
}

// libraryText returns where the script spells a function that is not the package's own. The start is
// negative for any other value.
func (r *Realm) libraryText(function goja.Value) (start, end int) {
	if !IsFunction(function) || r.IsUnknown(function) || r.FunctionOf(function) != nil {
		return -1, -1
	}
	text, err := r.toString(function)
	if err != nil || strings.HasSuffix(text.String(), "[native code] }") {
		return -1, -1
	}
	start = strings.Index(r.Program.Bundle.Script.Text, text.String())
	return start, start + len(text.String())
}
