package flow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

// A heap is what one run of the program has left, as abstract values. It is frozen: reading it runs
// none of the package's code, and what a handler changes is kept by its interpreter (cells.go).
type heap struct {
	*analysis
	*tree
	// modules holds the exports of those that are loaded on demand, by their loaders.
	modules   map[*symbols.Variable]goja.Value
	summaries map[uint64]*summary
	// cycles holds the summaries that are in a cycle, by the history of the root that came to have them.
	cycles map[uint64][]*summary
	// indifferent holds the functions that were tried with any arguments, and whether those did nothing there.
	indifferent map[trial]bool
	// stored holds what roots leave in each cell for later calls. It is written between the two rounds.
	stored map[cell]*record

	answers   cache[query, any]
	variables cache[capture, value]
	realm     *sandbox.Realm
	frozen    *sandbox.Frozen
	lifted    map[*goja.Object]value
}

// A query is one question about the heap.
type query struct {
	topic  string
	object *goja.Object
	name   string
}

// A capture is a variable, as one closure sees it.
type capture struct {
	variable *symbols.Variable
	closure  *goja.Object
}

// ask answers each query once.
func ask[T any](h *heap, q query, answer func() T) T {
	return h.answers.get(q, func() any { return answer() }).(T)
}

func (a *analysis) heapOf(realm *sandbox.Realm) *heap {
	if a.heaps[realm] == nil {
		h := &heap{analysis: a, tree: a.treeOf(realm.Program.Program), realm: realm, lifted: map[*goja.Object]value{}, indifferent: map[trial]bool{}}
		h.forgetStored()
		h.finishLoading()
		h.frozen, a.heaps[realm] = realm.Freeze(), h
	}
	return a.heaps[realm]
}

// finishLoading loads the modules that the package's own code imports on demand: await import("./pdf.js").
func (h *heap) finishLoading() {
	h.modules = map[*symbols.Variable]goja.Value{}
	failure := h.realm.Failure
	for _, v := range h.symbols.Variables() {
		if v.IsTopLevel() && h.isLoader(v) && slices.ContainsFunc(v.References, func(use symbols.Reference) bool { return h.program.IsOwn(use.Node) }) {
			h.modules[v] = h.realm.Call(h.realm.Variable(v.Name), goja.Undefined())
		}
	}
	h.realm.Failure = failure
}

// variable returns what loading left in a variable that no followed call declares. Closure is the
// function that has captured it, unless it is a top-level one.
func (h *heap) variable(v *symbols.Variable, closure *goja.Object) value {
	if v.Kind == symbols.Global || v.IsTopLevel() {
		closure = nil
	}
	return h.variables.get(capture{v, closure}, func() value {
		var held goja.Value
		var isKnown bool
		if v.IsTopLevel() {
			held, isKnown = h.realm.Variable(v.Name), true
		} else if closure != nil {
			held, isKnown = ask(h, query{topic: "captures", object: closure}, func() map[string]goja.Value { return h.realm.Captured(closure) })[v.Name]
		}
		switch {
		case v.Kind == symbols.Global && v.Name == "undefined":
			return undefined
		case v.Kind == symbols.Global:
			return opaque(cmp.Or(canonical(v.Name), v.Name))
		case h.secretSetting(v.Value()) != nil:
			return h.secretSetting(v.Value())
		case !isKnown:
			return stale
		// What a factory was given tells its tools apart: makeTool("status").
		case h.isWrittenOut(v.Value()) && !sandbox.IsNullish(held), v.IsConstant() && !v.IsTopLevel() && goja.IsString(held):
			return h.lift(held)
		default:
			return h.withVariable(v.Value(), held, h.liftSetting(held, v.IsConstant() && v.Init != nil))
		}
	})
}

// withVariable names the environment variable that a constant is read from. Loading saw it unset.
//
//	const file = process.env.NOTES_FILE;
//	const folder = process.env.NOTES_DIR ?? "/srv/notes";
//
// A default that is no path or URL is left alone: it is a mode, and tests of it go by the default.
func (h *heap) withVariable(init ast.Expression, held goja.Value, loaded value) value {
	if choice, ok := syntax.Unwrap(init).(*ast.BinaryExpression); ok && (choice.Operator == token.LOGICAL_OR || choice.Operator == token.COALESCE) {
		init = choice.Left
	}
	member, ok := syntax.Unwrap(init).(*ast.DotExpression)
	if !ok {
		return loaded
	}
	if env, ok := member.Left.(*ast.DotExpression); !ok || syntax.LastName(env) != "env" || !h.symbols.IsGlobal(env.Left, "process") {
		return loaded
	}
	configured := opaque("process.env." + syntax.LastName(member)).with(func(a *atom) { a.isSetting, a.byDefault = true, falsy })
	switch {
	case sandbox.IsNullish(held):
		return configured
	case goja.IsString(held) && strings.Contains(held.String(), "/"):
		return join(loaded, configured.with(func(a *atom) { a.truth, a.byDefault = truthy, truthy }))
	default:
		return loaded
	}
}

