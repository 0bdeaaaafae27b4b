package node

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	builtin "github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// DoubtLacking makes it a doubt to use what Node has built in and the sandbox lacks, such as Object.groupBy, or
// only roughly imitates, as it does each method that heeds a locale.
func DoubtLacking(r *sandbox.Realm) {
	doubt := r.VM.ToValue(r.Doubt)
	for _, holder := range builtin.Globals() {
		r.Try(func() {
			object := objectOf(r, holder)
			for _, name := range holder.Members() {
				if object != nil && (!has(object, name) || strings.Contains(strings.ToLower(name), "locale")) {
					_ = object.DefineAccessorProperty(name, doubt, doubt, goja.FLAG_TRUE, goja.FLAG_FALSE) // unless the code has frozen it
				}
			}
		})
	}
}

// objectOf returns where the members of a holder are kept, or nil.
func objectOf(r *sandbox.Realm, holder builtin.Holder) *goja.Object {
	class, isInstance := strings.CutSuffix(string(holder), "()")
	switch {
	case class == "Iterator":
		list := r.VM.NewArray()
		return r.Object(r.Call(list.Get("values"), list)).Prototype().Prototype()
	case isInstance:
		return r.Object(r.Get(r.VM.Get(class), "prototype"))
	default:
		return r.Object(r.VM.Get(class))
	}
}

// has counts a getter that throws, as those of a prototype do when there is no instance.
func has(object *goja.Object, name string) bool {
	for ; object != nil; object = object.Prototype() {
		if slices.Contains(object.GetOwnPropertyNames(), name) {
			return true
		}
	}
	return false
}
