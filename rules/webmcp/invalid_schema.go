package webmcp

import (
	"fmt"
	"math"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/invalid-schema",
	Severity:  rule.Error,
	Platforms: model.WebMCP,
	Summary:   "The kit throws on a tool's schema",
	Explanation: "The kit checks both schemas when a tool is defined, and is stricter than JSON Schema: every required name must be among the " +
		"properties, and a boolean or a list cannot stand for a schema. `enumParam` throws on an empty list.",
	Bad:   kitTool(`inputSchema: { type: "object", properties: { title: { type: "string" } }, required: ["titel"], additionalProperties: false }`),
	Good:  kitTool(taking("title", `{ type: "string" }`)),
	Needs: rule.Needs(analyzers.Code, analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, call := range siteOf(pass).EmptyEnums {
			pass.Report(rule.Problem{Span: call, Message: "enumParam will throw: it is given no values", Help: "list at least one value"})
		}
		eachKitTool(func(pass *rule.Pass, d *model.Definition) {
			if d.Schema != nil && d.Converter == schema.AsWritten && d.Schema.Kind != schema.JSON {
				return // schema/unconvertible says that it needs converting
			}
			v := validation{pass, d}
			v.node(inputOf(pass, d), "inputSchema")
			if d.Output != nil && d.Output.Kind == schema.JSON {
				v.node(d.Output.Value, "outputSchema")
			}
		})(pass)
	},
})

// A validation follows the kit's validateJsonSchema.
type validation struct {
	pass *rule.Pass
	tool *model.Definition
}

func (v validation) expect(holds bool, value *jsontree.Value, path, expected string) bool {
	if !holds && value != nil && value.Kind != jsontree.Unknown {
		v.pass.Report(rule.Problem{
			Span:    value.Span.Or(v.tool.Span),
			Message: fmt.Sprintf("the kit will throw on %s: %s is %.40s", v.tool, path, value.JSON()),
			Help:    "make it " + expected,
		})
	}
	return holds
}

var typeNames = []string{"object", "string", "number", "integer", "boolean", "array", "null"}

func isOtherThanType(value *jsontree.Value) bool {
	return value.Kind != jsontree.Unknown && !slices.Contains(typeNames, value.Str())
}

func (v validation) node(node *jsontree.Value, path string) {
	if !v.expect(node.Type() == jsontree.Object, node, path, `a schema object, such as { type: "string" }`) {
		return
	}
	for _, member := range node.Entries() {
		v.keyword(node, member.Key, member.Value, path+"."+member.Key)
	}
}

func (v validation) keyword(node *jsontree.Value, keyword string, value *jsontree.Value, path string) {
	isNumber := value.Kind == jsontree.Number && !math.IsInf(value.Number, 0)
	switch keyword {
	case "type":
		isList := len(value.Items) > 0 && !slices.ContainsFunc(value.Items, isOtherThanType)
		v.expect(isList || !isOtherThanType(value), value, path, "object, string, number, integer, boolean, array or null, or a list of these")
	case "properties":
		v.expect(value.Kind == jsontree.Object, value, path, "an object of schemas")
		for _, property := range value.Entries() {
			v.node(property.Value, path+"."+property.Key)
		}
	case "required":
		v.expect(value.Kind == jsontree.Array, value, path, `a list of names, beside "properties"`)
		for i, name := range value.Elements() {
			properties := node.Get("properties")
			isDeclared := name.Str() != "" && (!properties.HasKnownKeys() || properties.Get(name.Text) != nil)
			v.expect(isDeclared, name, fmt.Sprintf("%s[%d]", path, i), "the name of one of the properties")
		}
	case "anyOf":
		v.expect(len(value.Items) > 0, value, path, "a list of at least one schema")
		for i, choice := range value.Elements() {
			v.node(choice, fmt.Sprintf("%s[%d]", path, i))
		}
	case "items":
		v.node(value, path)
	case "additionalProperties":
		if value.Kind != jsontree.Bool {
			v.node(value, path)
		}
	case "enum":
		v.expect(value.Kind == jsontree.Array, value, path, "a list")
	case "minimum", "maximum":
		v.expect(isNumber, value, path, "a finite number")
	case "minItems", "maxItems", "minLength", "maxLength":
		v.expect(isNumber && value.Number >= 0 && math.Mod(value.Number, 1) == 0, value, path, "a whole number from 0")
	case "pattern":
		v.expect(value.Kind == jsontree.String && !isBrokenPattern(value.Text), value, path, "a string that JavaScript accepts as a regular expression")
	}
}
