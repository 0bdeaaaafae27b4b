package zod

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// readReal reads a type of a real Zod that the package inlines, or returns nil for any other object.
// It relies on property names alone, which minifiers keep.
func (m *model) readReal(object *goja.Object) *schema.Node {
	n := &schema.Node{Live: &live{object: object, real: true}}
	internals := m.get(object, "_zod")
	if m.realm.IsUnknown(internals) {
		return nil // the stand-in for a module, which has every member
	}
	def := m.get(internals, "def")
	switch {
	case goja.IsString(m.get(def, "type")):
		n.Library = schema.ZodMini
		if present(m.get(object, "_def")) {
			n.Library = schema.Zod4
		}
	case goja.IsString(m.get(m.get(object, "_def"), "typeName")):
		n.Library, def = schema.Zod3, m.get(object, "_def")
	case m.realm.IsPlain(object) && !slices.Contains(m.realm.Keys(object), "~standard"):
		return nil // which covers the result of toJSONSchema, where that key is hidden
	case goja.IsString(m.get(object, "$schema")): // what toJSONSchema returns is a Standard Schema too
		return nil
	case present(m.get(object, "~standard")) || present(m.get(object, "_def")) && present(m.get(object, "safeParse")):
		return &schema.Node{Kind: schema.Undetermined} // another library's type, or a subclass
	default:
		return nil
	}
	m.nodes[object] = n
	m.readDef(n, def)
	if n.Library.IsZod4() {
		n.Behind = max(schema.NewestMinor-int(m.get(m.get(internals, "version"), "minor").ToInteger()), 0)
		n.Parent = m.zodNode(m.get(internals, "parent"))
		if meta := m.snapshot(m.realMeta(object)); meta.Type() == jsontree.Object {
			n.Meta = meta
		}
		if n.Kind == schema.Lazy { // Zod 4 calls the getter once, and copies of the type share the result
			liveOf(n).fill = func(n *schema.Node) { n.Inner = m.node(m.get(internals, "innerType")) }
		}
		if n.Kind == schema.Template {
			n.Value = m.snapshot(m.get(m.get(internals, "pattern"), "source"))
		}
	}
	return n
}

func (m *model) realMeta(object *goja.Object) goja.Value {
	if present(m.get(object, "meta")) {
		return m.send(object, "meta")
	}
	if registry := m.get(m.vm.GlobalObject(), "__zod_globalRegistry"); present(registry) {
		return m.send(registry, "get", object)
	}
	return goja.Undefined()
}

// readDef fills a node from Zod's own record of a type.
func (m *model) readDef(n *schema.Node, def goja.Value) {
	c := &call{model: m, library: n.Library}
	get := func(key string) goja.Value { return m.get(def, key) }
	name := get("type").String()
	if n.Library == schema.Zod3 {
		name = get("typeName").String()
	}
	layout := findLayout(func(l layout) bool { return l.type4 == name || l.className(n.Library) == name })
	n.Kind, n.Coerce = layout.kind, get("coerce").ToBoolean()
	if key := layout.innerKey(n.Library); key != "" {
		n.Inner = m.node(get(key))
	}
	switch l := liveOf(n); n.Kind {
	case schema.Object:
		n.Rest, n.Extra = m.zodNode(get("catchall")), schema.Extra(max(slices.Index(unknownKeys, get("unknownKeys").String()), 0))
		if n.Library == schema.Zod3 && n.Rest != nil && n.Rest.Kind == schema.Never {
			n.Rest = nil
		}
		m.withShape(n, get("shape"))
	case schema.Lazy:
		m.withGetter(n, get("getter"))
	case schema.Literal:
		if n.Library == schema.Zod3 {
			c.withValues(n, []goja.Value{get("value")})
		} else {
			c.withValues(n, m.items(get("values")))
		}
	case schema.Enum, schema.NativeEnum:
		c.withEntries(n, get(map[bool]string{true: "entries", false: "values"}[n.Library.IsZod4()]))
	case schema.Tuple:
		n.Members, n.Rest = m.nodesOf(get("items")), m.zodNode(get("rest"))
	case schema.Record, schema.Map:
		n.Key = m.node(get("keyType"))
		if get("partial").ToBoolean() {
			n.Extra = schema.Partial
		} else if get("mode").String() == "loose" {
			n.Extra = schema.Passthrough
		}
	case schema.Union, schema.Discriminated:
		n.Members, l.discriminator = m.nodesOf(get("options")), get("discriminator")
		if present(l.discriminator) {
			n.Kind = schema.Discriminated
		} else if present(get("inclusive")) && !get("inclusive").ToBoolean() {
			n.Kind = schema.Xor
		}
	case schema.Intersection:
		n.Members = []*schema.Node{m.node(get("left")), m.node(get("right"))}
	case schema.Pipe:
		n.Out, l.effect = m.node(get("out")), get("transform")
		if present(l.effect) {
			n.Kind = schema.Codec
		}
	case schema.Default, schema.Prefault:
		l.effect = get("defaultValue")
	case schema.Catch:
		l.effect = get("catchValue")
	case schema.Refined:
		m.readEffect(n, get("effect"))
	}
	if n.Library == schema.Zod3 {
		m.readChecks3(n, def)
		if present(get("description")) {
			n.Meta = jsontree.NewObject().Set("description", m.snapshot(get("description")))
		}
		return
	}
	m.readCheck4(n, def) // a format such as z.email() is its own first check
	for _, check := range m.items(get("checks")) {
		m.readCheck4(n, m.get(m.get(check, "_zod"), "def"))
	}
}

