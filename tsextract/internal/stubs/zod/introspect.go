package zod

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

// A property is something that code can read from a type.
type property func(*model, *schema.Node) any

func properties() map[string]property {
	inner := func(m *model, n *schema.Node) any { return m.object(open(n).Inner) }
	members := func(m *model, n *schema.Node) any { return m.objects(n.Members) }
	entries := func(m *model, n *schema.Node) any { return m.entries(n) }
	key := func(m *model, n *schema.Node) any { return m.object(n.Key) }
	bound := func(kind schema.CheckKind) property {
		return func(m *model, n *schema.Node) any {
			if value := schema.Tightest(n.Checks, kind); value != nil {
				return m.toJS(value)
			}
			return nil
		}
	}
	def := func(m *model, n *schema.Node) any { return m.cached(n, "def", m.def) }
	return map[string]property{
		"_def": def, "def": def,
		"_zod":      func(m *model, n *schema.Node) any { return m.cached(n, "_zod", m.internals) },
		"shape":     func(m *model, n *schema.Node) any { return m.cached(n, "shape", m.shape) },
		"~standard": func(m *model, n *schema.Node) any { return m.standard(n) },
		"type":      func(_ *model, n *schema.Node) any { return layoutOf(n).type4 },
		"element":   inner, "schema": inner, "in": inner, "valueType": inner, "valueSchema": inner,
		"keyType": key, "keySchema": key, "items": members, "enum": entries, "Enum": entries, "Values": entries,
		"minLength": bound(schema.Min), "minValue": bound(schema.Min), "maxLength": bound(schema.Max), "maxValue": bound(schema.Max),
		"out":           func(m *model, n *schema.Node) any { return m.object(n.Out) },
		"description":   func(m *model, n *schema.Node) any { return m.toJS(n.Meta.Get("description")) },
		"discriminator": func(_ *model, n *schema.Node) any { return liveOf(n).discriminator },
		"value":         func(m *model, n *schema.Node) any { return m.get(m.array(liveOf(n).values), "0") },
		"values":        func(m *model, n *schema.Node) any { return m.construct("Set", m.array(liveOf(n).values)) },
		"isInt": func(_ *model, n *schema.Node) any {
			return slices.ContainsFunc(n.Checks, func(check schema.Check) bool { return strings.Contains(check.Name, "int") })
		},
		"options": func(m *model, n *schema.Node) any {
			if n.Kind == schema.Enum {
				return m.array(liveOf(n).values)
			}
			return m.objects(n.Members)
		},
	}
}

// cached keeps an object's identity from one read to the next.
func (m *model) cached(n *schema.Node, key string, build func(*schema.Node) *goja.Object) goja.Value {
	l := liveOf(n)
	if l.cache == nil {
		l.cache = map[string]goja.Value{}
	}
	if l.cache[key] == nil {
		l.cache[key] = build(n)
	}
	return l.cache[key]
}

func (m *model) shape(n *schema.Node) *goja.Object {
	shape := m.vm.NewObject()
	for _, field := range open(n).Fields {
		m.realm.Set(shape, field.Name, m.object(field.Node))
		m.keySpans[member{shape, field.Name}] = field.Span
	}
	return shape
}

func (m *model) internals(n *schema.Node) *goja.Object {
	var traits []goja.Value
	for _, class := range lineage(n.Library, className(n)) {
		traits = append(traits, m.vm.ToValue(class), m.vm.ToValue("$"+class))
	}
	internals := m.record("def", m.cached(n, "def", m.def), "traits", m.construct("Set", m.array(traits)), "bag", m.vm.NewObject(),
		"parent", m.object(n.Parent), "version", m.record("major", 4, "minor", n.Minor(), "patch", 0))
	for key, input := range map[string]bool{"optin": true, "optout": false} {
		m.accessor(internals, key, func(goja.Value) any {
			if schema.Absence(m.settle(n), input) {
				return "optional"
			}
			return goja.Undefined()
		})
	}
	return internals
}

