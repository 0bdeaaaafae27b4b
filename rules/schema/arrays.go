package schema

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/array-without-items",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "An array is served without `items`",
	Explanation: "VS Code and the OpenAI API refuse such a tool. What counts is the served schema: Zod 3's `z.array(z.any())` " +
		"comes out without `items`, and Weavetab drops `items` from every array that is written as JSON Schema.",
	Bad:   pluginWith(`schema: { values: z.array(z.any()) }`),
	Good:  pluginWith(`schema: { values: z.array(z.unknown()) }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			definition := listing.Definition
			for _, part := range listing.InputParts {
				if !slices.Contains(schema.Types(part.Value), "array") || part.Get("items") != nil || part.HidesKeys() || part.Keyword == "" {
					continue
				}
				cause, help := `is an array without "items"`, "add items; {} allows anything"
				switch {
				case part.Get("prefixItems") != nil:
					help = "use an array of fixed length in place of the tuple"
				case definition.Schema.Kind != schema.JSON:
					help = "give the elements a type; z.unknown() allows anything"
				case definition.Platform == model.Weavetab:
					cause, help = `loses its "items" in the host`, "write the parameters with Zod, whose element types the host keeps"
				}
				report(pass, definition, rule.Problem{
					Span:    part.At,
					Message: fmt.Sprintf("%s %s, so %s will refuse the tool", of(definition, part.Field), cause, client.On(client.ArrayItems)),
					Help:    help,
				})
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "schema/tuple",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A tuple is served with a list as `items`",
	Explanation: "That spelling belongs to draft 7. The Claude API reads every schema as 2020-12, where it is invalid, and " +
		"refuses the whole request. `prefixItems` fails in other clients, so avoid tuples altogether.",
	Bad:   pluginWith(`schema: { range: z.tuple([z.number(), z.number()]) }`),
	Good:  pluginWith(`schema: { range: z.array(z.number()).length(2) }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			for _, part := range listing.InputParts {
				if part.Get("items").Type() == jsontree.Array {
					report(pass, listing.Definition, rule.Problem{
						Span:    part.At,
						Message: fmt.Sprintf(`%s is served with a list as "items", so %s will refuse the tool`, of(listing.Definition, part.Field), client.On(client.TupleItems)),
						Help:    "use an array of fixed length, or an object with a name for each member",
					})
				}
			}
		}
	},
})
