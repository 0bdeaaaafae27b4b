package policy

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "policy/max-tokens",
	Severity:  rule.Error,
	Platforms: withCode | model.ToolList,
	Summary:   "The package costs more context than `maxTokens` allows",
	Explanation: "The cost is that of the instructions and of each tool's name, description and input schema, at four characters to a token. " +
		"Tools behind a flag count too. A package some of whose tools may be missing does not pass. `weavetab-lint inspect` shows each tool's share.",
	Bad:   example(`{ "maxTokens": 10 }`, "", "await Promise.resolve();"),
	Good:  example(`{ "maxTokens": 100 }`, "", "await Promise.resolve();"),
	Needs: rule.Needs(analyzers.Context, analyzers.Code),
	Check: func(pass *rule.Pass) {
		limit, isLimited := rule.Get(pass, analyzers.Input).Config.MaxTokens()
		cost, code := rule.Get(pass, analyzers.Context), rule.Get(pass, analyzers.Code)
		switch {
		case !isLimited:
		case float64(cost.Tokens()) > limit:
			problem := rule.Problem{
				Message: fmt.Sprintf("the package puts about %d tokens before the model, and maxTokens is %.0f", cost.Tokens(), limit),
				Help:    "shorten its descriptions, schemas or instructions, or raise maxTokens",
			}
			if len(cost.Largest) > 0 {
				largest := cost.Largest[0]
				problem.Span = largest.Span
				problem.Message += fmt.Sprintf("; the largest is %s, with %d", largest, analyzers.Tokens(cost.ByTool[largest]))
			}
			pass.Report(problem)
		case !code.Complete():
			pass.Report(rule.Problem{
				Span:    code.Gaps[0].Span,
				Message: fmt.Sprintf("the package may break maxTokens: some of its tools may be missing from the %d tokens that were counted", cost.Tokens()),
				Help:    acceptByHand,
			})
		}
	},
})
