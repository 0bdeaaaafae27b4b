package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A WeavetabConverter is what a Weavetab release keeps of a schema that is not written in Zod.
type WeavetabConverter struct {
	KeepsSchemaDetail bool // integer, string enums and defaults survive in a JSON Schema
	ReadsArgumentMap  bool // prompt arguments written as {x: {description, required}}
}

// WeavetabTool returns what a Weavetab host serves for a tool. The host keeps only the fields of the
// schema, and its MCP library builds a new object from those.
func WeavetabTool(n *Node, h WeavetabConverter) Served {
	if n == nil {
		n = &Node{Kind: Shape}
	}
	shape, losses := &Node{Kind: Shape, Span: n.Span, Fields: n.Fields}, []Loss(nil)
	switch {
	case n.Kind == Undetermined || n.Kind == Standard || n.Kind == JSON && (isUnknown(n.Value.Get("properties")) || n.Value.Get(jsontree.UnknownKey) != nil):
		return MCP1.Input(&Node{Kind: Undetermined, Span: n.Span})
	case n.Kind == Object:
		losses = rootLosses(n)
	case n.Kind == JSON && n.Value.Get("properties").Type() == jsontree.Object:
		shape.Fields, losses = fieldsFromJSON(n.Value, h)
	case n.Kind == JSON && declaresSomething(n.Value):
		losses = []Loss{{Kind: Emptied, Span: n.Span, What: map[bool]string{true: "a list", false: `a schema without "properties"`}[n.Value.Kind == jsontree.Array]}}
	case n.Library != NoLibrary:
		losses = hiddenBy(n)
	}
	served := MCP1.Input(shape)
	served.Losses = losses
	return served
}

// WeavetabPrompt returns what a Weavetab host makes of a prompt's arguments.
func WeavetabPrompt(n *Node, h WeavetabConverter) Served {
	if n == nil || n.Kind != JSON {
		return WeavetabTool(n, h)
	}
	if n.Value.HasUnknown() {
		return MCP1.Input(&Node{Kind: Undetermined, Span: n.Span})
	}
	arguments := n.Value.Get("properties")
	required := func(argument jsontree.Member) bool { return IsRequired(n.Value, argument.Key) }
	if arguments.Type() != jsontree.Object {
		if !h.ReadsArgumentMap || !isDescriptorMap(n.Value) {
			return WeavetabTool(n, h)
		}
		arguments = n.Value
		required = func(argument jsontree.Member) bool { return argument.Value.Get("required").Truthy() }
	}
	shape := &Node{Kind: Shape, Span: n.Span}
	for _, argument := range arguments.Entries() {
		node := described(String, argument.Value)
		if !required(argument) {
			node = wrapped(Optional, node, nil)
		}
		shape.Fields = append(shape.Fields, Field{Name: argument.Key, Span: argument.KeySpan, Node: node, Optional: !required(argument)})
	}
	return MCP1.Input(shape)
}

func isDescriptorMap(value *jsontree.Value) bool {
	return value.Kind == jsontree.Object &&
		!slices.ContainsFunc(value.Members, func(member jsontree.Member) bool { return member.Value.Type() != jsontree.Object })
}

// declaresSomething tells a schema that the host cannot read from one that is meant to be empty.
func declaresSomething(value *jsontree.Value) bool {
	return len(value.Elements()) > 0 || value.Get("$ref") != nil ||
		slices.ContainsFunc(value.Entries(), func(member jsontree.Member) bool {
			return member.Value.Type() == jsontree.Object || member.Key != "required" && len(member.Value.Elements()) > 0
		})
}

// rootLosses lists what is lost with the object around the fields.
func rootLosses(n *Node) []Loss {
	var losses []Loss
	for _, check := range n.Checks {
		if check.Kind == Refinement {
			losses = append(losses, Loss{Kind: Dropped, Span: check.Span.Or(n.Span), What: "the refinement"})
		}
	}
	if n.Extra == Passthrough || n.Rest != nil && n.Rest.Kind != Never {
		losses = append(losses, Loss{Kind: Dropped, Span: n.Span, What: "the allowance for other keys"})
	}
	return losses
}

