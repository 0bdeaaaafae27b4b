package zod

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

func present(value goja.Value) bool { return !sandbox.IsNullish(value) }

func (m *model) get(value goja.Value, key string) goja.Value { return m.realm.Get(value, key) }

// items returns the elements of an array. An unknown value stands for its own elements.
func (m *model) items(array goja.Value) []goja.Value {
	if m.realm.IsUnknown(array) {
		return []goja.Value{array}
	}
	items, _ := m.realm.Items(array)
	return items
}

func (m *model) array(values []goja.Value) goja.Value {
	items := make([]any, len(values))
	for i, value := range values {
		items[i] = value
	}
	return m.vm.NewArray(items...)
}

// record makes an object of alternating keys and values.
func (m *model) record(pairs ...any) *goja.Object {
	object := m.vm.NewObject()
	for i := 0; i < len(pairs); i += 2 {
		m.realm.Set(object, pairs[i].(string), pairs[i+1])
	}
	return object
}

func (m *model) function(native sandbox.Native) goja.Value { return m.vm.ToValue(native) }

// accessor defines a computed property, which an assignment replaces on that one object.
func (m *model) accessor(object *goja.Object, key string, compute func(this goja.Value) any) {
	getter := m.function(func(call goja.FunctionCall) goja.Value { return m.vm.ToValue(compute(call.This)) })
	setter := m.function(func(call goja.FunctionCall) goja.Value {
		m.realm.Set(call.This.ToObject(m.vm), key, call.Argument(0))
		return goja.Undefined()
	})
	_ = object.DefineAccessorProperty(key, getter, setter, goja.FLAG_TRUE, goja.FLAG_TRUE) // the object is ours, and new
}

// invoke, send and construct let what is thrown pass on to the linted code.
func (m *model) invoke(function goja.Value, args ...goja.Value) goja.Value {
	return m.apply(function, goja.Undefined(), args)
}

func (m *model) send(receiver goja.Value, method string, args ...goja.Value) goja.Value {
	return m.apply(receiver.ToObject(m.vm).Get(method), receiver, args)
}

func (m *model) apply(function, this goja.Value, args []goja.Value) goja.Value {
	callable, ok := goja.AssertFunction(function)
	if !ok {
		panic(m.vm.NewTypeError("Zod was given something that is not a function"))
	}
	result := m.realm.Must(callable(this, args...))
	if sandbox.AsPromise(result) != nil { // an async refinement, which the SDK waits for
		m.realm.Doubt()
	}
	return result
}

func (m *model) construct(class string, args ...goja.Value) *goja.Object {
	return m.realm.Object(m.realm.Must(m.vm.New(m.vm.Get(class), args...)))
}

// snapshot also knows the values that JSON holds in another form.
func (m *model) snapshot(value goja.Value) *jsontree.Value {
	switch {
	case value == nil:
		return nil
	case goja.IsBigInt(value):
		return m.bound(value)
	case typeOf(value) == "date":
		return m.realm.Snapshot(m.send(value, "toJSON"))
	default:
		return m.realm.Snapshot(value)
	}
}

func (m *model) toJS(value *jsontree.Value) goja.Value {
	switch value.Type() {
	case jsontree.Absent:
		return goja.Undefined()
	case jsontree.Null:
		return goja.Null()
	case jsontree.Bool:
		return m.vm.ToValue(value.Bool)
	case jsontree.Number:
		return m.vm.ToValue(value.Number)
	case jsontree.String:
		return m.vm.ToValue(value.Text)
	case jsontree.Function:
		return m.function(sandbox.Nothing)
	case jsontree.Array:
		items := make([]goja.Value, len(value.Items))
		for i, item := range value.Items {
			items[i] = m.toJS(item)
		}
		return m.array(items)
	case jsontree.Object:
		object := m.vm.NewObject()
		for _, member := range value.Members {
			key := member.Key
			if key == jsontree.UnknownKey {
				key = m.realm.UnknownText("a key")
			}
			m.realm.Set(object, key, m.toJS(member.Value))
		}
		m.converted[object] = value
		return object
	default:
		return m.realm.Unknown("a part of a schema")
	}
}

// restoreSpans gives a snapshot the spans of the objects in it that toJS made.
func (m *model) restoreSpans(snapshot *jsontree.Value, value goja.Value) {
	if len(m.converted) == 0 || snapshot == nil {
		return
	}
	for i, item := range m.items(value)[:min(len(snapshot.Items), len(m.items(value)))] {
		m.restoreSpans(snapshot.Items[i], item)
	}
	origin := m.converted[m.realm.Object(value)]
	written := map[string]jsontree.Member{}
	for _, member := range origin.Entries() {
		written[member.Key] = member
	}
	if origin != nil {
		snapshot.Span = origin.Span
	}
	for i, member := range snapshot.Members {
		if original, ok := written[member.Key]; ok {
			snapshot.Members[i].KeySpan, member.Value.Span = original.KeySpan, original.Value.Where()
		}
		m.restoreSpans(member.Value, m.get(value, member.Key))
	}
}
