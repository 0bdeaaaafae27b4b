package schemalib

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// Read returns the schema of a Valibot or ArkType type, or nil for any other value. It asks through the
// Standard JSON Schema interface, as the MCP SDK does. At is where the value was written.
func Read(realm *sandbox.Realm, value goja.Value, at source.Span) (n *schema.Node) {
	if realm.IsUnknown(value) || realm.Object(value) == nil {
		return nil
	}
	standard := realm.Get(value, "~standard")
	if vendor := realm.Get(standard, "vendor"); !goja.IsString(vendor) || vendor.String() != "valibot" && vendor.String() != "arktype" {
		return nil
	}
	input, ok := goja.AssertFunction(realm.Get(realm.Get(standard, "jsonSchema"), "input"))
	if !ok {
		return nil
	}
	convert := func(marksRefinements bool) *jsontree.Value {
		options := realm.NewObject(sandbox.Members{"target": "draft-2020-12", "marksRefinements": marksRefinements})
		return located(realm.Snapshot(realm.Must(input(goja.Undefined(), options))), at)
	}
	realm.Try(func() {
		n = &schema.Node{Kind: schema.Standard, Span: at, Value: convert(false), Inner: validator(convert(true))}
	})
	return n
}

// located gives each part that has no place in the source that of the part around it.
func located(value *jsontree.Value, around source.Span) *jsontree.Value {
	if value == nil {
		return nil
	}
	value.Span = value.Span.Or(around)
	for _, item := range value.Items {
		located(item, value.Span)
	}
	for i, member := range value.Members {
		value.Members[i].KeySpan = member.KeySpan.Or(located(member.Value, value.Span).Where())
	}
	return value
}

// refinedKey is the mark that Conversion.marksRefinements asks for.
const refinedKey = "~refined"

var scalarKinds = map[string]schema.Kind{"number": schema.Number, "integer": schema.Number, "boolean": schema.Boolean, "null": schema.Null}

// validator returns a type that lets through all that the JSON Schema does, for flow analysis to ask what an
// argument may hold.
func validator(json *jsontree.Value) *schema.Node {
	n := &schema.Node{Kind: schema.Any, Span: json.Where()}
	if json.Get(refinedKey) != nil {
		n.Checks = []schema.Check{{Kind: schema.Refinement}}
	}
	switch kind := json.Get("type").Str(); {
	case json.HidesKeys(), json.Get("allOf") != nil, json.Get("prefixItems") != nil:
		n.Kind = schema.Undetermined
	case json.Get("const") != nil, json.Get("enum") != nil:
		n.Kind = schema.Enum
	case scalarKinds[kind] != "":
		n.Kind = scalarKinds[kind]
	case kind == "string":
		n.Kind, n.Checks = schema.String, append(n.Checks, formatsOf(json)...)
	case kind == "array":
		n.Kind, n.Inner = schema.Array, validator(json.Get("items"))
	case kind == "object":
		n.Kind = schema.Object
		for _, property := range json.Get("properties").Entries() {
			n.Fields = append(n.Fields, schema.Field{Name: property.Key, Span: property.KeySpan, Node: validator(property.Value)})
		}
		if others := json.Get("additionalProperties"); !others.IsFalse() {
			n.Rest = validator(others)
		}
	default:
		for _, keyword := range []string{"anyOf", "oneOf"} {
			for _, member := range json.Get(keyword).Elements() {
				n.Kind, n.Members = schema.Union, append(n.Members, validator(member))
			}
		}
	}
	return n
}

// formatNames gives Zod's word for each format, by which the schema tree knows it.
var formatNames = map[string]string{"uri": "url", "uuid": "uuid", "email": "email", "ipv4": "ipv4", "ipv6": "ipv6", "date": "date", "date-time": "datetime", "time": "time"}

func formatsOf(json *jsontree.Value) (checks []schema.Check) {
	if name := formatNames[json.Get("format").Str()]; name != "" {
		checks = append(checks, schema.Check{Kind: schema.Format, Name: name})
	}
	if pattern := json.Get("pattern"); pattern != nil {
		checks = append(checks, schema.Check{Kind: schema.Format, Name: "regex", Pattern: pattern})
	}
	return checks
}
