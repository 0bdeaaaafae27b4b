package browser

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// Instance returns what "this" is in the methods of an object. For the options of a Vue component that
// is one object with its methods and data; props and all else are unknown.
func Instance(realm *sandbox.Realm, options goja.Value) goja.Value {
	f, data, methods := frameworks{realm}, realm.Get(options, "data"), realm.Get(options, "methods")
	if !sandbox.IsFunction(realm.Get(options, "mounted")) && !sandbox.IsFunction(realm.Get(options, "created")) {
		return options
	}
	members := sandbox.Members{}
	for _, holder := range []goja.Value{options, methods} {
		for _, name := range f.Keys(holder) {
			members[name] = f.Get(holder, name)
		}
	}
	if sandbox.IsFunction(data) {
		state := f.Call(data, f.Unknown("this"), f.Unknown("this"))
		for _, name := range f.Keys(state) {
			members[name] = f.state(goja.FunctionCall{Arguments: []goja.Value{f.Get(state, name)}})
		}
	}
	return f.StandIn("this", members)
}
