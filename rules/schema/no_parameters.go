package schema

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/no-parameters",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A schema is served with no parameters at all",
	Explanation: "Weavetab and version 1 of the MCP SDK look for the fields of an object. When the root is anything else (a Zod 3 " +
		"object with `.refine()`, a transform, a union, a record, JSON Schema without `properties`), they find none and say " +
		"nothing. The agent is told that the tool takes no arguments, and on Weavetab the handler always gets `{}`. Before " +
		"2.6.4, Weavetab also passes over the key `inputSchema`.",
	Bad:   pluginWith(`schema: z.object({ from: z.number(), to: z.number() }).refine((range) => range.from <= range.to)`),
	Good:  pluginWith(`schema: z.object({ from: z.number().refine((from) => from > 0), to: z.number() })`),
	Needs: rule.Needs(analyzers.Served, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			for _, loss := range losses(pass, listing) {
				if loss.Kind == schema.Emptied {
					report(pass, listing.Definition, emptied(listing.Definition, loss))
				}
			}
		}
	},
})

func emptied(definition *model.Definition, loss hostLoss) rule.Problem {
	problem := rule.Problem{Span: loss.Span, Severity: loss.verdict.Severity()}
	subject := loss.verdict.Subject()
	switch written := definition.Schema; {
	case definition.SchemaKey == "inputSchema" && definition.Platform == model.Weavetab && !loss.verdict.Hosts.Newest().ReadsInputSchema:
		problem.Help = `rename the key to "schema"` + loss.verdict.OrRequire()
	case written.Kind == schema.JSON:
		problem.Help = `write {"type": "object", "properties": {...}}, or use z.object()` + loss.verdict.OrRequire()
	default:
		problem.Help = "make the root a plain z.object(), and check the rest in the handler"
	}
	if definition.Platform != model.Weavetab {
		subject = "the MCP SDK"
		if kind := definition.Schema.Core().Kind; kind == schema.Any || kind == schema.Unknown || kind == schema.Record {
			problem.Severity = rule.Warning // no field is hidden, and any arguments still reach the handler
		}
	}
	problem.Message = fmt.Sprintf("%s will serve %s without its parameters: it cannot read fields from %s", subject, definition, loss.What)
	return problem
}
