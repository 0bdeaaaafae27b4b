package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/client-profile",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A schema breaks the limits of a client profile that you chose",
	Explanation: "Some modes accept only part of JSON Schema, and ordinary Zod output breaks them, so they are checked only on " +
		"request. The profiles are `claude-strict`, `openai-strict`, `gemini` (its `parameters` field) and `kimi`.",
	Bad:     pluginWith(`schema: { title: z.string().optional() }`),
	Good:    pluginWith(`schema: { title: z.string().nullable() }`),
	Options: analyzers.Options{Clients: []string{"openai-strict"}},
	Needs:   rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, limit := range client.Chosen(rule.Get(pass, analyzers.Input).Options.Clients) {
			for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
				checkLimit(pass, limit, listing)
			}
		}
	},
})

var remedies = map[client.Aspect]string{
	client.RefusedKeyword:   "leave the keyword out, and check it in the handler",
	client.OnlyKeywords:     "leave the keyword out, and check it in the handler",
	client.OpenObject:       `add "additionalProperties": false, or .strict()`,
	client.OptionalProperty: "require the properties, and let null stand for none",
	client.UnionProperty:    "give the properties one type each",
	client.PropertyCount:    "split the tool, or drop properties",
	client.EnumCount:        "take a string, and check it in the handler",
	client.MinItems:         "check the length in the handler",
	client.Depth:            "flatten the schema",
	client.ParameterName:    "rename it, here and in the handler",
	client.StringEnum:       "write the values as strings",
	client.RefTarget:        "write the definition in place",
	client.Recursion:        "spell it out to a fixed depth",
}

// checkLimit reports the first place at which a schema passes a limit.
func checkLimit(pass *rule.Pass, limit client.Limit, listing *analyzers.Listing) {
	total := 0
	for _, part := range listing.InputParts {
		fault := partFault(limit, part, listing.Input.JSON)
		if count, what := counted(limit.Aspect, part.Value); count > 0 {
			total += count
			if limit.Max == 0 {
				fault = "has " + what
			} else if total > limit.Max {
				fault = fmt.Sprintf("takes the number of %s past %d", what, limit.Max)
			}
		}
		if fault != "" {
			report(pass, listing.Definition, rule.Problem{
				Span:    part.At,
				Message: fmt.Sprintf("%s %s, so %s will refuse the tool", of(listing.Definition, part.Field), fault, limit.Client),
				Help:    remedies[limit.Aspect] + "; see " + limit.Source,
			})
			return
		}
	}
}

// counted returns what one schema adds to a total that is limited.
func counted(aspect client.Aspect, part *jsontree.Value) (count int, what string) {
	properties := parameters(part)
	switch aspect {
	case client.PropertyCount:
		return len(properties), "properties"
	case client.EnumCount:
		return len(part.Get("enum").Elements()), "enum values"
	case client.OptionalProperty:
		return len(slices.DeleteFunc(properties, func(property jsontree.Member) bool {
			return schema.IsRequired(part, property.Key) || property.Value.Type() == jsontree.Unknown || part.Get("required").HasUnknown()
		})), "optional properties"
	case client.UnionProperty:
		return len(slices.DeleteFunc(properties, func(property jsontree.Member) bool {
			return property.Value.Get("anyOf") == nil && len(schema.Types(property.Value)) < 2
		})), "properties with several types"
	default:
		return 0, ""
	}
}

func partFault(limit client.Limit, part schema.Part, root *jsontree.Value) string {
	reference := part.Get("$ref").Str()
	switch limit.Aspect {
	case client.RefusedKeyword, client.OnlyKeywords:
		for _, member := range part.Entries() {
			if member.Key != jsontree.UnknownKey && limit.Lists(member.Key) == (limit.Aspect == client.RefusedKeyword) {
				return fmt.Sprintf("uses %q", member.Key)
			}
		}
	case client.OpenObject:
		others := part.Get("additionalProperties")
		if slices.Contains(schema.Types(part.Value), "object") && !others.IsFalse() && !others.HasUnknown() && !part.HidesKeys() {
			return `lacks "additionalProperties": false`
		}
	case client.MinItems:
		if least := part.Get("minItems"); least.Type() == jsontree.Number && least.Number > float64(limit.Max) {
			return fmt.Sprintf(`has a "minItems" above %d`, limit.Max)
		}
	case client.Depth:
		if part.Depth > limit.Max {
			return fmt.Sprintf("is more than %d levels deep", limit.Max)
		}
	case client.ParameterName:
		if fault := nameFault(limit, part.Field); part.Depth == 1 && fault != "" {
			return "has a name that " + fault
		}
	case client.StringEnum:
		if slices.ContainsFunc(part.Get("enum").Elements(), func(v *jsontree.Value) bool { return v.Kind != jsontree.String && v.Kind != jsontree.Unknown }) {
			return "has an enum value that is not a string"
		}
	case client.RefTarget:
		if reference != "" && !strings.HasPrefix(reference, limit.Words) {
			return fmt.Sprintf("refers to %q, outside %q", reference, limit.Words)
		}
	case client.Recursion:
		if reference != "" && leadsTo(root, reference, part.Value, map[string]bool{}) {
			return "is recursive"
		}
	}
	return ""
}

func leadsTo(root *jsontree.Value, reference string, start *jsontree.Value, followed map[string]bool) bool {
	if reference == "" || followed[reference] {
		return false
	}
	followed[reference] = true
	return slices.ContainsFunc(schema.Parts(schema.Resolve(root, reference)), func(part schema.Part) bool {
		return part.Value == start || leadsTo(root, part.Get("$ref").Str(), start, followed)
	})
}
