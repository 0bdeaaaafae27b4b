package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// ranges are the pairs of keywords between which a value must lie.
var ranges = [][2]string{
	{"minimum", "maximum"}, {"exclusiveMinimum", "maximum"}, {"minimum", "exclusiveMaximum"}, {"exclusiveMinimum", "exclusiveMaximum"},
	{"minLength", "maxLength"}, {"minItems", "maxItems"},
}

var _ = rule.Declare(rule.Rule{
	ID:        "schema/unsatisfiable",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A schema has bounds that cross, a bound that is no number, or an enum without values",
	Explanation: "No value lies between such bounds, so every call that passes the parameter is refused. Given `undefined` or a word, " +
		"Zod's `min()` and `max()` check nothing or refuse everything, and Zod 4 may throw while the tools are listed.",
	Bad:   pluginWith(`schema: { count: z.number().min(100).max(1) }`),
	Good:  pluginWith(`schema: { count: z.number().min(1).max(1) }`),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			// An inferred definition was made with arguments that are made up.
			if d := listing.Definition; !d.Inferred {
				for _, part := range slices.Concat(listing.InputParts, listing.OutputParts) {
					checkRanges(pass, d, part)
				}
				d.Schema.Walk(func(n *schema.Node) { checkOperands(pass, d, n) })
				d.Output.Walk(func(n *schema.Node) { checkOperands(pass, d, n) })
			}
		}
	},
})

func checkRanges(pass *rule.Pass, d *model.Definition, part schema.Part) {
	for _, pair := range ranges {
		if low, high := part.Get(pair[0]), part.Get(pair[1]); isWritten(low) && isWritten(high) &&
			(low.Number > high.Number || low.Number == high.Number && strings.Contains(pair[0]+pair[1], "exclusive")) {
			report(pass, d, rule.Problem{
				Span:    high.Span.Or(part.At),
				Message: fmt.Sprintf("%s can never validate: %q is %s, and %q is %s", of(d, part.Field), pair[0], low.JSON(), pair[1], high.JSON()),
				Help:    "correct the bounds, or exchange them",
			})
			return
		}
	}
}

// isWritten leaves out a bound that may come from a setting, or from the length of a list that is empty here.
func isWritten(bound *jsontree.Value) bool {
	return bound.Type() == jsontree.Number && bound.Provenance != jsontree.Computed
}

func checkOperands(pass *rule.Pass, d *model.Definition, n *schema.Node) {
	if n.Kind == schema.Enum && n.LacksValue {
		report(pass, d, rule.Problem{Span: n.Span, Message: fmt.Sprintf("an enum in %s has no values, so it refuses every one", of(d, "")), Help: "pass an array of strings"})
	}
	isCompound := func(value *jsontree.Value) bool {
		return value.Type() == jsontree.Array || value.Type() == jsontree.Object
	}
	if n.Kind == schema.Enum && slices.ContainsFunc(n.Values, isCompound) {
		report(pass, d, rule.Problem{Span: n.Span, Message: fmt.Sprintf("an enum in %s holds an array or an object, which nothing that is sent can equal", of(d, "")), Help: "pass an array of strings"})
	}
	for _, check := range n.Checks {
		if check.Foreign != "" {
			report(pass, d, rule.Problem{
				Span:    check.Span.Or(n.Span),
				Message: fmt.Sprintf("a bound in %s is %s, so it does not work", of(d, ""), check.Foreign),
				Help:    "pass a number first, and a message after it",
				Related: []rule.Related{{Span: n.Span, Message: "the type", Explains: "schema/invalid"}},
			})
		}
	}
}
