package sandbox

import (
	"strings"
	"sync"

	"github.com/dop251/goja"
)

// regExps makes the regular expressions that literals stand for.
//
// Ignoring case makes a pattern slow to compile, most of all one with a range such as [\u00a1-\uffff], and libraries
// declare such patterns as they load, to validate what a run never gives them. So one of those starts as a
// placeholder, which compiles itself when it is first used.
type regExps struct {
	*Realm
	prototype *goja.Object
	// These are RegExp.prototype.compile and Reflect.get, taken before linted code can replace them.
	recompile, reflectGet goja.Callable

	compiled map[regExpLiteral]goja.Value // unknown for a pattern that goja refuses
	pending  map[*goja.Object]regExpLiteral
	// trap is the prototype of the placeholders.
	trap func() *goja.Object
}

type regExpLiteral struct{ pattern, flags string }

func newRegExps(r *Realm) *regExps {
	x := &regExps{Realm: r, compiled: map[regExpLiteral]goja.Value{}, pending: map[*goja.Object]regExpLiteral{}}
	x.prototype = r.Object(r.Get(r.regExp, "prototype"))
	x.recompile, _ = goja.AssertFunction(x.prototype.Get("compile"))
	x.reflectGet, _ = goja.AssertFunction(r.Get(r.VM.Get("Reflect"), "get"))
	x.trap = sync.OnceValue(x.newTrap)
	return x
}

// literal is program.RegExpHook.
func (x *regExps) literal(call goja.FunctionCall) goja.Value {
	literal := regExpLiteral{call.Argument(0).String(), call.Argument(1).String()}
	// A placeholder has its own use for lastIndex, which means nothing without g or y.
	if x.compiled[literal] == nil && strings.Contains(literal.flags, "i") && !strings.ContainsAny(literal.flags, "gy") {
		return x.placeholder(literal)
	}
	return x.copyOf(x.compile(literal))
}

// goja lacks the d flag, which only adds indices, and the v flag, which mostly agrees with u.
var supportedFlags = strings.NewReplacer("d", "", "v", "u")

func (x *regExps) compile(literal regExpLiteral) goja.Value {
	if x.compiled[literal] == nil {
		compiled, err := x.VM.New(x.regExp, x.VM.ToValue(literal.pattern), x.VM.ToValue(supportedFlags.Replace(literal.flags)))
		x.compiled[literal] = compiled
		if err != nil {
			x.compiled[literal] = x.Unknown("a regular expression")
		}
	}
	return x.compiled[literal]
}

// copyOf returns a new object that shares a compiled pattern.
func (x *regExps) copyOf(compiled goja.Value) goja.Value {
	if x.IsUnknown(compiled) {
		return compiled
	}
	return x.Must(x.VM.New(x.regExp, compiled))
}

func (x *regExps) placeholder(literal regExpLiteral) goja.Value {
	object := x.Object(x.copyOf(x.compile(regExpLiteral{})))
	x.pending[object] = literal
	x.Must(nil, object.SetPrototype(x.trap()))
	// RegExp.prototype.exec.call(object, text) reads nothing of the object but this.
	x.Must(nil, object.Set("lastIndex", x.NewObject(Members{"valueOf": func(goja.FunctionCall) goja.Value {
		x.complete(object)
		return x.VM.ToValue(0)
	}})))
	return object
}

// complete turns a placeholder into its regular expression. The errors are those of a frozen object, which
// still gets its pattern, and keeps the trap.
func (x *regExps) complete(object *goja.Object) {
	literal, isPending := x.pending[object]
	if !isPending {
		return
	}
	delete(x.pending, object)
	compiled := x.compile(literal)
	if x.IsUnknown(compiled) {
		x.SetHidden(object, "source", literal.pattern)
		x.SetHidden(object, "flags", literal.flags)
		_ = object.SetPrototype(x.Object(compiled))
		return
	}
	_ = object.SetPrototype(x.prototype)
	_, _ = x.recompile(object, compiled)
}

// newTrap returns an heir of RegExp.prototype on which reading any member completes the reader.
func (x *regExps) newTrap() *goja.Object {
	trap := x.VM.CreateObject(x.prototype)
	getter := func(key goja.Value) goja.Value {
		return x.VM.ToValue(func(call goja.FunctionCall) goja.Value {
			object := call.This.ToObject(x.VM)
			x.complete(object)
			if x.IsUnknown(object.Prototype()) {
				return x.Must(x.reflectGet(goja.Undefined(), object, key))
			}
			return x.Must(x.reflectGet(goja.Undefined(), x.prototype, key, object))
		})
	}
	for _, name := range x.prototype.GetOwnPropertyNames() {
		x.Must(nil, trap.DefineAccessorProperty(name, getter(x.VM.ToValue(name)), nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	for _, symbol := range []*goja.Symbol{goja.SymMatch, goja.SymMatchAll, goja.SymReplace, goja.SymSearch, goja.SymSplit} {
		x.Must(nil, trap.DefineAccessorPropertySymbol(symbol, getter(symbol), nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return trap
}
