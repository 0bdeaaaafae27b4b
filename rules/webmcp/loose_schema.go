package webmcp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var needsSchemas = rule.Needs(analyzers.Code, analyzers.Served)

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/open-schema",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A kit tool's schema is not a closed object with required fields",
	Explanation: "The kit checks input against the schema and nothing else, so an open schema lets a misspelt or invented key through, and one " +
		"without `required` lets an empty call through. The latter is a note; where every parameter is optional, say so with `required: []`.",
	Bad:   kitTool(`inputSchema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] }`),
	Good:  kitTool(taking("title", `{ type: "string" }`)),
	Needs: needsSchemas,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		root := inputOf(pass, d)
		if !root.HasKnownKeys() || root.Get("type").HasUnknown() {
			return
		}
		problem := rule.Problem{Span: at(d, d.SchemaKey)}
		switch extra := root.Get("additionalProperties"); {
		case !slices.Contains(schema.Types(root), "object"):
			problem.Message, problem.Help = fmt.Sprintf("the schema of %s is not an object, though agents always send one", d), `give it type: "object"`
		case extra == nil || extra.IsTrue():
			problem.Message, problem.Help = fmt.Sprintf("the schema of %s is open, so keys that it does not declare reach the tool", d), "add additionalProperties: false"
		case root.Get("required") == nil && len(root.Get("properties").Entries()) > 0 && d.Converter == schema.AsWritten:
			problem.Severity = rule.Note // a tool of filters is right to require none
			problem.Message, problem.Help = fmt.Sprintf("the schema of %s requires nothing, so a call without input reaches the tool", d), "list the required names, or write required: []"
		default:
			return
		}
		pass.Report(problem)
	}),
})

// ignoredKeywords are those that restrict input in JSON Schema and not in the kit.
var ignoredKeywords = []string{"const", "oneOf", "allOf", "not", "$ref", "format", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems"}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/ignored-keyword",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A schema relies on something that the kit does not enforce",
	Explanation: "The kit ignores `const`, `oneOf`, `allOf`, `not`, `$ref`, `format`, exclusive bounds, `multipleOf` and `uniqueItems`, and does not " +
		"apply `default`. With a guard, which may check the same, and for `format` and `default`, which still guide an agent, it is a note. " +
		"`defineZodTool` enforces all of its schema, but lists a field with `.default()` as required.",
	Bad:   kitTool(taking("count", `{ type: "integer", exclusiveMinimum: 0 }`)),
	Good:  kitTool(taking("count", `{ type: "integer", minimum: 1 }`)),
	Needs: needsSchemas,
	Check: eachKitTool(func(pass *rule.Pass, d *model.Definition) {
		if d.Converter == schema.ZodOutput {
			reportZodDefaults(pass, d)
			return
		}
		if d.Page.API == model.KitForm {
			return // the form itself validates
		}
		for _, part := range rule.Get(pass, analyzers.Served).Of(d).InputParts {
			for _, member := range part.Entries() {
				problem := rule.Problem{Span: member.KeySpan.Or(part.At).Or(d.Span)}
				switch {
				case member.Key == "default":
					problem.Message, problem.Help = fmt.Sprintf(`the kit does not apply "default", so %s may get no value here`, d), "apply the default in execute"
				case slices.Contains(ignoredKeywords, member.Key):
					problem.Message = fmt.Sprintf("the kit does not enforce %q, so input that breaks it reaches %s", member.Key, d)
					problem.Help = "use enum, anyOf, minimum, maximum or pattern, or check it in a guard"
				default:
					continue
				}
				if member.Key == "default" || member.Key == "format" || d.Fields.Get("guard") != nil {
					problem.Severity = rule.Note
				}
				pass.Report(problem)
			}
		}
	}),
})

func reportZodDefaults(pass *rule.Pass, d *model.Definition) {
	root := inputOf(pass, d)
	for _, property := range root.Get("properties").Entries() {
		if property.Value.Get("default") != nil && schema.IsRequired(root, property.Key) {
			pass.Report(rule.Problem{
				Span:    property.KeySpan.Or(d.Span),
				Message: fmt.Sprintf("the default of %q never applies: the kit lists it as required, and refuses a call of %s without it", property.Key, d),
				Help:    "make it .optional(), and apply the default in execute",
			})
		}
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "webmcp/undeclared-input",
	Severity:  rule.Warning,
	Platforms: model.WebMCP,
	Summary:   "A tool reads a key that its schema does not declare",
	Explanation: "An agent sends what the schema lists, and a closed schema lets nothing else through, so the value is undefined. " +
		"Where the schema is open and the tool also reads every key that it declares, the other one may be an alias, and it is a note.",
	Bad:   kitTool(taking("title", `{ type: "string" }`), "execute: (input) => find(input.name)"),
	Good:  kitTool(taking("title", `{ type: "string" }`), "execute: (input) => find(input.title)"),
	Needs: needsSchemas,
	Check: eachTool(func(pass *rule.Pass, d *model.Definition) {
		root := inputOf(pass, d)
		properties, extra := root.Get("properties"), root.Get("additionalProperties")
		if !root.HasKnownKeys() || !properties.HasKnownKeys() || extra.Truthy() ||
			slices.ContainsFunc(root.Entries(), func(m jsontree.Member) bool { return slices.Contains(addingKeywords, m.Key) }) {
			return
		}
		read := map[string]bool{}
		for _, mention := range d.Page.Reads {
			read[mention.Name] = true
		}
		var declared []string
		mayBeAlias := !extra.IsFalse()
		for _, property := range properties.Entries() {
			declared, mayBeAlias = append(declared, property.Key), mayBeAlias && read[property.Key]
		}
		for _, mention := range d.Page.Reads {
			if !read[mention.Name] || properties.Get(mention.Name) != nil {
				continue
			}
			read[mention.Name] = false // once is enough
			problem := rule.Problem{
				Span:    mention.Span,
				Message: fmt.Sprintf("%s reads %q, which its schema does not declare, so no agent sends it", d, mention.Name),
				Help:    cmp.Or(suggest.DidYouMean(mention.Name, declared), "declare it, or read a declared key"),
				Related: []rule.Related{{Span: root.Span, Message: "the schema is here"}},
			}
			if mayBeAlias && len(declared) > 0 {
				problem.Severity = rule.Note
			}
			pass.Report(problem)
		}
	}),
})

// addingKeywords may declare keys beside "properties".
var addingKeywords = []string{"anyOf", "oneOf", "allOf", "$ref", "patternProperties", "then"}
