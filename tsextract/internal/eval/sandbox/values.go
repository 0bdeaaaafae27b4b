package sandbox

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

// withoutSourceMaps keeps eval and new Function from reading a file that a comment names.
var withoutSourceMaps parser.Option = parser.WithDisableSourceMaps

// A Native is a function that Go implements.
type Native = func(goja.FunctionCall) goja.Value

// Must throws err, if there is one, into the code that is running.
func (r *Realm) Must(value goja.Value, err error) goja.Value {
	if err != nil {
		panic(err)
	}
	return value
}

// Throw throws an Error, with a Node error code unless that is "".
func (r *Realm) Throw(code, message string) {
	thrown := r.Object(r.Must(r.VM.New(r.error, r.VM.ToValue(message))))
	if code != "" {
		r.Set(thrown, "code", code)
	}
	panic(thrown)
}

// Object returns a value as an object, or nil when it is a primitive.
func (r *Realm) Object(value goja.Value) *goja.Object {
	object, _ := value.(*goja.Object)
	return object
}

// Get reads a property. The result is undefined when value is no object, and unknown when a getter throws.
func (r *Realm) Get(value goja.Value, key string) (result goja.Value) {
	if object := r.Object(value); object != nil {
		result, _ = r.read(object, key)
	}
	if result == nil {
		return goja.Undefined()
	}
	return result
}

// Text is Get for a string, and returns "" for any other value, whose conversion would run code.
func (r *Realm) Text(value goja.Value, key string) string {
	if text := r.Get(value, key); goja.IsString(text) {
		return text.String()
	}
	return ""
}

// Keys returns the own enumerable keys of an object.
func (r *Realm) Keys(value goja.Value) (keys []string) {
	if object := r.Object(value); object != nil && !r.Try(func() { keys = object.Keys() }) {
		return []string{r.UnknownText("a proxy that throws")}
	}
	return keys
}

// maxItems bounds what is read of an array, whose length may be huge while it is empty.
const maxItems = 100_000

// Items returns the elements of an array, and false for any other value.
func (r *Realm) Items(value goja.Value) ([]goja.Value, bool) {
	if !IsArray(value) {
		return nil, false
	}
	array, stated := r.Object(value), r.Get(value, "length")
	if !goja.IsNumber(stated) { // a proxy may say anything
		return []goja.Value{r.Unknown("an array that cannot be read")}, true
	}
	length := max(stated.ToInteger(), 0)
	items := make([]goja.Value, 0, min(length, maxItems))
	complete := r.Try(func() {
		for i := range min(length, maxItems) {
			item := array.GetIdx(i)
			if item == nil {
				item = goja.Undefined()
			}
			items = append(items, item)
		}
	})
	if !complete || length > maxItems {
		items = append(items, r.Unknown("an array that cannot be read"))
	}
	return items, true
}

// Set defines an ordinary property. No setter that linted code has put on a prototype sees it.
func (r *Realm) Set(object *goja.Object, key string, value any) {
	// This fails only on an object that the linted code has frozen.
	_ = object.DefineDataProperty(key, r.VM.ToValue(value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// SetHidden is Set for a property that is not enumerable.
func (r *Realm) SetHidden(object *goja.Object, key string, value any) {
	_ = object.DefineDataProperty(key, r.VM.ToValue(value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// SetLazy defines a property whose value is made when it is first read.
func (r *Realm) SetLazy(object *goja.Object, key string, build func() goja.Value) {
	var value goja.Value
	get := func(goja.FunctionCall) goja.Value {
		if value == nil {
			value = build()
		}
		return value
	}
	set := func(call goja.FunctionCall) goja.Value {
		value = call.Argument(0)
		return goja.Undefined()
	}
	_ = object.DefineAccessorProperty(key, r.VM.ToValue(get), r.VM.ToValue(set), goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// SetGlobal assigns a global variable.
func (r *Realm) SetGlobal(name string, value any) { r.Must(nil, r.VM.Set(name, value)) }

// NewObject returns an object with the given properties, in the order of their names.
func (r *Realm) NewObject(members Members) *goja.Object {
	object := r.VM.NewObject()
	members.addTo(r, object)
	return object
}

// Returning makes a function that ignores its arguments.
func (r *Realm) Returning(value any) Native {
	return func(goja.FunctionCall) goja.Value { return r.VM.ToValue(value) }
}

// Nothing is a function that does nothing.
func Nothing(goja.FunctionCall) goja.Value { return goja.Undefined() }

// Identity is a function that returns its first argument.
func Identity(call goja.FunctionCall) goja.Value { return call.Argument(0) }

// IsNullish reports whether a value is missing, undefined or null.
func IsNullish(value goja.Value) bool {
	return value == nil || goja.IsUndefined(value) || goja.IsNull(value)
}

// IsFunction reports whether a value can be called. An unknown value can.
func IsFunction(value goja.Value) bool {
	_, ok := goja.AssertFunction(value)
	return ok
}
