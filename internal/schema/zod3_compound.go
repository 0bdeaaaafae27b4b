package schema

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// additional is the additionalProperties of an open or a closed object.
func (c *zod3) additional(allowed bool) *jsontree.Value {
	name := "rejectedAdditionalProperties"
	if allowed {
		name = "allowedAdditionalProperties"
	}
	switch given := c.options.Member(name); {
	case given.Key == "":
		return jsontree.NewBool(allowed)
	case given.Value.Type() == jsontree.Absent:
		return nil
	default:
		return given.Value
	}
}

func (c *zod3) object(n *Node, at place) *jsontree.Value {
	properties, required := jsontree.NewObject(), list()
	for _, field := range n.Fields {
		below := at.below("properties", field.Name)
		below.property = true
		if schema := c.convert(field.Node, below); schema != nil {
			addProperty(properties, field, schema)
			if !field.Optional {
				required.Items = append(required.Items, text(field.Name))
			}
		}
	}
	schema := typed(n.Span, "object").Set("properties", properties).Set("required", nonEmpty(required))
	if n.Rest != nil && n.Rest.Kind != Never {
		return schema.Set("additionalProperties", c.convert(n.Rest, at.below("additionalProperties")))
	}
	open := n.Extra == Passthrough || n.Extra == Strip && c.option("removeAdditionalStrategy", "") == "strict"
	return schema.Set("additionalProperties", c.additional(open))
}

func (c *zod3) array(n *Node, at place) *jsontree.Value {
	schema := typed(n.Span, "array")
	if n.Kind == Set {
		schema.Set("uniqueItems", jsontree.NewBool(true))
	}
	if n.Kind == Set || n.Inner.Kind != Any {
		schema.Set("items", c.convert(n.Inner, at.below("items")))
	}
	itemBounds(schema, n)
	for _, check := range n.Checks {
		if check.Kind == Length {
			schema.Set("minItems", check.Value).Set("maxItems", check.Value)
		}
	}
	return schema
}

// itemBounds writes the last minimum and maximum of a Zod 3 array.
func itemBounds(schema *jsontree.Value, n *Node) {
	for _, check := range n.Checks {
		if check.Kind == Min || check.Kind == Max {
			schema.Set(string(check.Kind)+"Items", check.Value)
		}
	}
}

func (c *zod3) members(n *Node, at place, keyword string) *jsontree.Value {
	schemas := list()
	for i, member := range n.Members {
		if schema := c.convert(member, at.below(keyword, strconv.Itoa(i))); schema != nil {
			schemas.Items = append(schemas.Items, schema)
		}
	}
	return schemas
}

func (c *zod3) tuple(n *Node, at place) *jsontree.Value {
	schema := typed(n.Span, "array").Set("minItems", count(len(n.Members)))
	if n.Rest == nil {
		return schema.Set("maxItems", count(len(n.Members))).Set("items", c.members(n, at, "items"))
	}
	return schema.Set("items", c.members(n, at, "items")).Set("additionalItems", c.convert(n.Rest, at.below("additionalItems")))
}

func (c *zod3) record(n *Node, at place) *jsontree.Value {
	if n.Kind == Map && c.option("mapStrategy", "entries") != "record" {
		key := orAny(c.convert(n.Key, at.below("items", "items", "0")), n)
		value := orAny(c.convert(n.Inner, at.below("items", "items", "1")), n)
		entry := typed(n.Span, "array").Set("items", list(key, value)).Set("minItems", count(2)).Set("maxItems", count(2))
		return typed(n.Span, "array").Set("maxItems", count(125)).Set("items", entry)
	}
	schema := typed(n.Span, "object")
	if c.target == targetOpenAPI && n.Key.Kind == Enum {
		properties := jsontree.NewObject()
		for _, key := range n.Key.Values {
			addProperty(properties, Field{Name: key.Text, Span: key.Span}, orAny(c.convert(n.Inner, at.below("properties", key.Text)), n))
		}
		return schema.Set("required", list(n.Key.Values...)).Set("properties", properties).Set("additionalProperties", c.additional(false))
	}
	schema.Set("additionalProperties", cmp.Or(c.convert(n.Inner, at.below("additionalProperties")), c.additional(true)))
	checkedString := func(key *Node) bool { return key.Kind == String && len(key.Checks) > 0 }
	switch key := n.Key; {
	case c.target == targetOpenAPI:
	case key.Kind == Undetermined:
		schema.Set("propertyNames", unknownAt(key.Span))
	case key.Kind == Enum:
		schema.Set("propertyNames", objectAt(key.Span).Set("enum", list(key.Values...)))
	case checkedString(key):
		schema.Set("propertyNames", c.string(key).Set("type", nil))
	case key.Kind == Branded && checkedString(key.Inner):
		schema.Set("propertyNames", with(c.convert(key.Inner, at), "type", nil))
	}
	return schema
}

// plainType returns the JSON type of a primitive that has no checks, or "".
func plainType(n *Node) string {
	switch {
	case len(n.Checks) > 0 || n.Library != Zod3:
		return ""
	case n.Kind == BigInt:
		return "integer"
	case n.Kind == String || n.Kind == Number || n.Kind == Boolean || n.Kind == Null:
		return string(n.Kind)
	default:
		return ""
	}
}

func (c *zod3) union(n *Node, at place) *jsontree.Value {
	if short := shortUnion(n); short != nil && c.target != targetOpenAPI {
		return short
	}
	members := c.members(n, at, "anyOf")
	if c.options.Get("strictUnions").Truthy() {
		members.Items = slices.DeleteFunc(members.Items, func(member *jsontree.Value) bool {
			return member.Kind == jsontree.Object && len(member.Members) == 0
		})
	}
	if len(members.Items) == 0 {
		return nil
	}
	return objectAt(n.Span).Set("anyOf", members)
}

// shortUnion writes a union of primitives, of literals or of enums without anyOf. Else it returns nil.
func shortUnion(n *Node) *jsontree.Value {
	var types []string
	var values []*jsontree.Value
	listed := map[string]bool{}
	for _, member := range n.Members {
		first, name := n.Members[0], plainType(member)
		switch {
		case name != "" && plainType(first) != "":
		case member.Kind == Enum && first.Kind == Enum:
			name = "string"
		case member.Kind == Literal && first.Kind == Literal && member.Description() == nil && len(member.Values) == 1:
			name = literalType(member)
		default:
			return nil
		}
		types = appendOnce(types, name)
		for _, value := range member.Values {
			if written := value.JSON(); !listed[written] {
				listed[written] = true
				values = append(values, value)
			}
		}
	}
	return objectAt(n.Span).Set("type", oneOrMany(types)).Set("enum", nonEmpty(list(values...)))
}

func (c *zod3) intersection(n *Node, at place) *jsontree.Value {
	merged, closed := list(), c.target == target19
	for _, side := range c.members(n, at, "allOf").Items {
		switch {
		case side.Get("allOf") != nil && side.Get("type").Str() != "string":
			merged.Items = append(merged.Items, side.Get("allOf").Items...)
			closed = closed && side.Get("unevaluatedProperties") != nil
		case side.Get("additionalProperties").IsFalse():
			merged.Items = append(merged.Items, side.Set("additionalProperties", nil))
		default:
			merged.Items = append(merged.Items, side)
			closed = false
		}
	}
	if len(merged.Items) == 0 {
		return nil
	}
	schema := objectAt(n.Span).Set("allOf", merged)
	if closed {
		schema.Set("unevaluatedProperties", jsontree.NewBool(false))
	}
	return schema
}
