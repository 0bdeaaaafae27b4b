package schema

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/not-enforced",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The host drops part of a schema, or turns a parameter into a string",
	Explanation: "Weavetab rebuilds each schema from its top-level fields. Of JSON Schema it keeps only each property's plain " +
		"type and description, and from 2.6.4 its string enum and default; a property with a list of types, `anyOf` or " +
		"`$ref` becomes a string. Of a Zod object it keeps the fields with all their checks, and loses what is said of the " +
		"object itself. What is dropped is neither shown to the agent nor checked.",
	Bad:   pluginWith(`schema: { type: "object", properties: { limit: { type: "number", maximum: 50 } } }`),
	Good:  pluginWith(`schema: { limit: z.number().max(50) }`),
	Needs: rule.Needs(analyzers.Served, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			for _, group := range grouped(losses(pass, listing)) {
				report(pass, listing.Definition, narrowed(listing.Definition, group))
			}
		}
	},
})

// grouped puts together what the same releases lose of one parameter.
func grouped(all []hostLoss) [][]hostLoss {
	var groups [][]hostLoss
	index := map[[2]string]int{}
	for _, loss := range all {
		key := [2]string{loss.Field, loss.verdict.Subject()}
		if i, known := index[key]; known && loss.Kind == groups[i][0].Kind {
			groups[i] = append(groups[i], loss)
		} else if loss.Kind != schema.Emptied {
			index[key], groups = len(groups), append(groups, []hostLoss{loss})
		}
	}
	return groups
}

func narrowed(definition *model.Definition, group []hostLoss) rule.Problem {
	first := group[0]
	subject, target := first.verdict.Subject(), of(definition, first.Field)
	problem := rule.Problem{Span: first.Span, Help: "write the parameters with Zod, whose checks the host keeps" + first.verdict.OrRequire()}
	if first.Kind == schema.Stringified {
		problem.Message = fmt.Sprintf("%s will accept only a string for %s: it cannot read %s", subject, target, first.What)
		return problem
	}
	var dropped []string
	for _, loss := range group {
		dropped = append(dropped, loss.What)
	}
	problem.Message = fmt.Sprintf("%s will drop %s from %s, with no warning", subject, prose.And(dropped), target)
	if first.Field == "" {
		problem.Help = "declare every parameter as a field, and check the rest in the handler"
	}
	return problem
}
