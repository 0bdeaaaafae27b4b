package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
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
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A client cuts a tool's description short",
	Explanation: "Claude Code keeps 16,384 characters of a description, or 4,096 when it loads the tool up front, and kept 2,048 before 2.1.296. It says nothing of the " +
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
	Severity:    rule.Warning,
	Platforms:   model.Weavetab | model.MCP | model.ToolList,
	Summary:     "A package has more tools than a client takes",
	Explanation: "Windsurf takes 100 tools, and VS Code and the OpenAI API 128, counted over all of a user's servers. Weavetab's own tools count towards a plugin's total. Tools behind a flag or a setting are not counted here.",
	Bad:         registering(70),
	Good:        registering(50),
	Needs:       rule.Needs(analyzers.Served, analyzers.Mounted, analyzers.Code, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		var tools []*model.Definition
		for _, listing := range rule.Get(pass, analyzers.Served).ForClients() {
			if definition := listing.Definition; !definition.Conditional && rule.Get(pass, analyzers.Mounted).Accepts(definition) {
				tools = append(tools, definition)
			}
		}
		builtIn := otherBuiltIns(pass)
		exceeded := client.On(client.ToolCount).Below(len(tools) + builtIn)
		if len(exceeded) == 0 {
			return
		}
		room := exceeded[0].Max - builtIn
		problem := rule.Problem{
			Span:    tools[room].Span,
			Message: fmt.Sprintf("%s will not take all of the package's %d tools", exceeded, len(tools)),
			Help:    fmt.Sprintf("offer at most %d by default, and put the others behind a setting", room),
		}
		if len(tools) > exceeded[0].Max { // where a baseline from before the built-in tools counted has it
			problem.Span = tools[exceeded[0].Max].Span
		}
		if builtIn > 0 {
			problem.Message += fmt.Sprintf(" beside the host's %d", builtIn)
		}
		pass.Report(problem)
	},
})

// otherBuiltIns counts the tools that a Weavetab host lists beside a plugin's.
func otherBuiltIns(pass *rule.Pass) (count int) {
	code, newest := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.Hosts).Newest()
	if code.Plugin == nil {
		return 0
	}
	for _, builtIn := range host.BuiltIns {
		isTaken := slices.ContainsFunc(code.Definitions, func(d *model.Definition) bool {
			return d.Name.Str() == builtIn.Name && (d.Kind == model.Removal || d.Kind == model.Override && d.Schema != nil)
		})
		if newest.HasBuiltIn(builtIn.Name) && !isTaken {
			count++
		}
	}
	return count
}
