package schema

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func promptWith(argument string) rule.Example {
	return rule.Example{"src/index.ts": `import { definePlugin, z } from "@weavetab/sdk";

export default definePlugin({
  name: "weavetab-plugin-notes",
  prompts: [{
    name: "note_review",
    arguments: { ` + argument + ` },
    handler: (args) => "Review your notes: " + JSON.stringify(args),
  }],
});
`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "schema/prompt-argument",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A prompt argument can never validate",
	Explanation: "MCP sends every prompt argument as a string, so `z.number()`, `z.boolean()`, an array or an object refuses " +
		"whatever the user types. If the argument is required, the prompt can never be used; if it is optional, that is a warning.",
	Bad:   promptWith(`count: z.number()`),
	Good:  promptWith(`count: z.coerce.number()`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			definition := listing.Definition
			if definition.Kind != model.Prompt || listing.Input.Checked == nil {
				continue
			}
			for _, field := range listing.Input.Checked.Fields {
				if mayAccept(field.Node, takesString, 0) {
					continue
				}
				problem := rule.Problem{
					Span:    field.Node.Core().Span.Or(field.Span),
					Message: fmt.Sprintf("%s can never validate: it arrives as a string, which %s refuses", of(definition, field.Name), field.Node.Core().Written()),
					Help:    "use z.coerce.number(), a z.enum() of strings, or z.string() and parse it in the handler",
				}
				if field.MayBeAbsent() {
					problem.Severity = rule.Warning
				}
				report(pass, definition, problem)
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "schema/not-json",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A parameter needs a value that JSON cannot carry",
	Explanation: "Zod 3's `z.date()`, `z.bigint()`, `z.set()` and `z.map()` are listed as a string, an integer or an array, but " +
		"accept only the JavaScript values themselves. Arguments arrive as JSON, so every call that passes one is refused.",
	Bad:   pluginWith(`schema: { since: z.date() }`),
	Good:  pluginWith(`schema: { since: z.coerce.date() }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			if listing.Input.Checked == nil || listing.Input.Failure != nil {
				continue
			}
			for _, field := range listing.Input.Checked.Fields {
				if core := field.Node.Core(); !mayAccept(field.Node, takesJSON, 0) {
					report(pass, listing.Definition, rule.Problem{
						Span:    core.Span.Or(field.Span),
						Message: fmt.Sprintf("%s can never validate: it arrives as JSON, which %s refuses", of(listing.Definition, field.Name), core.Written()),
						Help:    "use z.coerce.date(), z.coerce.bigint(), z.array() or z.record()",
					})
				}
			}
		}
	},
})

// maxUnions ends the search in a recursive union.
const maxUnions = 8

// mayAccept reports whether some input may pass, given which types take it as it is.
func mayAccept(n *schema.Node, takes func(*schema.Node) bool, depth int) bool {
	core := n.Core()
	if depth > maxUnions || core.Coerce || slices.ContainsFunc(n.Layers(), func(layer *schema.Node) bool { return layer.Kind == schema.Catch }) {
		return true
	}
	switch core.Kind {
	case schema.Union, schema.Xor, schema.Intersection:
		return slices.ContainsFunc(core.Members, func(member *schema.Node) bool { return mayAccept(member, takes, depth+1) })
	default:
		return takes(core)
	}
}

func takesJSON(n *schema.Node) bool {
	return !slices.Contains([]schema.Kind{schema.Date, schema.BigInt, schema.Set, schema.Map}, n.Kind)
}

func takesString(n *schema.Node) bool {
	if values, closed := n.Choices(); closed {
		return slices.ContainsFunc(values, func(value *jsontree.Value) bool { return value.Type() == jsontree.String })
	}
	return takesJSON(n) && !slices.Contains([]schema.Kind{
		schema.Number, schema.Boolean, schema.Object, schema.Array, schema.Tuple, schema.Record, schema.Discriminated,
	}, n.Kind)
}
