package node

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	builtin "github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// DoubtLacking makes it a doubt to use what Node has built in and the sandbox lacks, such as Object.groupBy, or
// only roughly imitates.
func DoubtLacking(r *sandbox.Realm) {
	doubt := r.VM.ToValue(r.Doubt)
	for _, holder := range builtin.Globals() {
		// Most of a holder's members are never named, and making some holders is slow.
		named := slices.DeleteFunc(holder.Members(), func(name string) bool { return !r.Program.Reads(name) })
		r.Try(func() {
			for _, name := range named {
				if object := objectOf(r, holder); object != nil && (!has(r, object, name) || isRough(name)) {
					_ = object.DefineAccessorProperty(name, doubt, doubt, goja.FLAG_TRUE, goja.FLAG_FALSE) // unless the code has frozen it
				}
			}
		})
	}
}

// isRough tells a method that heeds a locale, and Go's logarithm, by which that of 1e15 is not 15.
func isRough(name string) bool {
	return strings.Contains(strings.ToLower(name), "locale") || name == "log10"
}

// objectOf returns where the members of a holder are kept, or nil.
func objectOf(r *sandbox.Realm, holder builtin.Holder) *goja.Object {
	class, isInstance := strings.CutSuffix(string(holder), "()")
	switch {
	case class == "Iterator":
		list := r.VM.NewArray()
		return r.Object(r.Call(list.Get("values"), list)).Prototype().Prototype()
	case isInstance: // EventEmitter is no global, and gives nil
		return r.Object(r.Get(r.VM.Get(class), "prototype"))
	default:
		return r.Object(r.VM.Get(class))
	}
}

// has counts a getter that throws, as those of a prototype do when there is no instance.
func has(r *sandbox.Realm, object *goja.Object, name string) (isThere bool) {
	return r.VM.Try(func() { isThere = object.Get(name) != nil }) != nil || isThere
}
