package flow

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/zod"
)

// A cell is a variable or a property that outlives a call. What handlers store in it is added to what
// loading left there, and never replaces it. Object is nil for a variable.
type cell struct {
	object *goja.Object
	name   string
}

// elementsName is the cell for what is added to a live collection. A key may follow it.
const elementsName = "[]"

// share stores into a cell.
func (in *interpreter) share(c cell, v value) {
	in.signals++
	if failed := in.state.checks.blamed(flaw{kind: behavior.Recorded}); failed != nil {
		in.recorded[c] = failed
		in.cellUses++
	}
	in.keep(c, v)
	in.publish(c, v)
}

// keep remembers an argument in a cell, for this root alone: the next reader may be another tool.
func (in *interpreter) keep(c cell, v value) {
	if c.name != elementsName {
		delete(in.kept, c)
	}
	if in.argumentsIn(v) != nil {
		// Records are not copied, so that the code can still clean one through another name for it.
		in.kept[c] = join(in.kept[c], in.detach(v.assuming(in.state.checks), math.MaxInt, nil))
		in.cellUses++
	}
}

// publish lets every root see a value, without the arguments in it.
func (in *interpreter) publish(c cell, v value) {
	if !in.isLoading() && len(in.shared[c]) < maxTexts {
		in.shared[c] = join(in.shared[c], in.detach(v, 0, func(a *atom) value {
			if a.kind == textKind {
				return outline(a)
			}
			return value{a.with(func(a *atom) { a.given = nil })}
		}))
	}
}

// lookAt notes that the code reads a cell, which may tell it that a guard has failed.
func (in *interpreter) lookAt(c cell) {
	if failed := in.recorded[c]; failed != nil {
		in.learn(failed)
		in.cellUses++
	}
}

// current returns what a cell may hold, given what loading left there.
func (in *interpreter) current(c cell, loaded value) value {
	in.lookAt(c)
	if kept := in.kept[c]; kept != nil {
		in.cellUses++
		return kept
	}
	return join(loaded, in.shared[c])
}

// loadOuter reads a variable that no analysed function declares.
func (in *interpreter) loadOuter(closure *goja.Object, name string) value {
	found, ok := in.snapshots[cell{closure, name}]
	if !ok {
		found = in.readOuter(closure, name)
		in.snapshots[cell{closure, name}] = found
	}
	return in.current(cell{name: name}, found)
}

func (in *interpreter) readOuter(closure *goja.Object, name string) value {
	if in.realm.Program.IsTopLevel(name) {
		return in.liftStored(in.realm.Variable(name))
	}
	captured, ok := in.captured(closure)[name]
	switch {
	case ok && goja.IsString(captured) && !in.index().reassigned[name]:
		return in.lift(captured) // what a factory was given tells its tools apart
	case ok:
		return in.liftStored(captured)
	case name == "undefined":
		return undefined
	case name == thisName:
		return stale
	default:
		return opaque(cmp.Or(canonical(name), name))
	}
}

func (in *interpreter) captured(closure *goja.Object) map[string]goja.Value {
	if _, ok := in.captures[closure]; !ok && closure != nil {
		in.captures[closure] = in.realm.Captured(closure)
	}
	return in.captures[closure]
}

// liftStored is lift for what a variable or a property held after loading, with the environment unset.
func (in *interpreter) liftStored(stored goja.Value) value {
	if sandbox.IsNullish(stored) {
		return stale
	}
	lifted := in.lift(stored)
	if in.realm.Object(stored) != nil {
		return lifted
	}
	return value{lifted[0].with(func(a *atom) {
		if a.kind == booleanKind && a.truth == truthy {
			a.number = 1
		}
		if a.setting = true; a.kind != textKind || len(a.parts) == 0 {
			a.truth = maybe
		}
	})}
}

// wasTrue reports whether a setting is a boolean that loading left true.
func (a *atom) wasTrue() bool { return a.kind == booleanKind && a.number == 1 }

// lift turns a value of the sandbox into an abstract one.
func (in *interpreter) lift(v goja.Value) value {
	object := in.realm.Object(v)
	switch {
	case object != nil:
		if in.lifted[object] == nil {
			in.lifted[object] = unknown // in case it leads back to itself
			in.lifted[object] = in.liftObject(object)
		}
		return in.lifted[object]
	case sandbox.IsNullish(v):
		return undefined
	case goja.IsString(v):
		return in.liftText(v.String())
	case goja.IsNumber(v) && !goja.IsNaN(v):
		return number(v.ToFloat())
	}
	if truth, ok := v.Export().(bool); ok {
		return boolean(truth)
	}
	return unknown
}

func (in *interpreter) liftText(s string) value {
	var parts []part
	for {
		before, mark, after := in.realm.CutUnknown(s)
		if mark == nil {
			return text(append(parts, part{constant: s})...)
		}
		if len(parts) == 0 && before == "/" {
			before = "" // stand-ins make an unknown folder absolute this way
		}
		parts = append(parts, part{constant: before})
		parts, s = append(parts, in.asText(in.liftUnknown(mark))[0].parts...), after
	}
}

func (in *interpreter) liftUnknown(u *sandbox.Unknown) value {
	reached := in.reach(canonical(u.Path))
	for call := u; call != nil && reached.made == nil; call = call.Parent {
		for _, made := range call.Arguments {
			reached.made = append(reached.made, in.lift(made))
		}
	}
	if reached.path == storagePath+"()" {
		return in.storagePath(reached.made)
	}
	return value{{api: reached, setting: true}}
}