// def is the inverse of readDef.
func (m *model) def(n *schema.Node) *goja.Object {
	layout, l, zod3 := layoutOf(n), liveOf(n), n.Library == schema.Zod3
	def := m.record("type", layout.type4)
	if zod3 {
		def = m.record("typeName", className(n), "description", m.toJS(n.Meta.Get("description")))
	}
	// deferred stores what Zod 3 keeps behind a function, and Zod 4 behind a getter.
	deferred := func(key string, value func() goja.Value) {
		if zod3 || n.Kind == schema.Lazy || n.Kind == schema.Catch {
			m.realm.Set(def, key, m.function(func(goja.FunctionCall) goja.Value { return value() }))
		} else {
			m.accessor(def, key, func(goja.Value) any { return value() })
		}
	}
	if key := layout.innerKey(n.Library); key != "" {
		m.realm.Set(def, key, m.object(n.Inner))
	}
	if n.Coerce {
		m.realm.Set(def, "coerce", true)
	}
	switch n.Kind {
	case schema.Object:
		deferred("shape", func() goja.Value { return m.cached(n, "shape", m.shape) })
		m.realm.Set(def, "catchall", m.object(n.Rest))
		if zod3 {
			m.realm.Set(def, "catchall", m.object(cmp.Or(n.Rest, &schema.Node{Kind: schema.Never, Library: n.Library})))
			m.realm.Set(def, "unknownKeys", unknownKeys[n.Extra])
		}
	case schema.Lazy:
		deferred("getter", func() goja.Value { return m.object(open(n).Inner) })
	case schema.Default, schema.Prefault:
		deferred("defaultValue", func() goja.Value { return m.fallback(n, goja.Undefined()) })
	case schema.Catch:
		deferred("catchValue", func() goja.Value { return m.fallback(n, goja.Undefined()) })
	case schema.Literal, schema.Enum, schema.NativeEnum:
		m.defValues(def, n)
	case schema.Tuple:
		m.realm.Set(def, "items", m.objects(n.Members))
		m.realm.Set(def, "rest", m.object(n.Rest))
	case schema.Record, schema.Map:
		m.realm.Set(def, "keyType", m.object(n.Key))
	case schema.Union, schema.Xor, schema.Discriminated:
		m.realm.Set(def, "options", m.objects(n.Members))
		if n.Kind == schema.Discriminated {
			m.realm.Set(def, "discriminator", l.discriminator)
		}
	case schema.Intersection:
		m.realm.Set(def, "left", m.object(n.Members[0]))
		m.realm.Set(def, "right", m.object(n.Members[1]))
	case schema.Pipe, schema.Codec:
		m.realm.Set(def, "out", m.object(n.Out))
	case schema.Refined, schema.Transformed, schema.Preprocess:
		m.realm.Set(def, "effect", m.record("type", effectTypes[n.Kind], "transform", l.effect))
		return def
	}
	if zod3 {
		m.defChecks3(def, n)
	} else if len(n.Checks) > 0 {
		m.defChecks4(def, n)
	}
	return def
}

func (m *model) defValues(def *goja.Object, n *schema.Node) {
	values := m.array(liveOf(n).values)
	switch {
	case n.Kind == schema.NativeEnum:
		m.realm.Set(def, "values", m.entries(n))
	case n.Kind == schema.Enum && n.Library.IsZod4():
		m.realm.Set(def, "entries", m.entries(n))
	case n.Kind == schema.Literal && n.Library == schema.Zod3:
		m.realm.Set(def, "value", m.get(values, "0"))
	default:
		m.realm.Set(def, "values", values)
	}
}

func (m *model) defChecks3(def *goja.Object, n *schema.Node) {
	switch n.Kind {
	case schema.Array, schema.Set:
		for _, kind := range []schema.CheckKind{schema.Min, schema.Max, schema.Length} {
			m.realm.Set(def, boundKeys3(n)[kind], nil)
		}
		for _, check := range n.Checks {
			m.realm.Set(def, boundKeys3(n)[check.Kind], m.record("value", m.toJS(check.Value)))
		}
	case schema.String, schema.Number, schema.BigInt, schema.Date:
		var checks []goja.Value
		for _, check := range n.Checks {
			stored := m.record("kind", cmp.Or(checkKinds3[check.Name], check.Name, string(check.Kind)), "inclusive", !check.Exclusive)
			switch check.Name {
			case "regex":
				m.realm.Set(stored, "regex", liveCheckOf(check).operand)
			case "ip", "cidr":
				m.realm.Set(stored, "version", m.toJS(check.Value))
			default:
				m.realm.Set(stored, "value", m.toJS(check.Value))
			}
			checks = append(checks, stored)
		}
		m.realm.Set(def, "checks", m.array(checks))
	}
}

func (m *model) defChecks4(def *goja.Object, n *schema.Node) {
	var checks []goja.Value
	for _, check := range n.Checks {
		stored := m.record("check", "custom")
		if check.Kind == schema.Format {
			stored = m.record("check", string(n.Kind)+"_format", "format", check.Name, "pattern", m.expression(check))
		}
		for _, layout := range checkLayouts4 {
			if layout.kind == check.Kind && layout.measure == measureOf(n) {
				stored = m.record("check", layout.name, layout.key, m.toJS(check.Value), "inclusive", !check.Exclusive)
			}
		}
		object := m.record("def", stored, "_zod", m.record("def", stored))
		m.additions[object] = addition{checks: []schema.Check{check}}
		checks = append(checks, object)
	}
	m.realm.Set(def, "checks", m.array(checks))
}

// standard is the Standard Schema interface.
func (m *model) standard(n *schema.Node) *goja.Object {
	standard := m.record("version", 1, "vendor", "zod", "validate", m.function(func(args goja.FunctionCall) goja.Value {
		value, issues := m.parse(n, args.Argument(0))
		if len(issues) > 0 {
			return m.record("issues", m.issueObjects(issues))
		}
		return m.record("value", value)
	}))
	side := func(io string) goja.Value {
		return m.function(func(args goja.FunctionCall) goja.Value {
			return m.toJSONSchema(n, m.record("io", io, "target", m.get(args.Argument(0), "target")))
		})
	}
	m.standards[standard] = n
	if n.Library == schema.Zod4 {
		m.realm.Set(standard, "jsonSchema", m.record("input", side("input"), "output", side("output")))
	}
	return standard
}