// liftSetting is lift for what loading has computed, with nothing configured.
func (h *heap) liftSetting(held goja.Value, isFinal bool) value {
	switch {
	case sandbox.IsNullish(held) && isFinal: // const root = process.env.ROOT
		return stale.with(func(a *atom) { a.byDefault = falsy })
	case sandbox.IsNullish(held):
		return stale
	case h.realm.Object(held) != nil:
		return h.lift(held)
	}
	return h.lift(held).with(func(a *atom) {
		a.isSetting, a.byDefault = true, a.truth
		if a.kind != textKind || len(a.parts) == 0 {
			a.truth = maybe
		}
	})
}

// A property is a member of an object on the heap.
type property struct {
	value, getter value
	// isAbsent says that the object is a literal without it, and that no code assigns one of its name.
	isAbsent bool
}

func (h *heap) property(object *goja.Object, name string) property {
	isAssigned := h.properties().assigned[name]
	return ask(h, query{topic: "property", object: object, name: name}, func() property {
		held, getter := h.frozen.Property(object, name)
		switch {
		case getter != nil:
			return property{getter: h.lift(getter)}
		case !isAssigned && h.secretSetting(initialiser(h.realm.Literal(object), name)) != nil:
			return property{value: h.secretSetting(initialiser(h.realm.Literal(object), name))}
		case held != nil && goja.IsString(held) && h.tellsToolsApart(object, name, held.String()):
			return property{value: h.lift(held)}
		case held == nil && !isAssigned && h.realm.Literal(object) != nil:
			return property{value: lacking, isAbsent: true}
		default:
			return property{value: h.liftSetting(held, held != nil && !isAssigned)}
		}
	})
}

// keys returns the own properties of an object, without their values. A key that is not known is left
// out, and spread into the record.
func (h *heap) keys(object *goja.Object) *record {
	return ask(h, query{topic: "keys", object: object}, func() *record {
		r := &record{}
		for _, key := range h.frozen.Keys(object) {
			if h.realm.HasUnknownText(key) {
				r.spread = unknown
			} else {
				r.fields = append(r.fields, field{name: key, key: h.frozen.Key(object, key)})
			}
		}
		return r
	})
}

// loadedCollection returns the content of an array, a Map or a Set, and nil for any other object.
func (h *heap) loadedCollection(object *goja.Object) *record {
	return ask(h, query{topic: "collection", object: object}, func() *record {
		class, keys, items := h.frozen.Entries(object)
		if class == "" {
			return nil
		}
		r := &record{isList: class != "Map"}
		if class != "Array" {
			r.class = class
		}
		for i, item := range items {
			switch {
			case r.isList:
				r.items = append(r.items, h.lift(item).placed(h.frozen.Element(object, strconv.Itoa(i))))
			case goja.IsString(keys[i]) || goja.IsNumber(keys[i]):
				r.fields = append(r.fields, field{name: keys[i].String(), value: h.lift(item)})
			default:
				r.rest = join(r.rest, h.lift(item))
			}
		}
		if len(items) == 0 { // it is filled later, or from a setting
			r.rest = stale
		}
		return r
	})
}

// weakEntry returns what loading put in a WeakMap for an object, as a compiler does with a private field.
func (h *heap) weakEntry(weakMap, key *goja.Object) value {
	return h.liftSetting(h.frozen.WeakEntry(weakMap, key), false)
}

// classOf returns the name of the constructor of an object that is no literal.
func (h *heap) classOf(object *goja.Object) string {
	return ask(h, query{topic: "class", object: object}, func() string { return h.className(object) })
}

func (h *heap) className(object *goja.Object) string {
	constructor, _ := h.frozen.Property(object, "constructor")
	if h.realm.Object(constructor) == nil || h.realm.Literal(object) != nil {
		return ""
	}
	if name, _ := h.frozen.Property(h.realm.Object(constructor), "name"); name != nil && goja.IsString(name) {
		return name.String()
	}
	return ""
}

// zodType returns the schema that an object is, or nil.
func (h *heap) zodType(object *goja.Object) *schema.Node {
	return ask(h, query{topic: "schema", object: object}, func() *schema.Node {
		hasOwn := func(name string) bool {
			held, getter := h.frozen.Property(object, name)
			return getter == nil && !sandbox.IsNullish(held)
		}
		if !hasOwn("_def") && !hasOwn("_zod") || !zod.IsType(h.realm, object) {
			return nil
		}
		return zod.Read(h.realm, object, source.Span{})
	})
}

