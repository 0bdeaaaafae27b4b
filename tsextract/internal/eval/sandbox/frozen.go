package sandbox

import (
	"reflect"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Frozen reads what a run has left, without running the package's code: it calls none of its
// getters, iterators or proxy traps. It is not safe for concurrent use.
type Frozen struct {
	realm *Realm
	// These are the language's own functions, or nil where the package has replaced one.
	describe, eachOfMap, eachOfSet, getOfWeakMap goja.Callable
}

// Freeze returns the view of a realm whose code will not run again.
func (r *Realm) Freeze() *Frozen {
	f := &Frozen{realm: r}
	native := func(holder goja.Value, name string) (callable goja.Callable) {
		if method := r.Get(holder, name); r.FunctionOf(method) == nil {
			callable, _ = goja.AssertFunction(method)
		}
		return callable
	}
	method := func(class, name string) goja.Callable {
		return native(r.Get(r.Get(r.VM.GlobalObject(), class), "prototype"), name)
	}
	f.describe = native(r.Get(r.VM.GlobalObject(), "Reflect"), "getOwnPropertyDescriptor")
	f.eachOfMap, f.eachOfSet, f.getOfWeakMap = method("Map", "forEach"), method("Set", "forEach"), method("WeakMap", "get")
	return f
}

var standInTraps = reflect.TypeFor[*goja.ProxyTrapConfig]()

// target looks through the package's own proxies. It reports whether the result is a stand-in's proxy.
func target(object *goja.Object) (_ *goja.Object, isStandIn bool) {
	for object.ExportType() == proxyType {
		proxy := object.Export().(goja.Proxy)
		if proxy.Handler().ExportType() == standInTraps {
			return object, true
		}
		object = proxy.Target()
	}
	return object, false
}

// Property returns the value of an own or inherited property, or else its getter. Both are nil when
// there is no such property.
func (f *Frozen) Property(object *goja.Object, key string) (value, getter goja.Value) {
	r := f.realm
	for holder := object; holder != nil && f.describe != nil; holder = holder.Prototype() {
		var isStandIn bool
		holder, isStandIn = target(holder)
		if isStandIn {
			return r.Get(holder, key), nil
		}
		descriptor := r.Object(f.call(f.describe, goja.Undefined(), holder, r.VM.ToValue(key)))
		if descriptor == nil {
			continue
		}
		_ = descriptor.SetPrototype(nil) // it is new, and so extensible
		getter = descriptor.Get("get")
		if function := r.FunctionOf(getter); function != nil && !f.isReexport(function) {
			return nil, getter
		}
		if get, ok := goja.AssertFunction(getter); ok {
			return f.call(get, object), nil
		}
		return descriptor.Get("value"), nil
	}
	return nil, nil
}

// isReexport reports whether a getter is a compiler's or a dependency's () => from[key].
func (f *Frozen) isReexport(getter *program.Function) bool {
	if f.realm.Program.IsOwn(getter.Node) {
		return false
	}
	isPlain := true
	syntax.Inspect(getter.Node, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.CallExpression, *ast.NewExpression, *ast.AssignExpression, *ast.ForStatement, *ast.WhileStatement:
			isPlain = false
		}
		return isPlain
	})
	return isPlain
}

// Keys returns the own enumerable keys of an object.
func (f *Frozen) Keys(object *goja.Object) []string {
	object, _ = target(object)
	return f.realm.Keys(object)
}

// Key returns where the key of a property is written in the literal that made an object, or nil.
func (f *Frozen) Key(object *goja.Object, key string) ast.Node {
	return f.realm.writtenIn(f.realm.Literal(object))[key].Key
}

// Element is Key for the value.
func (f *Frozen) Element(object *goja.Object, key string) ast.Node {
	return f.realm.writtenIn(f.realm.Literal(object))[key].Value
}

// Entries returns the values of an "Array", a "Set" or a "Map" in order, and the keys of the last. The
// class is "" for any other object.
func (f *Frozen) Entries(object *goja.Object) (class string, keys, values []goja.Value) {
	object, _ = target(object)
	if items, isArray := f.realm.Items(object); isArray {
		return "Array", nil, items
	}
	collect := f.realm.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		keys, values = append(keys, call.Argument(1)), append(values, call.Argument(0))
		return goja.Undefined()
	})
	switch object.ExportType() {
	case reflect.TypeFor[[][2]any]():
		class = "Map"
		f.call(f.eachOfMap, object, collect)
	case reflect.TypeFor[[]any]():
		if f.call(f.eachOfSet, object, collect) != nil {
			class = "Set"
		}
	}
	return class, keys, values
}

// WeakEntry returns what a WeakMap holds for a key, or nil.
func (f *Frozen) WeakEntry(weakMap, key *goja.Object) goja.Value {
	return f.call(f.getOfWeakMap, weakMap, key)
}

// call returns nil when a function of the language or of a stand-in is missing, or throws.
func (f *Frozen) call(function goja.Callable, this goja.Value, arguments ...goja.Value) (result goja.Value) {
	if function != nil {
		f.realm.Try(func() { result, _ = function(this, arguments...) })
	}
	return result
}
