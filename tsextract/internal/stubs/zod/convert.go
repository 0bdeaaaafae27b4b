package zod

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

func (m *model) toJSONSchema(n *schema.Node, params goja.Value) goja.Value {
	options := m.snapshot(params)
	// These run the author's code on Zod's own records.
	if options.HasUnknown() || options.Get("override") != nil || options.Get("unrepresentable").Type() == jsontree.Function {
		return m.realm.Unknown("zod.toJSONSchema()")
	}
	json, failure := schema.ToJSONSchema(m.settle(n), schema.Zod4Options{
		Target:      options.Get("target").Str(),
		Input:       options.Get("io").Str() == "input",
		Lenient:     options.Get("unrepresentable").Str() == "any",
		ReuseByRef:  options.Get("reused").Str() == "ref",
		RefuseCycle: options.Get("cycles").Str() == "throw",
	})
	if failure != nil {
		m.realm.Throw("", failure.Reason)
	}
	result := m.toJS(json)
	if n.Minor() >= 2 && !m.realm.IsUnknown(result) {
		m.realm.SetHidden(m.realm.Object(result), "~standard", m.standard(n))
	}
	return result
}

// An ignoredCall gave zod-to-json-schema a Zod 4 type, and got an empty schema for it.
type ignoredCall struct {
	given  *schema.Node
	site   source.Span
	result goja.Value
}

func (m *model) converterModule() goja.Value {
	// Depending on the import helper, the default import is the module or its default, so they are one.
	module := m.realm.Object(m.function(m.zodToJSONSchema))
	_ = module.SetPrototype(m.realm.StandIn("zod-to-json-schema", sandbox.Members{})) // a new object is extensible
	for _, name := range []string{"default", "zodToJsonSchema"} {
		m.realm.Set(module, name, module)
	}
	return module
}

func (m *model) zodToJSONSchema(args goja.FunctionCall) goja.Value {
	n, params := m.settle(m.node(args.Argument(0))), args.Argument(1)
	options := m.snapshot(params)
	var definitions []schema.Field
	if options.Type() == jsontree.Object {
		definitions = m.settle(&schema.Node{Kind: schema.Shape, Fields: m.fields(m.get(params, "definitions"), n.Span)}).Fields
		options.Set("definitions", nil)
		for _, key := range m.realm.Keys(params) {
			if goja.IsUndefined(m.get(params, key)) {
				options.Members = append(options.Members, jsontree.Member{Key: key}) // which differs from leaving it out
			}
		}
	}
	result := m.toJS(schema.ZodToJSONSchema(n, options, definitions...))
	if n.Library.IsZod4() {
		m.ignored = append(m.ignored, ignoredCall{given: n, site: m.realm.CallSite(), result: result})
	}
	return result
}

// blameConverter marks an empty schema that came from an ignoredCall. Servers often copy the result
// to add a type, and then only its $schema shows where it came from.
func (m *model) blameConverter(n *schema.Node, value goja.Value) {
	if len(m.ignored) == 0 || len(n.Value.Get("properties").Entries()) > 0 || n.Value.Get("additionalProperties") != nil {
		return
	}
	i := slices.IndexFunc(m.ignored, func(call ignoredCall) bool { return call.result == value })
	if i >= 0 || n.Value.Get("$schema").Str() == schema.Draft07 {
		call := m.ignored[max(i, 0)]
		n.Ignored, n.Span = call.given, call.site
	}
}