func described(kind Kind, property *jsontree.Value) *Node {
	node := &Node{Kind: kind, Library: Zod3, Span: property.Where()}
	if description := property.Get("description"); description.Type() == jsontree.String || isUnknown(description) {
		node.Meta = only("description", description)
	}
	return node
}

func wrapped(kind Kind, inner *Node, value *jsontree.Value) *Node {
	return &Node{Kind: kind, Library: Zod3, Span: inner.Span, Meta: inner.Meta, Inner: inner, Value: value}
}

// constraintKeywords are those that the host drops from every property, and that a caller could then
// break. It drops "items" too, which shows in the served schema.
var constraintKeywords = []string{
	"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "pattern",
	"const", "minItems", "maxItems", "uniqueItems", "properties",
}

func fieldsFromJSON(schema *jsontree.Value, h WeavetabConverter) (fields []Field, losses []Loss) {
	for _, property := range schema.Get("properties").Entries() {
		node, lost := typeFromJSON(property.Value, h)
		required, fallback := IsRequired(schema, property.Key), property.Value.Get("default")
		if schema.Get("required").HasUnknown() {
			node = &Node{Kind: Undetermined, Span: node.Span}
		}
		if !required {
			node = wrapped(Optional, node, nil)
		}
		if fallback != nil {
			node = wrapped(Default, node, fallback)
			if !required && !h.KeepsSchemaDetail {
				lost = append(lost, Loss{Kind: Dropped, Span: property.Value.Member("default").KeySpan, What: `"default"`})
			}
		}
		for _, loss := range lost {
			loss.Field, loss.Span = property.Key, loss.Span.Or(property.KeySpan)
			losses = append(losses, loss)
		}
		fields = append(fields, Field{Name: property.Key, Span: property.KeySpan, Node: node, Optional: !required || fallback != nil})
	}
	return fields, losses
}

func typeFromJSON(property *jsontree.Value, h WeavetabConverter) (*Node, []Loss) {
	name, choices := property.Get("type").Str(), property.Get("enum")
	if isUnknown(property) || property.Get("type").HasUnknown() || choices.HasUnknown() {
		return described(Undetermined, property), nil
	}
	node, dropped := described(String, property), slices.Clone(constraintKeywords)
	anything := &Node{Kind: Any, Library: Zod3, Span: node.Span}
	onlyStrings := sharedType(choices.Elements()) == "string"
	if !h.KeepsSchemaDetail || !onlyStrings {
		dropped = append(dropped, "enum")
	}
	switch {
	case h.KeepsSchemaDetail && onlyStrings:
		node.Kind, node.Values = Enum, choices.Items
	case name == "integer" && h.KeepsSchemaDetail:
		node.Kind, node.Checks = Number, []Check{{Kind: Format, Name: "safeint"}}
	case name == "integer" || name == "number":
		node.Kind = Number
	case name == "boolean":
		node.Kind = Boolean
	case name == "array":
		node.Kind, node.Inner = Array, anything
	case name == "object":
		node.Kind, node.Key, node.Inner = Record, &Node{Kind: String, Library: Zod3}, anything
	case !onlyStrings && !meansString(property):
		return node, []Loss{{Kind: Stringified, What: whyNotPlain(property)}}
	}
	var losses []Loss
	for _, member := range property.Entries() {
		if slices.Contains(dropped, member.Key) {
			losses = append(losses, Loss{Kind: Dropped, Span: member.KeySpan, What: quoted(member.Key)})
		}
	}
	return node, losses
}

// meansString reports whether a property takes only strings, and perhaps null.
func meansString(property *jsontree.Value) bool {
	types := slices.DeleteFunc(Types(property), func(name string) bool { return name == "null" })
	return slices.Equal(types, []string{"string"}) || property.Get("const").Type() == jsontree.String
}

func whyNotPlain(property *jsontree.Value) string {
	if types := property.Get("type"); types != nil {
		return "type " + types.JSON()
	}
	for _, keyword := range []string{"$ref", "anyOf", "oneOf", "allOf"} {
		if property.Get(keyword) != nil {
			return quoted(keyword)
		}
	}
	return `a property with no "type"`
}
