package schema

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/invalid",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.ToolList,
	Summary:   "A schema is not valid JSON Schema",
	Explanation: "MCP requires valid JSON Schema. The server lists a faulty one all the same, and clients that check it refuse " +
		"the tool or the whole request. The usual causes are `required: true` on a property and a type that JSON Schema lacks. " +
		"A pattern in an output schema must be valid with the `u` flag.",
	Bad:   withParameter(`title: { type: "string", required: true }`),
	Good:  withParameter(`required: { type: "boolean" }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			for _, parts := range [][]schema.Part{listing.InputParts, listing.OutputParts} {
				for _, part := range parts {
					checkValidity(pass, listing.Definition, part, parts[0].Get("$schema").Str() == schema.Draft04)
				}
			}
			checkOutputPatterns(pass, listing)
		}
	},
})

// checkOutputPatterns goes by the SDK's client, which compiles every output schema as it reads the list.
func checkOutputPatterns(pass *rule.Pass, listing *analyzers.Listing) {
	for _, part := range listing.OutputParts {
		if refused := schema.RefusedUnderUnicode(part.Get("pattern").Str()); refused != "" {
			report(pass, listing.Definition, rule.Problem{
				Span: part.Get("pattern").Span.Or(part.At),
				Message: fmt.Sprintf("a pattern in the output schema of %s has %s, which is not valid with the u flag, so %s will drop the whole tool list",
					listing.Definition, refused, client.On(client.RootType)),
				Help: "escape only the characters that have a meaning in a pattern, and all of those",
			})
		}
	}
}

// A form is what a keyword's value must be.
type form struct {
	expected string
	fits     func(*jsontree.Value) bool
}

func ofKind(kind jsontree.Kind) func(*jsontree.Value) bool {
	return func(value *jsontree.Value) bool { return value.Type() == kind }
}

func distinct(fits func(*jsontree.Value) bool) func(*jsontree.Value) bool {
	return func(list *jsontree.Value) bool {
		seen := map[string]bool{}
		return list.Kind == jsontree.Array && !slices.ContainsFunc(list.Items, func(item *jsontree.Value) bool {
			repeated := seen[item.Text]
			seen[item.Text] = true
			return item.Kind != jsontree.Unknown && (repeated || !fits(item))
		})
	}
}

func isTypeName(value *jsontree.Value) bool {
	return slices.Contains([]string{"string", "number", "integer", "boolean", "object", "array", "null"}, value.Str())
}

func formOf(keyword string) form {
	switch keyword {
	case "type":
		return form{"string, number, integer, boolean, object, array or null", func(v *jsontree.Value) bool { return isTypeName(v) || distinct(isTypeName)(v) }}
	case "required":
		return form{"a list of distinct names, beside \"properties\"", distinct(ofKind(jsontree.String))}
	case "properties", "patternProperties", "$defs", "definitions":
		return form{"an object", ofKind(jsontree.Object)}
	case "additionalProperties", "not":
		return form{"a schema, true or false", func(v *jsontree.Value) bool { return v.Kind != jsontree.Array }} // other values are parts
	case "enum", "examples":
		return form{"a list", ofKind(jsontree.Array)}
	case "anyOf", "oneOf", "allOf", "prefixItems":
		return form{"a list of at least one schema", func(v *jsontree.Value) bool { return len(v.Items) > 0 }}
	case "description", "title", "pattern", "format", "$ref":
		return form{"a string", ofKind(jsontree.String)}
	case "uniqueItems", "deprecated", "readOnly":
		return form{"true or false", ofKind(jsontree.Bool)}
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return form{"a finite number", func(v *jsontree.Value) bool { return v.Kind == jsontree.Number && !math.IsInf(v.Number, 0) }}
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return form{"a whole number from 0", func(v *jsontree.Value) bool {
			return v.Kind == jsontree.Number && v.Number >= 0 && math.Mod(v.Number, 1) == 0
		}}
	default:
		return form{fits: func(*jsontree.Value) bool { return true }}
	}
}

func checkValidity(pass *rule.Pass, definition *model.Definition, part schema.Part, draft4 bool) {
	fault := func(span source.Span, what, expected string) {
		report(pass, definition, rule.Problem{
			Span:    span.Or(part.At),
			Message: fmt.Sprintf("%s is not valid JSON Schema (%s), so %s will refuse the tool", of(definition, part.Field), what, client.On(client.Validity)),
			Help:    "make it " + expected,
		})
	}
	if part.Keyword != "" && !slices.Contains([]jsontree.Kind{jsontree.Object, jsontree.Bool, jsontree.Function}, part.Kind) {
		fault(part.At, fmt.Sprintf("%q holds %s", part.Keyword, part.JSON()), `a schema, such as {"type": "string"}`)
	}
	for _, property := range part.Get("properties").Entries() {
		if native := property.Value.Native(); native != "" {
			fault(property.Value.Span, fmt.Sprintf("%q is %s", property.Key, native), `a schema, such as {"type": "string"}`)
		}
	}
	for _, member := range part.Entries() {
		if native, form := member.Value.Native(), formOf(member.Key); native == jsontree.BigInt || native != "" && form.expected != "" {
			fault(member.Value.Span, fmt.Sprintf("%q is %s", member.Key, native), cmp.Or(form.expected, "a number"))
		}
		// A wrong root type is another rule's, and draft 4 has flags for exclusive bounds.
		if kind := member.Value.Type(); kind == jsontree.Unknown || kind == jsontree.Function || part.Keyword == "" && member.Key == "type" ||
			draft4 && strings.HasPrefix(member.Key, "exclusive") {
			continue
		}
		if form := formOf(member.Key); !form.fits(member.Value) {
			fault(member.Value.Span, fmt.Sprintf("%q is %.40s", member.Key, member.Value.JSON()), form.expected)
		}
	}
}
