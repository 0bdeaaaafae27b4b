package zod

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// A namespace is z. It makes each member when that is first read.
type namespace struct {
	*model
	library schema.Library
	made    map[string]goja.Value
}

func (m *model) namespace(library schema.Library) *goja.Object {
	if m.namespaces[library] == nil {
		m.namespaces[library] = m.vm.NewDynamicObject(&namespace{m, library, map[string]goja.Value{}})
	}
	return m.namespaces[library]
}

func (z *namespace) Get(name string) goja.Value {
	if z.made[name] == nil {
		z.made[name] = z.make(name)
	}
	return z.made[name]
}

func (z *namespace) Set(name string, value goja.Value) bool {
	z.made[name] = value
	return true
}

func (z *namespace) Has(name string) bool { return z.Get(name) != nil }

func (z *namespace) Delete(string) bool { return false }

func (z *namespace) Keys() []string {
	names := functions.in(z.library) + " coerce NEVER ZodError ZodIssueCode ZodType"
	if z.library.IsZod4() {
		names += " iso globalRegistry " + stringFormats + " " + numberFormats
	}
	return strings.Fields(names)
}

func listed(names, name string) bool { return slices.Contains(strings.Fields(names), name) }

// make returns nil for a name that the library lacks.
func (z *namespace) make(name string) goja.Value {
	switch name {
	case "z", "default":
		return z.namespace(z.library)
	case "NEVER":
		return z.record("status", "aborted")
	case "coerce":
		return z.group("string number boolean bigint date", func(name string) builder {
			return func(c *call) *schema.Node {
				n := z.builders[name](c)
				n.Coerce = true
				return n
			}
		})
	case "ZodIssueCode":
		return z.constants(strings.Fields(issueCodes))
	case "ZodFirstPartyTypeKind":
		var names []string
		for _, layout := range &layouts {
			names = append(names, layout.className(schema.Zod3))
		}
		return z.constants(names)
	case "Schema", "ZodSchema":
		name = "ZodType"
	}
	class := strings.Replace(strings.TrimPrefix(name, "$"), "ZodMini", "Zod", 1)
	switch {
	case listed(functions.in(z.library), name):
		return z.function(z.operation(z.library, name, false))
	case class == "ZodError" || findLayout(func(l layout) bool { return l.className(z.library) == class }).className(z.library) == class:
		return z.class(z.library, class)
	case z.library.IsZod4():
		return z.make4(name)
	case listed(unmodelled3, name) || strings.HasPrefix(name, "Zod"):
		return z.realm.Unknown("zod." + name)
	default:
		z.realm.NoteMiss(name, func() *sandbox.Absence { return z.absentFunction(name) })
		return nil
	}
}

// onlyMethods are methods of types for which Zod 4's functions have other names, such as minLength and gte.
const onlyMethods = "min max nonempty"

func (z *namespace) make4(name string) goja.Value {
	switch {
	case name == "core":
		return z.namespace(z.library)
	case name == "globalRegistry":
		return z.globalRegistry()
	case name == "iso":
		return z.group(isoFormats, formatType)
	case name == "describe" || name == "meta":
		return z.native(func(c *call) goja.Value {
			if name == "describe" {
				return z.checkObject(addition{meta: c.description(c.arg(0))})
			}
			return z.checkObject(addition{meta: z.snapshot(c.arg(0))})
		})
	case listed(stringFormats+" "+numberFormats, name):
		return z.native(func(c *call) goja.Value { return z.object(formatType(name)(c)) })
	case listed(checkFunctions, name):
		return z.native(func(c *call) goja.Value { return z.checkObject(addition{checks: []schema.Check{z.checkers[name](c)}}) })
	case name == "then" || name == "toJSON" || strings.HasPrefix(name, "_") || present(z.get(z.vm.NewObject(), name)):
		return nil // what any object is asked for
	}
	help := ""
	if meant := suggest.Certain(name, strings.Fields(functions.in(z.library))); meant != "" {
		help = fmt.Sprintf("did you mean %q?", meant)
	} else if singular := strings.TrimSuffix(name, "s"); listed(functions.in(z.library), singular) { // too short for a certain typo
		help = fmt.Sprintf("did you mean %q?", singular)
	} else if listed(onlyMethods, name) {
		help = "call it on a type, as in z.string()." + name + "()"
	}
	if help == "" || z.mayBeExtended() {
		return z.realm.Unknown("zod." + name)
	}
	z.realm.NoteMiss(name, func() *sandbox.Absence { return &sandbox.Absence{Holder: "Zod", Help: help} })
	return nil
}

func (z *namespace) native(act action) goja.Value {
	return z.function(func(args goja.FunctionCall) goja.Value {
		return act(&call{model: z.model, library: z.library, args: args.Arguments})
	})
}

func (z *namespace) group(names string, build func(name string) builder) goja.Value {
	group := z.vm.NewObject()
	for name := range strings.FieldsSeq(names) {
		z.realm.Set(group, name, z.native(func(c *call) goja.Value { return z.object(build(name)(c)) }))
	}
	return group
}

func (z *namespace) constants(names []string) goja.Value {
	constants := z.vm.NewObject()
	for _, name := range names {
		z.realm.Set(constants, name, name)
	}
	return constants
}
