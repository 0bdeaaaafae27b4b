package schema

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func describing(units int) rule.Example {
	example := pluginWith(`schema: {}`)
	example["src/index.ts"] = strings.Replace(example["src/index.ts"], `"Finds notes."`, fmt.Sprintf(`"word ".repeat(%d)`, units/5), 1)
	return example
}

// quotedBeforeCut is in UTF-16 units.
const quotedBeforeCut = 30

var _ = rule.Declare(rule.Rule{
	ID:        "schema/description-cut",
	Severity:  finding.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A client cuts a tool's description short",
	Explanation: "Claude Code keeps 4,096 characters of a description, and kept 2,048 before 2.1.296. It says nothing of the " +
		"cut, so a model that gets half of a list invents the rest.",
	Bad:   describing(6000),
	Good:  describing(2000),
	Needs: rule.Needs(analyzers.Served),
	Check: func(pass *rule.Pass) {
		limits := client.On(client.DescriptionSize)
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			description := listing.Definition.Description
			size := source.UTF16Len(description.Str())
			exceeded := limits.Below(size)
			if len(exceeded) == 0 {
				continue
			}
			limit := exceeded[len(exceeded)-1]
			from, cut := source.UTF16Offset(description.Text, limit.Max-quotedBeforeCut), source.UTF16Offset(description.Text, limit.Max)
			report(pass, listing.Definition, rule.Problem{
				Span: description.SpanOf(cut, len(description.Text)),
				Message: fmt.Sprintf("%s will cut the description of %s at %d of its %d characters, after %q",
					limit.Client, listing.Definition, limit.Max, size, "…"+description.Text[from:cut]),
				Help: fmt.Sprintf("keep it within %d, and move reference material into a resource or a result", exceeded[0].Max),
			})
		}
	},
})

func registering(count int) rule.Example {
	return rule.Example{"src/index.ts": fmt.Sprintf(`import { definePlugin } from "@weavetab/sdk";

export default definePlugin({
  name: "weavetab-plugin-notes",
  tools: Array.from({ length: %d }, (_, i) => ({ name: "note_" + i, description: "Reads a note.", handler: () => i })),
});
`, count)}
}

var _ = rule.Declare(rule.Rule{
	ID:          "schema/too-many-tools",
	Severity:    finding.Warning,
	Platforms:   model.Weavetab | model.MCP,
	Summary:     "A package has more tools than a client takes",
	Explanation: "Windsurf takes 100 tools, and VS Code and the OpenAI API 128, counted over all of a user's servers. Tools behind a flag or a setting are not counted here.",
	Bad:         registering(101),
	Good:        registering(100),
	Needs:       rule.Needs(analyzers.Served, analyzers.Mounted),
	Check: func(pass *rule.Pass) {
		var tools []*model.Definition
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			if definition := listing.Definition; !definition.Conditional && rule.Get(pass, analyzers.Mounted).Accepts(definition) {
				tools = append(tools, definition)
			}
		}
		if exceeded := client.On(client.ToolCount).Below(len(tools)); len(exceeded) > 0 {
			pass.Report(rule.Problem{
				Span:    tools[exceeded[0].Max].Span,
				Message: fmt.Sprintf("%s will not take all of the package's %d tools", exceeded, len(tools)),
				Help:    fmt.Sprintf("offer at most %d by default, and put the others behind a setting", exceeded[0].Max),
			})
		}
	},
})
