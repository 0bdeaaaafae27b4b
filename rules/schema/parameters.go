package schema

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/parameter-name",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A client refuses a parameter's name",
	Explanation: "The Claude API takes only 1 to 64 letters, digits, `_`, `.` and `-` for a top-level parameter, and refuses " +
		"the whole request otherwise. Names taken from a web API, such as `ids[]` or `$filter`, are the usual cause. Nested keys are free.",
	Bad:   pluginWith(`schema: { "ids[]": z.array(z.string()) }`),
	Good:  pluginWith(`schema: { query: z.object({ "ids[]": z.array(z.string()) }) }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		limits := client.On(client.ParameterName)
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			for _, parameter := range parameters(listing.Input.JSON) {
				if refusers := limits.Where(func(l client.Limit) bool { return nameFault(l, parameter.Key) != "" }); len(refusers) > 0 {
					report(pass, listing.Definition, rule.Problem{
						Span:    parameter.KeySpan,
						Message: fmt.Sprintf("%s will refuse %s: the name of parameter %q %s", refusers, listing.Definition, parameter.Key, nameFault(refusers[0], parameter.Key)),
						Help:    "rename it, here and in the handler",
					})
				}
			}
		}
	},
})

// nameFault returns "" for a parameter name that the limit allows.
func nameFault(limit client.Limit, name string) string {
	switch stray := limit.Stray(name); {
	case stray != "":
		return fmt.Sprintf("holds %q", stray)
	case name == "" || len(name) > limit.Max:
		return fmt.Sprintf("is not 1 to %d characters long", limit.Max)
	default:
		return ""
	}
}

var _ = rule.Declare(rule.Rule{
	ID:          "schema/boolean-property",
	Severity:    rule.Warning,
	Platforms:   model.MCP | model.ToolList,
	Summary:     "A property's schema is `true` or `false`",
	Explanation: "JSON Schema allows it, but clients built on version 1 of the TypeScript SDK expect an object there, and drop the server's whole list.",
	Bad:         withParameter(`value: true`),
	Good:        withParameter(`value: {}`),
	Needs:       rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			for _, property := range slices.Concat(parameters(listing.Input.JSON), parameters(listing.Output.JSON)) {
				if property.Value.Type() == jsontree.Bool {
					report(pass, listing.Definition, rule.Problem{
						Span: property.Value.Span,
						Message: fmt.Sprintf("property %q of %s has %s for its schema, so %s will drop the whole tool list",
							property.Key, listing.Definition, property.Value.JSON(), client.On(client.BooleanProperty)),
						Help: "write {} to allow anything, or leave the property out",
					})
				}
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "schema/undeclared-required",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "`required` names a property that the schema does not declare",
	Explanation: "It is nearly always a misspelling or a leftover. The property that was meant stays optional, and the agent " +
		"is told nothing about the one that is named.",
	Bad:   pluginWith(`schema: { type: "object", properties: { title: { type: "string" } }, required: ["titel"] }`),
	Good:  pluginWith(`schema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] }`),
	Needs: rule.Needs(analyzers.Served),
	Check: inWrittenParts(checkRequired),
})

// inWrittenParts applies a check to each part of the input schemas that are written as JSON.
func inWrittenParts(check func(*rule.Pass, *model.Definition, schema.Part)) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			if written := listing.Definition.Schema; written != nil && written.Kind == schema.JSON {
				for _, part := range schema.Parts(written.Value) {
					check(pass, listing.Definition, part)
				}
			}
		}
	}
}

func checkRequired(pass *rule.Pass, definition *model.Definition, part schema.Part) {
	properties := part.Get("properties")
	isForgotten := properties == nil && part.Keyword == "" && part.Get("required") != nil &&
		!slices.ContainsFunc(part.Entries(), func(member jsontree.Member) bool { return meantKeyword(part, member) == "properties" })
	// Under or beside a combinator, another schema may declare the property.
	if properties.Type() != jsontree.Object && !isForgotten || properties.HidesKeys() || part.HidesKeys() ||
		!slices.Contains([]string{"", "properties", "items"}, part.Keyword) || part.Get("additionalProperties").Truthy() ||
		cmp.Or(part.Get("allOf"), part.Get("anyOf"), part.Get("oneOf"), part.Get("$ref"), part.Get("patternProperties")) != nil {
		return
	}
	var names []string
	declared := map[string]bool{}
	for _, property := range properties.Entries() {
		names, declared[property.Key] = append(names, property.Key), true
	}
	for _, item := range part.Get("required").Elements() {
		if name, known := item.AsString(); known && !declared[name] {
			report(pass, definition, rule.Problem{
				Span:    item.Span.Or(part.At),
				Message: fmt.Sprintf("%s requires %q, which it does not declare", of(definition, part.Field), name),
				Help:    cmp.Or(suggest.DidYouMean(name, names), `add it to "properties", or take it out of "required"`),
			})
		}
	}
}
