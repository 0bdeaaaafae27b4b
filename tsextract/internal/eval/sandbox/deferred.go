package sandbox

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
)

// compileDeferred gives a deferred function to its variable, and returns it.
func (r *Realm) compileDeferred(name string) goja.Value {
	if value := r.VM.Get(name); IsFunction(value) {
		return value
	}
	code, err := r.Program.CompileDeferred(name)
	if err != nil { // which no catch may hide, since Node would run the function
		message, at := program.Unsupported(r.Program.Bundle, err)
		r.Halt(&Failure{Cause: model.Undetermined, Message: "it " + message, Span: at})
		return r.VM.ToValue(Nothing)
	}
	return r.Must(r.VM.RunProgram(code))
}

// readDeferred returns a value for a deferred function that no code has read, and nil for any other name.
// Whoever asks wants its syntax, so one of the package's own is compiled only if it is called.
func (r *Realm) readDeferred(name string) goja.Value {
	function := r.Program.Deferred(name)
	switch {
	case function == nil || IsFunction(r.VM.Get(name)):
		return nil
	case !r.Program.IsOwn(function.Node): // a library's is known by its text
		return r.compileDeferred(name)
	}
	value := r.Object(r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		compiled, _ := goja.AssertFunction(r.compileDeferred(name))
		return r.Must(compiled(call.This, call.Arguments...))
	}))
	r.uncompiled[value] = function
	return value
}
