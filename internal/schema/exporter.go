package schema

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Export returns what the Weavetab SDK writes into the manifest for a prompt's arguments, and the
// types that it turns into strings on the way.
func Export(n *Node) (*jsontree.Value, []Loss) {
	if n == nil {
		return noParameters(source.Span{}), nil
	}
	if n.Kind == JSON {
		return n.Value, nil
	}
	e := exporter{room: maxValues}
	return e.convert(n, ""), e.losses
}

// ExportParameters is Export for a tool or a command, whose root is always completed.
func ExportParameters(n *Node) (*jsontree.Value, []Loss) {
	schema, losses := Export(n)
	if schema.Type() == jsontree.Object {
		schema = shallowCopy(schema)
		schema.Set("type", cmp.Or(schema.Get("type"), text("object")))
		schema.Set("properties", cmp.Or(schema.Get("properties"), jsontree.NewObject()))
	}
	return schema, losses
}

// Describe returns JSON Schema that says all that the author wrote, for a reader and not for a client.
func Describe(n *Node) *jsontree.Value {
	if n != nil && n.Kind == Shape {
		library := Zod3
		if _, found := n.findField(func(field *Node) bool { return field.Library.IsZod4() }); found {
			library = Zod4
		}
		n = n.asObject(library)
	}
	var described *jsontree.Value
	switch {
	case n == nil || n.Library == NoLibrary:
		described, _ = ExportParameters(n)
		return described
	case n.Library == Zod3:
		described = ZodToJSONSchema(n, only("$refStrategy", text("none")).Set("pipeStrategy", text("input")))
	default:
		described, _ = ToJSONSchema(n, Zod4Options{Input: true, Lenient: true})
	}
	return with(cmp.Or(described, unknownAt(n.Span)), "$schema", nil)
}

type exporter struct {
	losses []Loss
	room   int
}

// peeled returns what lies under the wrappers that the exporter knows.
func peeled(n *Node) (inner *Node, optional bool, fallback *jsontree.Value) {
	for n.Library == Zod3 && slices.Contains([]Kind{Optional, Default, Nullable, Refined, Transformed, Preprocess}, n.Kind) {
		optional = optional || n.Kind == Optional || n.Kind == Default
		if n.Kind == Default {
			fallback = n.Value
		}
		n = n.Inner
	}
	return n, optional, fallback
}

func (e *exporter) convert(n *Node, field string) *jsontree.Value {
	inner, _, fallback := peeled(n)
	schema := e.plain(inner, field)
	if schema.Get("description") == nil && (n != inner || n.Kind != Object || n.Library != Zod3) {
		with(schema, "description", n.Description())
	}
	return with(schema, "default", fallback)
}

func (e *exporter) plain(n *Node, field string) *jsontree.Value {
	e.room--
	if e.room < 0 || n.Kind == Undetermined {
		return unknownAt(n.Span)
	}
	if n.Kind == Shape || n.Kind == Object && n.Library == Zod3 {
		return e.object(n, field)
	}
	schema := objectAt(n.Span).Set("description", n.Description())
	if n.Library != Zod3 {
		return e.asString(schema, n, field)
	}
	switch n.Kind {
	case Any, Unknown:
	case String, Number, Boolean:
		exportChecks(schema.Set("type", text(string(n.Kind))), n)
	case Array:
		itemBounds(schema.Set("type", text("array")).Set("items", e.convert(n.Inner, field)), n)
	case Enum:
		schema.Set("type", text("string")).Set("enum", list(n.Values...))
	case NativeEnum:
		values := list()
		for _, member := range n.Value.Entries() {
			values.Items = append(values.Items, member.Value)
		}
		schema.Set("enum", values)
	case Literal:
		name := cmp.Or(n.Foreign, sharedType(n.Values))
		schema.Set("type", text(cmp.Or(map[string]string{"null": "object"}[name], name))).Set("enum", list(n.Values...))
	case Union:
		members := list()
		for _, member := range n.Members {
			members.Items = append(members.Items, e.convert(member, field))
		}
		schema.Set("anyOf", members)
	case Record:
		schema.Set("type", text("object")).Set("additionalProperties", e.convert(n.Inner, field))
	default:
		return e.asString(schema, n, field)
	}
	return schema
}

func (e *exporter) asString(schema *jsontree.Value, n *Node, field string) *jsontree.Value {
	// A date travels as a string, and so does anything that wraps one.
	if core := n.Core(); !slices.Contains([]Kind{String, Date, Template, Undetermined}, core.Kind) {
		what := n.Written()
		if n.Library.IsZod4() {
			what = "Zod 4"
		}
		e.losses = append(e.losses, Loss{Kind: Stringified, Span: n.Span, Field: field, What: what})
	}
	return schema.Set("type", text("string"))
}

func (e *exporter) object(n *Node, within string) *jsontree.Value {
	properties, required := jsontree.NewObject(), list()
	for _, field := range n.Fields {
		if field.Node.Kind == JSON {
			addProperty(properties, field, typed(field.Node.Span, "string"))
			continue
		}
		schema := e.convert(field.Node, Join(within, field.Name))
		addProperty(properties, field, with(schema, "description", cmp.Or(field.Node.Description(), schema.Get("description"))))
		if inner, optional, _ := peeled(field.Node); !optional && inner.Kind != Undetermined {
			required.Items = append(required.Items, text(field.Name))
		}
	}
	return typed(n.Span, "object").Set("properties", properties).Set("required", nonEmpty(required))
}

func exportChecks(schema *jsontree.Value, n *Node) {
	for _, check := range n.Checks {
		switch bound := check.Kind == Min || check.Kind == Max; {
		case bound && n.Kind == String:
			schema.Set(string(check.Kind)+"Length", check.Value)
		case bound:
			schema.Set(boundKeywords[check.Kind].inclusive, check.Value)
		case check.Name == "safeint":
			schema.Set("type", text("integer"))
		case check.Name == "regex":
			schema.Set("pattern", check.Pattern)
		case check.Name == "email" || check.Name == "url":
			schema.Set("format", text(cmp.Or(formatNames[check.Name], check.Name)))
		}
	}
}
