package schema

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/unconvertible",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP | model.WebMCP,
	Summary:   "A schema makes registration, the tool list or every call throw",
	Explanation: "Zod 4 refuses to write a date, a bigint, a set, a map, a custom type or the result of a transform as JSON " +
		"Schema, and one such field fails `tools/list` for the whole server. The MCP SDK also throws on a shape that mixes " +
		"Zod 3 with Zod 4 or holds something else, and on plain JSON Schema. Version 2 does not take Zod 3 at all.",
	Bad:   importing(`import * as z4 from "zod/v4";`, pluginWith(`schema: { since: z4.date() }`)),
	Good:  importing(`import * as z4 from "zod/v4";`, pluginWith(`schema: { since: z4.iso.datetime() }`)),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		listedAt := map[source.Span]bool{}
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			definition, failure := listing.Definition, cmp.Or(listing.Input.Failure, listing.Output.Failure)
			// The arguments of a prompt are listed by name, and need not become JSON Schema.
			if failure == nil || definition.Kind == model.Prompt && failure.Stage == schema.Listing && definition.Converter != schema.MCP2 {
				continue
			}
			problem := rule.Problem{Span: failure.Span, Message: consequence(definition, failure.Stage) + ": " + failure.Reason, Help: failure.Remedy}
			// One line of a handler may list every tool's schema, and is the one to change.
			if key := definition.Fields.Member(definition.SchemaKey).KeySpan; definition.Passing == model.AsRequest && key.IsValid() && listing.Input.Failure != nil {
				if listedAt[key] {
					continue
				}
				listedAt[key], problem.Related = true, []rule.Related{{Span: key, Message: "it is listed here"}}
			}
			report(pass, definition, problem)
		}
	},
})

func consequence(definition *model.Definition, stage schema.Stage) string {
	switch {
	case stage == schema.Calling:
		return fmt.Sprintf("every call of %s will fail", definition)
	case stage == schema.Registering || definition.Converter == schema.ZodOutput:
		return fmt.Sprintf("registering %s will throw", definition)
	case definition.Platform == model.WebMCP:
		return fmt.Sprintf("%s will have no usable schema", definition)
	case stage == schema.Describing:
		return fmt.Sprintf("%s will be served without its fields", definition)
	default:
		return fmt.Sprintf("%s will break the server's whole list of %ss", definition, strings.Replace(string(definition.Kind), "override", "tool", 1))
	}
}
