package browser

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// frameworks leaves effects and lifecycle hooks unknown: like any callback, theirs run only if they
// lead to a tool.
type frameworks struct{ *sandbox.Realm }

func installFrameworks(realm *sandbox.Realm) {
	f := frameworks{realm}
	realm.Provide(func(specifier string) goja.Value {
		switch specifier {
		case "react", "preact/hooks", "preact/compat":
			return realm.StandIn(specifier, f.react())
		case "vue":
			return realm.StandIn(specifier, f.vue())
		}
		return nil
	})
	// Svelte's runes, and what Nuxt imports by itself. A function of the app's own may take their place.
	global := realm.VM.GlobalObject()
	derived := realm.Object(realm.VM.ToValue(sandbox.Identity))
	realm.Set(derived, "by", f.compute)
	state := realm.Object(realm.VM.ToValue(f.state))
	realm.Set(state, "raw", f.state)
	realm.Set(global, "$derived", derived)
	realm.Set(global, "$state", state)
	realm.Set(global, "ref", f.holder("value"))
	realm.Set(global, "computed", f.computed)
}

func (f frameworks) react() sandbox.Members {
	return sandbox.Members{
		"useMemo": f.compute, "useCallback": sandbox.Identity, "memo": sandbox.Identity, "forwardRef": sandbox.Identity,
		"useRef": f.holder("current"), "createContext": f.createContext, "useContext": f.useContext, "use": f.useContext,
		"useState": func(call goja.FunctionCall) goja.Value {
			if sandbox.IsFunction(call.Argument(0)) {
				call.Arguments = []goja.Value{f.compute(call)}
			}
			return f.VM.NewArray(f.state(call), f.Unknown("a state setter"))
		},
		"useReducer": func(goja.FunctionCall) goja.Value {
			return f.VM.NewArray(f.Unknown("state"), f.Unknown("a state setter"))
		},
	}
}

// providedKey is where a React context keeps the value that was last provided.
const providedKey = "<provided>"

func (f frameworks) createContext(goja.FunctionCall) goja.Value {
	context := f.VM.NewObject()
	f.Set(context, "Provider", context)
	f.SetHidden(context, providedKey, f.Unknown("a context"))
	return context
}

func (f frameworks) useContext(call goja.FunctionCall) goja.Value {
	if value := f.Get(call.Argument(0), providedKey); !sandbox.IsNullish(value) {
		return value
	}
	return f.Unknown("a context")
}

// Provide takes note of a JSX element if it provides a React context.
func Provide(realm *sandbox.Realm, component, props goja.Value) {
	if context := realm.Object(component); context != nil && !realm.IsUnknown(context) && !goja.IsUndefined(realm.Get(context, providedKey)) {
		realm.SetHidden(context, providedKey, realm.Get(props, "value"))
	}
}

func (f frameworks) vue() sandbox.Members {
	members := sandbox.Members{"ref": f.holder("value"), "shallowRef": f.holder("value"), "computed": f.computed}
	for _, name := range []string{"reactive", "shallowReactive", "readonly", "markRaw", "toRaw", "defineComponent"} {
		members[name] = sandbox.Identity
	}
	return members
}

// state takes an initial value at its word, unless it only holds the place of what is loaded later.
func (f frameworks) state(call goja.FunctionCall) goja.Value {
	initial := call.Argument(0)
	if items, isArray := f.Items(initial); sandbox.IsNullish(initial) || isArray && len(items) == 0 || initial.SameAs(f.VM.ToValue("")) {
		return f.Unknown("state")
	}
	return initial
}

// holder makes a function that returns state under a key.
func (f frameworks) holder(key string) sandbox.Native {
	return func(call goja.FunctionCall) goja.Value { return f.NewObject(sandbox.Members{key: f.state(call)}) }
}

func (f frameworks) compute(call goja.FunctionCall) goja.Value {
	if function, ok := goja.AssertFunction(call.Argument(0)); ok {
		return f.Must(function(goja.Undefined()))
	}
	return f.Unknown("a computed value")
}

func (f frameworks) computed(call goja.FunctionCall) goja.Value {
	reference, getter := f.VM.NewObject(), goja.FunctionCall{Arguments: []goja.Value{call.Argument(0)}}
	f.SetLazy(reference, "value", func() goja.Value { return f.compute(getter) })
	return reference
}
