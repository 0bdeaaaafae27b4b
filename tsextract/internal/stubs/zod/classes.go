package zod

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

type classKey struct {
	library schema.Library
	name    string
}

func (m *model) prototype(library schema.Library, name string) *goja.Object {
	return m.realm.Object(m.class(library, name).Get("prototype"))
}

func (m *model) class(library schema.Library, name string) *goja.Object {
	if class := m.classes[classKey{library, name}]; class != nil {
		return class
	}
	class := m.realm.Object(m.vm.ToValue(func(call goja.ConstructorCall) *goja.Object { return m.instantiate(library, name, call) }))
	m.classes[classKey{library, name}] = class
	m.realm.SetHidden(class, "name", name)

	prototype := m.realm.Object(class.Get("prototype"))
	switch ancestors := lineage(library, name)[1:]; {
	case len(ancestors) > 0:
		_ = prototype.SetPrototype(m.prototype(library, ancestors[0])) // a new object is extensible
	case name == "ZodError":
		_ = prototype.SetPrototype(m.construct("Error").Prototype())
		m.realm.SetHidden(prototype, "name", name)
	default:
		m.realm.NoteMisses(prototype, m.absentMethod)
		for method := range strings.FieldsSeq(boundMethods) {
			m.accessor(prototype, method, func(this goja.Value) any {
				return m.function(func(args goja.FunctionCall) goja.Value {
					return m.operation(library, method, true)(goja.FunctionCall{This: this, Arguments: args.Arguments})
				})
			})
		}
	}
	for method := range strings.FieldsSeq(methods[name].in(library)) {
		m.realm.SetHidden(prototype, method, m.operation(library, method, true))
	}
	for key := range strings.FieldsSeq(members[name].in(library)) {
		m.accessor(prototype, key, func(this goja.Value) any {
			if n := m.nodes[m.realm.Object(this)]; n != nil {
				return m.properties[key](m, n)
			}
			return goja.Undefined()
		})
	}
	if kind := findLayout(func(l layout) bool { return l.className(library) == name }).kind; library == schema.Zod3 {
		m.realm.SetHidden(class, "create", m.operation(library, string(kind), false))
	}
	return class
}

// instantiate serves new ZodError(issues) and new ZodObject(def). A subclass is a type of its own.
func (m *model) instantiate(library schema.Library, name string, call goja.ConstructorCall) *goja.Object {
	if name == "ZodError" {
		return m.errorObject(library, call.Argument(0))
	}
	n := &schema.Node{Kind: schema.Undetermined, Library: library, Span: m.realm.CallSite(), Live: &live{object: call.This}}
	m.nodes[call.This] = n
	if call.This.Prototype() == m.prototype(library, name) {
		m.readDef(n, call.Argument(0))
	}
	return call.This
}

// operation returns the function of a name. A method gets its receiver as the first argument.
func (m *model) operation(library schema.Library, name string, method bool) func(goja.FunctionCall) goja.Value {
	return func(args goja.FunctionCall) goja.Value {
		// The arguments lie on goja's stack, and some builders read them later.
		c := &call{model: m, library: library, args: slices.Clone(args.Arguments), method: method}
		// Some names are both, such as date: z.date() makes a type, and z.string().date() adds a check.
		if method && name != "check" && m.checkers[name] != nil {
			return m.object(c.checked(m.node(args.This), name))
		}
		if method {
			c.args = append([]goja.Value{args.This}, args.Arguments...)
		}
		if build := m.builders[name]; build != nil {
			return m.object(build(c))
		}
		if act := m.actions[name]; act != nil {
			return act(c)
		}
		return m.realm.Unknown("zod." + name + "()")
	}
}
