package budget

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func serversOf(tools int) rule.Example {
	named := func(prefix string) string {
		return fmt.Sprintf(`Array.from({ length: %d }, (_, i) => "%s_" + i)`, tools, prefix)
	}
	return rule.Example{".vscode/mcp.json": `{ "servers": {
  "notes": { "command": "npx", "args": ["notes-server@1.0.0"] },
  "tasks": { "command": "npx", "args": ["tasks-server@1.0.0"] }
} }`}.With(sample.InstalledServer("notes-server", named("note"))).With(sample.InstalledServer("tasks-server", named("task")))
}

var _ = rule.Declare(rule.Rule{
	ID:        "budget/installed-tools",
	Severity:  rule.Warning,
	Platforms: model.Client | model.Plugins,
	Summary:   "What is installed has more tools together than a client takes",
	Explanation: "Windsurf takes 100 tools in all, and VS Code and the OpenAI API 128. A configuration is held to its own client's limit, and the plugins folder, " +
		"with Weavetab's own tools, to every client's. Tools behind a flag or a setting, and those of a server that was not read, are not counted.",
	Bad:   serversOf(65),
	Good:  serversOf(64),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		set := rule.Get(pass, analyzers.Set)
		limits, whose := client.On(client.ToolCount), "the host and its plugins"
		if set.Config != nil {
			limits, whose = set.Config.Dialect.Limits(client.ToolCount), "these servers"
		}
		for _, session := range set.Sessions() {
			total, largest := countTools(set, session)
			if exceeded := limits.Below(total); len(exceeded) > 0 {
				pass.ReportOnce(largest, rule.Problem{
					Span:    largest.Span,
					Message: fmt.Sprintf("%s will not take all %d tools of %s; %s has the most", exceeded, total, whose, largest),
					Help:    fmt.Sprintf("switch off %d of them", total-exceeded[0].Max),
				})
			}
		}
	},
})

// countTools counts a name once among plugins, which share one server, and once for each server otherwise.
func countTools(set *installed.Set, session []*installed.Member) (total int, largest *installed.Member) {
	names, most := map[[2]string]bool{}, 0
	if set.Config == nil {
		for _, name := range host.All().Newest().BuiltInNames() {
			names[[2]string{"", name}] = true
		}
	}
	for _, m := range session {
		server := ""
		if m.Server != nil {
			server = m.Name
		}
		tools := slices.DeleteFunc(m.Of(model.Tool), func(tool installed.Offer) bool { return tool.Conditional })
		for _, tool := range tools {
			names[[2]string{server, tool.Key}] = true
		}
		for _, removal := range m.Of(model.Removal) {
			delete(names, [2]string{server, removal.Key})
		}
		if len(tools) > most {
			most, largest = len(tools), m
		}
	}
	return len(names), largest
}

func pluginsSaying(units int) rule.Example {
	members := fmt.Sprintf(`tools: [], instructions: "word ".repeat(%d)`, units/5)
	return sample.InstalledPlugin("notes", "", members).With(sample.InstalledPlugin("tasks", "", members))
}

var _ = rule.Declare(rule.Rule{
	ID:        "budget/installed-instructions",
	Severity:  rule.Warning,
	Platforms: model.Plugins,
	Summary:   "The installed plugins' instructions are together more than a client keeps",
	Explanation: "Weavetab joins every plugin's instructions and a line for each of its commands into one text, with no limit on the sum. " +
		"Claude Code keeps 4,096 characters of it, and says nothing of the cut. So of two plugins that use their whole budget, the second loses three quarters.",
	Bad:   pluginsSaying(2500),
	Good:  pluginsSaying(1900),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		limit, total := client.On(client.InstructionsSize)[0], len("## Active Weavetab Plugins\n")
		var cut []*installed.Member
		var names []string
		for _, m := range rule.Get(pass, analyzers.Set).Sessions()[0] {
			total += m.Guide
			if total > limit.Max && m.Guide > 0 {
				cut, names = append(cut, m), append(names, m.Name)
			}
		}
		if len(cut) > 0 {
			pass.Report(rule.Problem{
				Span: cut[0].Span,
				Message: fmt.Sprintf("the plugins' instructions come to about %d characters, and %s keeps %d: in the folder's order, it cuts those of %s",
					total, limit.Client, limit.Max, prose.Quoted(names)),
				Help: "switch off the plugins that you do not use",
			})
		}
	},
})
