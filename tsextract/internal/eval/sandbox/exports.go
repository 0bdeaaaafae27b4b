package sandbox

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// installExports defines the function by which the script hands over what the entry exports. It cannot
// be replaced and works once, so linted code cannot show the lint other exports than the host gets.
func (r *Realm) installExports() {
	describe, _ := goja.AssertFunction(r.Get(r.VM.Get("Object"), "getOwnPropertyDescriptor"))
	keep := r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		if r.exports != nil {
			r.Throw("", "the exports have been handed over already")
		}
		r.exports = call.Argument(0)
		// Only a CommonJS module's "default" is a plain value, and there the module is what a host gets.
		property := r.Must(describe(goja.Undefined(), r.exports, r.VM.ToValue("default")))
		if slices.Contains(r.Keys(property), "value") && !IsNullish(r.Get(property, "value")) {
			r.exports = r.Get(property, "value")
		}
		return goja.Undefined()
	})
	r.Must(nil, r.VM.GlobalObject().DefineDataProperty(bundle.Exports, keep, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
}