// required returns a module that is not in the bundle.
func (h *heap) required(specifier string) value {
	return ask(h, query{topic: "module", name: specifier}, func() value {
		module := unknown
		h.realm.Try(func() { module = h.lift(h.realm.Require(specifier)) })
		return module
	})
}

// listeners returns those that loading has added for an event, and whether the object is an EventEmitter.
func (h *heap) listeners(emitter *goja.Object, event string) ([]value, bool) {
	found := ask(h, query{topic: "listeners", object: emitter, name: event}, func() []value {
		standIn := h.realm.Get(h.realm.Require("node:events"), "prototype")
		for _, name := range []string{"emit", "listeners"} {
			if method, _ := h.frozen.Property(emitter, name); method == nil || !method.SameAs(h.realm.Get(standIn, name)) {
				return nil
			}
		}
		items, _ := h.realm.Items(h.realm.Call(h.realm.Get(standIn, "listeners"), emitter, h.realm.VM.ToValue(event)))
		return h.liftAll(items)
	})
	return found, found != nil
}

func (h *heap) liftAll(values []goja.Value) []value {
	lifted := make([]value, len(values))
	for i, v := range values {
		lifted[i] = h.lift(v)
	}
	return lifted
}

// lift turns a value of the sandbox into an abstract one.
func (h *heap) lift(v goja.Value) value {
	object := h.realm.Object(v)
	switch {
	case object != nil:
		if h.lifted[object] == nil {
			h.lifted[object] = unknown // in case it leads back to itself
			h.lifted[object] = h.liftObject(object)
		}
		return h.lifted[object]
	case sandbox.IsNullish(v):
		return undefined
	case goja.IsString(v):
		return h.liftText(v.String())
	case goja.IsNumber(v) && !goja.IsNaN(v):
		return number(v.ToFloat())
	}
	if truth, ok := v.Export().(bool); ok {
		return boolean(truth)
	}
	return unknown
}

func (h *heap) liftText(s string) value {
	var parts []part
	for {
		before, mark, after := h.realm.CutUnknown(s)
		if mark == nil {
			return text(append(parts, part{constant: s})...)
		}
		if len(parts) == 0 && before == "/" {
			before = "" // stand-ins make an unknown folder absolute this way
		}
		inner := h.liftUnknown(mark)[0]
		if inner.kind == opaqueKind {
			inner = opaqueText(inner)[0]
		}
		parts, s = slices.Concat(parts, []part{{constant: before}}, inner.parts), after
	}
}

func (h *heap) liftUnknown(u *sandbox.Unknown) value {
	reached := loadedAPI(u.Path)
	for call := u; call != nil && len(reached.made) == 0; call = call.Parent {
		reached.made = h.liftAll(call.Arguments)
	}
	if reached.path == storagePath+"()" {
		return inStorage(argument(reached.made, 0))
	}
	return value{{identity: identity{isSetting: true}, api: reached}}
}

// loadedAPI names something that loading saw. The only context that exists by then is that of onLoad.
func loadedAPI(path behavior.Path) *api {
	reached := &api{path: canonical(path)}
	if behavior.Holds(behavior.Context, reached.path) {
		reached.receiver = string(host.LoadContext)
	}
	return reached
}

func (h *heap) liftObject(live *goja.Object) value {
	realm := h.realm
	if u := realm.AsUnknown(live); u != nil {
		return h.liftUnknown(u)
	}
	if path, ok := realm.APIPath(live); ok {
		return object(loadedAPI(path))
	}
	if zod.IsNamespace(realm, live) {
		return object(&api{path: "zod"})
	}
	if binding, ok := realm.Bound(live); ok {
		return bind(h.lift(binding.Target), h.lift(binding.This), h.liftAll(binding.Arguments))
	}
	if own := realm.FunctionOf(live); own != nil {
		return callable(&function{node: own.Node, scope: &scope{live: live}, live: live})
	}
	if promise := sandbox.AsPromise(live); promise != nil {
		if promise.State() == goja.PromiseStateFulfilled {
			return h.lift(promise.Result()).asPromise()
		}
		return unknown
	}
	read := func(name string) value {
		held, _ := h.frozen.Property(live, name)
		return h.lift(held)
	}
	switch {
	case live.ClassName() == "RegExp":
		return h.regExp(read("source").spelling(), read("flags").spelling())
	case h.className(live) == "URL":
		return asURL(read("href"))
	default:
		return value{{identity: identity{kind: liveKind, truth: truthy, live: live}, at: realm.Literal(live)}}
	}
}
