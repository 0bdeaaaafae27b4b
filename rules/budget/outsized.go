package budget

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A tool is outsized when it passes all three: a long description among a few short ones costs little,
// and one of three equal tools has a third.
const (
	outsizedTokens  = 1000
	outsizedPercent = 25 // of the package's tools together
	outsizedFactor  = 5  // times the median of the others
)

func choosingAmong(folders int) rule.Example {
	return rule.Example{"src/index.ts": fmt.Sprintf(`import { z } from "zod";

const folders = Array.from({ length: %d }, (_, i) => "folder-" + i);
export default {
  tools: [
    { name: "note_count", description: "Counts the notes.", handler: () => 0 },
    { name: "note_move", description: "Moves the note.", schema: { to: z.enum(folders) }, handler: ({ to }) => to },
  ],
};`, folders)}
}

var _ = rule.Declare(rule.Rule{
	ID:        "budget/outsized-tool",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.WebMCP | model.ToolList,
	Summary:   "One tool takes an outsized share of the package's context",
	Explanation: "A tool's name, description and input schema are sent in every conversation, whether or not it is called. A tool is outsized when " +
		"it has over 1,000 tokens, over a quarter of those of all the package's tools, and over five times the median of the others. " +
		"The usual cause is a long list of values, or a whole API's types.",
	Bad:   choosingAmong(400),
	Good:  choosingAmong(200),
	Needs: rule.Needs(analyzers.Context, analyzers.Code),
	Check: func(pass *rule.Pass) {
		cost := rule.Get(pass, analyzers.Context)
		if len(cost.Largest) < 2 || !rule.Get(pass, analyzers.Code).Complete() {
			return
		}
		others := cost.Largest[1:]
		median := cost.ByTool[others[len(others)/2]]
		for _, tool := range cost.Largest {
			units := cost.ByTool[tool]
			if analyzers.Tokens(units) <= outsizedTokens || 100*units <= outsizedPercent*cost.Tools || units <= outsizedFactor*median {
				return
			}
			pass.Report(rule.Problem{
				Span: tool.Span,
				Message: fmt.Sprintf("%s takes about %d tokens of every conversation, %d%% of what the package's %d tools take together",
					tool, analyzers.Tokens(units), 100*units/cost.Tools, len(cost.Largest)),
				Help: "move lists of values and reference material into a resource or a result",
			})
		}
	},
})
