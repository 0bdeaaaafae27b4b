package zod

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// fields reads a shape, running its getters.
func (m *model) fields(shape goja.Value, around source.Span) []schema.Field {
	object, ok := shape.(*goja.Object)
	if !ok {
		return nil
	}
	if m.zodNode(shape) != nil { // z.object(z.object({…})) takes the type's members for fields, and none is a type
		return []schema.Field{{Name: "shape", Span: around, Node: &schema.Node{Kind: schema.JSON, Span: around, Value: jsontree.NewObject()}}}
	}
	var fields []schema.Field
	for _, name := range m.realm.Keys(object) {
		key, value := m.realm.Property(object, name)
		field := schema.Field{Name: name, Span: m.keySpans[member{object, name}].Or(key).Or(value), Node: m.node(m.get(object, name))}
		if m.realm.HasUnknownText(name) {
			field.Name, field.Node = jsontree.UnknownKey, m.undetermined(m.vm.ToValue(name))
		}
		if !liveOf(field.Node).settled {
			place(field.Node, value.Or(around))
		}
		fields = append(fields, field)
	}
	return fields
}

func object(extra schema.Extra) builder {
	return func(c *call) *schema.Node {
		return c.withExtra(c.withShape(c.create(schema.Object, 1), c.arg(0)), extra)
	}
}

// withShape takes a shape, or a function that returns one.
func (m *model) withShape(n *schema.Node, shape goja.Value) *schema.Node {
	if m.realm.IsUnknown(shape) {
		n.Kind = schema.Undetermined
		return n
	}
	liveOf(n).fill = func(n *schema.Node) {
		if _, deferred := goja.AssertFunction(shape); deferred {
			shape = m.invoke(shape)
		}
		n.Fields = m.fields(shape, n.Span)
	}
	return n
}

func (c *call) withExtra(n *schema.Node, extra schema.Extra) *schema.Node {
	switch {
	case n.Library == schema.Zod3:
		n.Extra = extra
	case extra == schema.Strip:
		n.Rest = nil
	case extra == schema.Strict:
		n.Rest = &schema.Node{Kind: schema.Never, Library: n.Library, Span: n.Span}
	default:
		n.Rest = &schema.Node{Kind: schema.Unknown, Library: n.Library, Span: n.Span}
	}
	return n
}

func extra(extra schema.Extra) builder {
	return func(c *call) *schema.Node { return c.withExtra(variant(c.typeArg(0)), extra) }
}

// reshaped returns the first argument with other fields, which are worked out only when needed.
func (c *call) reshaped(change func([]schema.Field) []schema.Field) *schema.Node {
	if slices.ContainsFunc(c.args, c.realm.IsUnknown) {
		return c.create(schema.Undetermined, len(c.args))
	}
	base := c.typeArg(0)
	n := variant(base)
	n.Span = c.realm.CallSite()
	l := liveOf(n)
	l.fill, l.filled = func(n *schema.Node) { n.Fields = change(slices.Clone(open(base).Fields)) }, false
	return n
}

// overlaid is object spread: a repeated name keeps its place and takes the later type.
func overlaid(fields, more []schema.Field) []schema.Field {
	index := make(map[string]int, len(fields))
	for i, field := range fields {
		index[field.Name] = i
	}
	for _, field := range more {
		if i, repeated := index[field.Name]; repeated {
			fields[i] = field
		} else {
			fields = append(fields, field)
		}
	}
	return fields
}

func extend(c *call) *schema.Node {
	site := c.realm.CallSite()
	return c.reshaped(func(fields []schema.Field) []schema.Field { return overlaid(fields, c.fields(c.arg(1), site)) })
}

func setKey(c *call) *schema.Node {
	added := schema.Field{Name: c.arg(1).String(), Span: c.realm.CallSite(), Node: c.typeArg(2)}
	return c.reshaped(func(fields []schema.Field) []schema.Field { return overlaid(fields, []schema.Field{added}) })
}

func merge(c *call) *schema.Node {
	other := c.typeArg(1)
	n := c.reshaped(func(fields []schema.Field) []schema.Field { return overlaid(fields, open(other).Fields) })
	n.Meta, n.Extra, n.Rest, n.Checks = nil, other.Extra, other.Rest, other.Checks
	return n
}

// chosen reports whether the call's mask names a field. With no mask, every field is chosen.
func (c *call) chosen(field schema.Field) bool {
	return !present(c.arg(1)) || c.get(c.arg(1), field.Name).ToBoolean()
}

func masked(keep bool) builder {
	return func(c *call) *schema.Node {
		n := c.reshaped(func(fields []schema.Field) []schema.Field {
			fields = slices.DeleteFunc(fields, func(field schema.Field) bool { return c.chosen(field) != keep })
			if keep {
				order := c.arg(1).ToObject(c.vm).Keys()
				slices.SortFunc(fields, func(a, b schema.Field) int { return slices.Index(order, a.Name) - slices.Index(order, b.Name) })
			}
			return fields
		})
		n.Checks = nil
		return n
	}
}

func (c *call) eachChosen(change func(*schema.Node) *schema.Node) *schema.Node {
	return c.reshaped(func(fields []schema.Field) []schema.Field {
		for i, field := range fields {
			if c.chosen(field) {
				fields[i].Node = change(field.Node)
			}
		}
		return fields
	})
}

func (c *call) wrap(kind schema.Kind, inner *schema.Node) *schema.Node {
	n := &schema.Node{Kind: kind, Library: c.library, Behind: c.behind, Span: inner.Span, Inner: inner}
	if c.library == schema.Zod3 {
		n.Meta = inner.Meta
	}
	return n
}

func partial(c *call) *schema.Node {
	n := c.eachChosen(func(field *schema.Node) *schema.Node { return c.wrap(schema.Optional, field) })
	n.Checks = nil
	return n
}

func required(c *call) *schema.Node {
	return c.eachChosen(func(field *schema.Node) *schema.Node {
		if c.library.IsZod4() {
			return c.wrap(schema.NonOptional, field)
		}
		for field.Kind == schema.Optional {
			field = field.Inner
		}
		return field
	})
}

// deepPartial is Zod 3's.
func deepPartial(c *call) *schema.Node {
	var loosen func(*schema.Node) *schema.Node
	loosen = func(n *schema.Node) *schema.Node {
		if !slices.Contains([]schema.Kind{schema.Object, schema.Array, schema.Optional, schema.Nullable, schema.Tuple}, n.Kind) {
			return n
		}
		n = copied(open(n))
		if n.Kind != schema.Object && n.Kind != schema.Array {
			n.Meta, n.Rest = nil, nil
		}
		if n.Inner != nil {
			n.Inner = loosen(n.Inner)
		}
		n.Members, n.Fields = slices.Clone(n.Members), slices.Clone(n.Fields)
		for i, member := range n.Members {
			n.Members[i] = loosen(member)
		}
		for i, field := range n.Fields {
			n.Fields[i].Node = c.wrap(schema.Optional, loosen(field.Node))
			n.Fields[i].Node.Meta = nil
		}
		return n
	}
	return loosen(c.typeArg(0))
}

func keyof(c *call) *schema.Node {
	base := open(c.typeArg(0))
	if base.Kind == schema.Undetermined {
		return base
	}
	var names []goja.Value
	for _, field := range base.Fields {
		names = append(names, c.vm.ToValue(field.Name))
	}
	return c.withValues(c.create(schema.Enum, 1), names)
}