func (m *model) readEffect(n *schema.Node, effect goja.Value) {
	for kind, name := range effectTypes {
		if name == m.get(effect, "type").String() {
			n.Kind = kind
		}
	}
	liveOf(n).effect = m.get(effect, "transform")
	if n.Kind == schema.Refined {
		n.Checks = []schema.Check{{Kind: schema.Refinement, Live: liveCheck{operand: m.get(effect, "refinement"), style: byContext}}}
	}
}

func (m *model) readChecks3(n *schema.Node, def goja.Value) {
	if n.Kind == schema.Array || n.Kind == schema.Set {
		for _, kind := range []schema.CheckKind{schema.Min, schema.Max, schema.Length} {
			if limit := m.get(def, boundKeys3(n)[kind]); present(limit) {
				n.Checks = append(n.Checks, schema.Check{Kind: kind, Value: m.bound(m.get(limit, "value"))})
			}
		}
	}
	for _, stored := range m.items(m.get(def, "checks")) {
		name := m.get(stored, "kind").String()
		check := schema.Check{Kind: schema.CheckKind(name)}
		switch name {
		case "min", "max", "length", "multipleOf":
			inclusive := m.get(stored, "inclusive")
			check.Value, check.Exclusive = m.bound(m.get(stored, "value")), present(inclusive) && !inclusive.ToBoolean()
		case "regex":
			check = m.regexCheck(name, m.get(stored, "regex"), stored)
		case "finite", "trim", "toLowerCase", "toUpperCase":
			check = m.checkers[name](&call{model: m})
		default:
			check = schema.Check{Kind: schema.Format, Name: name, Value: m.snapshot(m.get(stored, "value"))}
			if version := m.get(stored, "version"); present(version) {
				check.Value = m.snapshot(version)
			}
			for ours, theirs := range checkKinds3 {
				if theirs == name {
					check.Name = ours
				}
			}
		}
		n.Checks = append(n.Checks, check)
	}
}

func (m *model) readCheck4(n *schema.Node, def goja.Value) {
	name := m.get(def, "check").String()
	switch name {
	case "custom":
		n.Checks = append(n.Checks, schema.Check{Kind: schema.Refinement})
	case "string_format", "number_format":
		check := m.regexCheck(m.get(def, "format").String(), m.get(def, "pattern"), def)
		if check.Name == "base64" || check.Name == "base64url" {
			check.Pattern = jsontree.NewString(schema.Zod4Pattern(check.Name)) // the stored one is a faster, looser form
		}
		_, check.Lax = m.timePattern(true, def)
		n.Checks = append(n.Checks, check)
	}
	for _, layout := range checkLayouts4 {
		if layout.name == name {
			inclusive := m.get(def, "inclusive")
			check := schema.Check{Kind: layout.kind, Value: m.snapshot(m.get(def, layout.key)), Exclusive: present(inclusive) && !inclusive.ToBoolean()}
			n.Checks = append(n.Checks, check)
		}
	}
}