// reach names something that loading saw. The only context that exists by then is that of onLoad.
func (in *interpreter) reach(path behavior.Path) *api {
	if behavior.Holds(behavior.Context, path) {
		return &api{path: path, receiver: string(host.LoadContext)}
	}
	return &api{path: path}
}

func (in *interpreter) liftObject(object *goja.Object) value {
	realm := in.realm
	if u := realm.AsUnknown(object); u != nil {
		return in.liftUnknown(u)
	}
	if path, ok := realm.APIPath(object); ok {
		return value{{api: in.reach(canonical(path)), truth: truthy}}
	}
	if binding, ok := realm.Bound(object); ok {
		var arguments []value
		for _, bound := range binding.Arguments {
			arguments = append(arguments, in.lift(bound))
		}
		return bind(in.lift(binding.Target), in.lift(binding.This), arguments)
	}
	if own := realm.FunctionOf(object); own != nil {
		return value{{kind: functionKind, truth: truthy, at: own.Node, function: &function{node: own.Node, scope: &scope{live: object}, live: object}}}
	}
	if object.ClassName() == "RegExp" {
		return in.regExp(realm.Get(object, "source").String(), realm.Get(object, "flags").String())
	}
	if in.isInstance(object, "URL") {
		return asURL(in.lift(realm.Get(object, "href")))
	}
	return value{{kind: liveKind, truth: truthy, live: object, at: realm.Literal(object)}}
}

// isInstance goes by the constructor's name, so that no stand-in has to be built for the comparison.
func (in *interpreter) isInstance(object *goja.Object, class string) bool {
	return in.realm.Literal(object) == nil && in.className(object) == class
}

func (in *interpreter) className(object *goja.Object) string {
	if name := in.realm.Get(in.realm.Get(object, "constructor"), "name"); goja.IsString(name) {
		return name.String()
	}
	return ""
}

func (in *interpreter) liveMember(object *goja.Object, name string) value {
	if name == "length" || name == "size" {
		in.lookAt(cell{object, elementsName})
	}
	c := cell{object, "." + name}
	found, ok := in.snapshots[c]
	if !ok {
		var stored goja.Value
		in.realm.Try(func() { stored = object.Get(name) })
		if found = in.liftStored(stored); stored == nil && in.realm.Literal(object) != nil && !in.index().reassigned["."+name] {
			found = join(undefined, in.shared[cell{object, elementsName}])
		}
		if name == "_zod" && zod.IsType(in.realm, object) {
			in.zodTypes[in.realm.Object(stored)] = object
		}
		in.snapshots[c] = found
	}
	return in.current(c, found)
}

func (in *interpreter) liveProperties(object *goja.Object) *record {
	r := &record{}
	for _, key := range in.realm.Keys(object) {
		in.steps++
		if in.realm.HasUnknownText(key) {
			r.spread = unknown
			continue
		}
		origin := in.realm.OriginOf(object, key, in.realm.Get(object, key))
		r.fields = append(r.fields, field{name: key, key: origin.Key, value: in.liveMember(object, key)})
	}
	r.rest = in.shared[cell{object, elementsName}]
	return r
}

// liveCollection returns the content of an array, a Map or a Set, and nil for any other object.
func (in *interpreter) liveCollection(object *goja.Object) *record {
	r, ok := in.collections[object]
	if !ok {
		r = in.readCollection(object)
		in.collections[object] = r
	}
	elements := cell{object, elementsName}
	if added := in.current(elements, nil); r != nil && added != nil {
		grown := *r
		grown.rest = join(join(r.rest, in.shared[elements]), added)
		return &grown
	}
	return r
}

func (in *interpreter) readCollection(object *goja.Object) *record {
	r := &record{isList: true}
	items, isArray := in.realm.Items(object)
	if !isArray {
		if r.class = in.className(object); r.class != "Map" && r.class != "Set" {
			return nil
		}
		in.realm.Try(func() {
			in.realm.VM.ForOf(object, func(item goja.Value) bool {
				items = append(items, item)
				return len(items) < maxLiveItems
			})
		})
	}
	for i, item := range items {
		if r.class == "Map" {
			r.isList = false
			r.fields = append(r.fields, field{name: in.realm.Get(item, "0").String(), value: in.lift(in.realm.Get(item, "1"))})
			continue
		}
		lifted := in.lift(item)
		if origin := in.realm.OriginOf(object, strconv.Itoa(i), item); isArray && origin.Value != nil {
			lifted = lifted.placed(origin.Value)
		}
		r.items = append(r.items, lifted)
	}
	if len(items) == 0 { // it is filled later, or from a setting
		r.isList, r.rest = r.class != "Map", stale
	}
	return r
}

// maxLiveItems ends the reading of a collection whose iterator does not.
const maxLiveItems = 100_000

// isLoader reports whether a top-level function is the one that esbuild makes to load a module.
func (in *interpreter) isLoader(name string) bool {
	return (strings.HasPrefix(name, "init_") || strings.HasPrefix(name, "require_")) && in.index().loaders[name]
}

// runLoader loads a module that only a handler imports. That is start-up code, so it may run.
func (in *interpreter) runLoader(name string) value {
	failure := in.realm.Failure
	loaded := in.realm.Call(in.realm.VM.Get(name), goja.Undefined())
	in.realm.Failure = failure
	if loaded == nil {
		return unknown
	}
	return in.lift(loaded)
}
