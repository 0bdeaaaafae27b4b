package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/no-description",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.ToolList,
	Summary:   "A tool or command has no description",
	Explanation: "The description is all that an agent has to choose by. Before 2.6.4 a tool in the `tools` list that has none is listed and fails on every call. " +
		"A command without one fails the SDK's preflight once `weavetab build` has copied it to the manifest. On an MCP server, where it is optional, this is a note.",
	Bad:   listing(`[{ name: "note_list", handler: async () => "" }]`),
	Good:  listing("[" + listTool + "]"),
	Needs: rule.Needs(analyzers.Code, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, d := range rule.Get(pass, analyzers.Code).Definitions {
			if d.Platform == model.WebMCP || d.Kind != model.Tool && d.Kind != model.Command || !d.Fields.HasKnownKeys() || d.Description.Truthy() {
				continue
			}
			problem := rule.Problem{
				Span:    d.Span,
				Message: fmt.Sprintf("%s has no description, so an agent cannot tell when to use it", d),
				Help:    `say in "description" what it does`,
			}
			fails := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool {
				return h.NeedsToolDescription && d.Kind == model.Tool && d.Static && d.Description.Type() != jsontree.String
			})
			if d.Platform == model.MCP {
				problem.Severity = rule.Note
			} else if fails.Holds() {
				problem.Severity = fails.Severity()
				problem.Message = fmt.Sprintf("%s has no description, so every call will fail%s", d, fails.On())
			}
			for _, member := range d.Fields.Entries() {
				if member.Key != "description" && suggest.Nearest(member.Key, []string{"description"}) != "" {
					problem.Help = fmt.Sprintf(`rename %q to "description"`, member.Key)
				}
			}
			pass.Report(problem)
		}
	},
})
