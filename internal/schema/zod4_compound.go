package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// omittable reports whether a Zod 4 converter lets a key or a last item of this type be left out.
func omittable(n *Node, input bool) bool {
	if !input || n.Minor() == 4 {
		return Absence(n, input)
	}
	for range maxWrappers {
		switch {
		case n.Kind == Catch && n.Minor() > 0:
			n = n.Inner
		case n.Kind == Pipe && n.Inner.Kind == Transform:
			if n.Minor() < 4 {
				return false
			}
			n = n.Out
		default:
			return Absence(n, true)
		}
	}
	return false
}

// Absence reports whether a Zod 4 type may be absent from the input, or else from the output.
func Absence(n *Node, input bool) bool { return absence(n, input, map[*Node]bool{}) }

func absence(n *Node, input bool, seen map[*Node]bool) bool {
	if n == nil || seen[n] {
		return false
	}
	seen[n] = true
	switch n.Kind {
	case Optional, Undetermined:
		return true
	case Default, Prefault, Transform:
		return input
	case Catch:
		return input || absence(n.Inner, input, seen)
	case Pipe, Codec:
		if !input {
			return absence(n.Out, input, seen)
		}
		return absence(n.Inner, input, seen)
	case Nullable, Readonly, Lazy:
		return absence(n.Inner, input, seen)
	case Union, Xor, Discriminated:
		return slices.ContainsFunc(n.Members, func(member *Node) bool { return absence(member, input, seen) })
	default:
		return false
	}
}

func (c *zod4) object(n *Node, schema *jsontree.Value) {
	properties, required := jsontree.NewObject(), list()
	for _, field := range n.Fields {
		addProperty(properties, field, c.visit(field.Node).use)
		if !omittable(field.Node, c.Input) {
			required.Items = append(required.Items, text(field.Name))
		}
	}
	schema.Set("type", text("object")).Set("properties", properties).Set("required", nonEmpty(required))
	switch {
	case n.Rest != nil && n.Rest.Kind != Never:
		schema.Set("additionalProperties", c.visit(n.Rest).use)
	case n.Rest != nil || !c.Input:
		schema.Set("additionalProperties", jsontree.NewBool(false))
	}
}

func (c *zod4) members(n *Node) *jsontree.Value {
	members := list()
	for _, member := range n.Members {
		members.Items = append(members.Items, c.visit(member).use)
	}
	return members
}

func (c *zod4) intersection(n *Node, schema *jsontree.Value) {
	all := list()
	for _, side := range c.members(n).Items {
		if nested := side.Get("allOf"); nested != nil && len(side.Members) == 1 {
			all.Items = append(all.Items, nested.Items...)
		} else {
			all.Items = append(all.Items, side)
		}
	}
	schema.Set("allOf", all)
	c.intersections = append(c.intersections, all)
}

func (c *zod4) tuple(n *Node, schema *jsontree.Value) {
	members, rest := c.members(n), jsontree.NewBool(false)
	if n.Rest != nil {
		rest = c.visit(n.Rest).use
	}
	schema.Set("type", text("array"))
	switch c.Target {
	case Target20:
		schema.Set("prefixItems", members).Set("items", rest)
	case targetOpenAPI3:
		if n.Rest != nil {
			members.Items = append(members.Items, rest)
		}
		schema.Set("items", objectAt(n.Span).Set("anyOf", members))
	default:
		schema.Set("items", members).Set("additionalItems", rest)
	}
	if n.Minor() < 5 { // which leaves a tuple open at both ends
		if n.Rest == nil {
			schema.Members = slices.DeleteFunc(schema.Members, func(member jsontree.Member) bool { return member.Value == rest })
		}
		sizes(n, schema, "Items")
		return
	}
	needed := len(n.Members)
	for needed > 0 && omittable(n.Members[needed-1], c.Input) {
		needed--
	}
	if needed > 0 {
		schema.Set("minItems", count(needed))
	}
	if n.Rest == nil {
		schema.Set("maxItems", count(len(n.Members)))
	}
	sizes(n, schema, "Items")
}

func (c *zod4) record(n *Node, schema *jsontree.Value) {
	schema.Set("type", text("object"))
	if keyPatterns := patterns(n.Key); n.Extra == Passthrough && len(keyPatterns) > 0 {
		value, byPattern := c.visit(n.Inner).use, jsontree.NewObject()
		for _, pattern := range keyPatterns {
			byPattern.Set(pattern.Text, value)
		}
		schema.Set("patternProperties", byPattern)
	} else {
		if !c.legacy() {
			schema.Set("propertyNames", c.visit(n.Key).use)
		}
		schema.Set("additionalProperties", c.visit(n.Inner).use)
	}
	if keys, closed := n.Key.Choices(); closed && n.Extra != Partial && n.Minor() >= 3 &&
		(!c.Input || n.Minor() < 5 || !omittable(n.Inner, true)) {
		required := list()
		for _, key := range keys {
			if key.Kind == jsontree.String || key.Kind == jsontree.Number {
				required.Items = append(required.Items, asKey(key))
			}
		}
		schema.Set("required", nonEmpty(required))
	}
}

// asKey returns a value as the name of a property, which is always a string.
func asKey(value *jsontree.Value) *jsontree.Value {
	if value.Type() == jsontree.Number {
		return text(value.JSON())
	}
	return value
}

// Choices returns the values of a type that accepts only a fixed set: literals, enums and their unions.
func (n *Node) Choices() (values []*jsontree.Value, closed bool) {
	for n.IsWrapper() && n.Kind != Lazy {
		n = n.Inner
	}
	switch n.Kind {
	case Literal, Enum, NativeEnum:
		return n.Values, true
	case Null, Undefined:
		return nil, true
	case Union, Xor:
		for _, member := range n.Members {
			more, closed := member.Choices()
			if !closed {
				return nil, false
			}
			values = append(values, more...)
		}
		return values, true
	default:
		return nil, false
	}
}
