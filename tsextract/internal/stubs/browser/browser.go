// Package browser stands in for a page's globals and for the UI frameworks, as far as values pass
// through them on their way into a tool. The DOM itself is unknown.
package browser

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// Packages are those that Install stands in for.
var Packages = []string{"react", "preact", "vue"}

// Install makes a realm look like a page. Every global that it lacks is an unknown value, since another
// script may define it, except for those in unset.
func Install(realm *sandbox.Realm, modelContext goja.Value, unset map[string]bool) {
	global := realm.VM.GlobalObject()
	realm.Set(global, "window", global)
	realm.Set(global, "self", global)
	for _, name := range []string{"document", "navigator"} {
		realm.Set(global, name, realm.StandIn(name, sandbox.Members{"modelContext": modelContext}))
	}
	// Neither is the same on two visits, so neither may pass for a constant.
	for object, method := range map[string]string{"Date": "now", "Math": "random"} {
		realm.SetHidden(realm.Object(realm.VM.Get(object)), method, realm.Unknown(object+"."+method))
	}
	for _, name := range []string{"URL", "URLSearchParams"} {
		realm.SetLazy(global, name, func() goja.Value { return passingUnknowns(realm, name) })
	}
	installFrameworks(realm)

	inherited, others := global.Prototype(), map[string]goja.Value{}
	fallback := realm.VM.NewProxy(inherited, &goja.ProxyTrapConfig{
		Has: func(_ *goja.Object, key string) bool { return !unset[key] },
		Get: func(_ *goja.Object, key string, _ goja.Value) goja.Value {
			if value := inherited.Get(key); value != nil || unset[key] {
				return value
			}
			if others[key] == nil {
				others[key] = realm.Unknown(key)
			}
			return others[key]
		},
	})
	realm.Must(nil, global.SetPrototype(realm.Object(realm.VM.ToValue(fallback))))
}

// passingUnknowns returns a class of Node's that gives an unknown value for the page's own address.
func passingUnknowns(realm *sandbox.Realm, name string) goja.Value {
	class := realm.Object(realm.Get(realm.Require("node:url"), name))
	return realm.VM.ToValue(realm.VM.NewProxy(class, &goja.ProxyTrapConfig{
		Construct: func(_ *goja.Object, arguments []goja.Value, _ *goja.Object) *goja.Object {
			if slices.ContainsFunc(arguments, func(argument goja.Value) bool { return realm.HasUnknownText(argument.String()) }) {
				return realm.Object(realm.Must(realm.VM.New(realm.Unknown(name), arguments...)))
			}
			return realm.Object(realm.Must(realm.VM.New(class, arguments...)))
		},
	}))
}

// Unset returns the globals that start out undefined: those by which scripts detect a module system,
// and those that the code itself assigns, such as a flag against running twice.
func Unset(parsed *program.Program) map[string]bool {
	names := map[string]bool{"then": true, "define": true, "module": true, "exports": true}
	syntax.Inspect(parsed.Tree, func(node ast.Node) bool {
		if assignment, ok := node.(*ast.AssignExpression); ok {
			if target, ok := assignment.Left.(*ast.DotExpression); ok {
				switch syntax.LastName(target.Left) {
				case "window", "self", "globalThis":
					names[syntax.LastName(target)] = true
				}
			}
		}
		return true
	})
	delete(names, "location")
	return names
}
