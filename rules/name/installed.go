package name

import (
	"fmt"
	"math"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func offering(plugin, tool string) rule.Example {
	return sample.InstalledPlugin(plugin, `"tools": { "add": true }`, `tools: [{ name: "`+tool+`", description: "Lists them.", handler: () => "" }]`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "name/plugin-clash",
	Severity:  rule.Warning,
	Platforms: model.Plugins,
	Summary:   "Two installed plugins define the same tool, prompt or resource",
	Explanation: "Weavetab prefixes nothing. The tool of the plugin that mounts last replaces the other's, with no permission beyond `tools.add` and no line in the log, " +
		"and unloading either deletes it. Of two prompts or resources the first stays. The order is that of the folder, and a plugin that is reloaded goes last.",
	Bad:   offering("notes", "list").With(offering("tasks", "list")),
	Good:  offering("notes", "note_list").With(offering("tasks", "task_list")),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		set := rule.Get(pass, analyzers.Set)
		for _, kind := range []model.Kind{model.Tool, model.Prompt, model.Resource} {
			outcome := "the host skips that of whichever mounts last"
			if kind == model.Tool {
				outcome = "whichever mounts last silently replaces the other's"
			}
			for _, r := range set.Rivalries(kind) {
				pass.Report(rule.Problem{
					Span:    set.Locate(r.Second.Member, r.Second.Offer),
					Message: fmt.Sprintf("%s and %s both define %s %q, so %s", r.First, r.Second, kind, r.First.Offer.Key, outcome),
					Help:    "switch off one of the plugins, or ask its author for another name",
					Related: []rule.Related{{Span: set.Locate(r.First.Member, r.First.Offer), Message: fmt.Sprintf("%s defines it here", r.First)}},
				})
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "name/ambiguous-plugin",
	Severity:  rule.Warning,
	Platforms: model.Plugins,
	Summary:   "One short name stands for two installed plugins",
	Explanation: "`weavetab plugin use`, `update` and `remove` take the first plugin that matches, in any case, by its name, that without its scope, that without " +
		"`weavetab-plugin-`, `plugin-` or `wt-`, its manifest's `name` or `displayName`, or its folder. They do not say that another matches too.",
	Bad:   offering("wt-notes", "note_list").With(offering("@acme/plugin-notes", "acme_list")),
	Good:  offering("wt-notes", "note_list").With(offering("@acme/plugin-tasks", "acme_list")),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		first := map[string]*installed.Member{}
		for _, m := range rule.Get(pass, analyzers.Set).Members {
			for _, alias := range m.Aliases {
				if holder := first[alias]; holder != nil {
					pass.ReportOnce([2]*installed.Member{holder, m}, rule.Problem{
						Span:    m.Span,
						Message: fmt.Sprintf("%q stands for both %s and %s, so a command may use or remove the wrong one", alias, holder, m),
						Help:    "give their full names to `weavetab plugin`",
						Related: []rule.Related{{Span: holder.Span, Message: "the other plugin"}},
					})
				} else {
					first[alias] = m
				}
			}
		}
	},
})

func twoServers(notes, tasks string) rule.Example {
	const servers = `{ "mcpServers": {
  "notes": { "command": "npx", "args": ["notes-server@1.0.0"] },
  "tasks": { "command": "npx", "args": ["tasks-server@1.0.0"] }
} }`
	return rule.Example{".cursor/mcp.json": servers}.With(sample.InstalledServer("notes-server", notes)).With(sample.InstalledServer("tasks-server", tasks))
}

var _ = rule.Declare(rule.Rule{
	ID:        "name/server-clash",
	Severity:  rule.Warning,
	Platforms: model.Client,
	Summary:   "Two configured servers have tools of the same name",
	Explanation: "A call that is meant for one server may go to the other, with its arguments. It is a note for Claude Code, Cursor, Gemini CLI and Codex, " +
		"which put the server's name before the tool's.",
	Bad:   twoServers(`["search"]`, `["search"]`),
	Good:  twoServers(`["note_search"]`, `["task_search"]`),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		set := rule.Get(pass, analyzers.Set)
		var pairs [][2]*installed.Member
		shared := map[[2]*installed.Member][]string{}
		for _, r := range set.Rivalries(model.Tool) {
			pair := [2]*installed.Member{r.First.Member, r.Second.Member}
			if shared[pair] == nil {
				pairs = append(pairs, pair)
			}
			shared[pair] = append(shared[pair], r.First.Offer.Key)
		}
		for _, pair := range pairs {
			problem := rule.Problem{
				Span:    pair[1].Span,
				Message: fmt.Sprintf("%s and %s both offer %s, so ", pair[0], pair[1], prose.Quoted(slices.Compact(shared[pair]))),
				Help:    "switch off the tools in one of them, or name the servers so that the choice is plain",
				Related: []rule.Related{{Span: pair[0].Span, Message: "the other server"}},
			}
			if set.Config.Dialect.Prefixes {
				problem.Severity, problem.Message = rule.Note, problem.Message+"the model has little but the servers' names to choose by"
			} else {
				problem.Message += "a call may go to the wrong one"
			}
			pass.Report(problem)
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "name/server-length",
	Severity:    rule.Warning,
	Platforms:   model.Client,
	Summary:     "A server's name makes its tools' names too long for the client",
	Explanation: "Cursor leaves out a tool when its name and its server's come to more than 59 characters, and Claude Code at more than 121.",
	Bad:         twoServers(`["note_list_every_note_that_was_written_about_the_open_page"]`, `["task_list"]`),
	Good:        twoServers(`["note_list_for_page"]`, `["task_list"]`),
	Needs:       rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		set := rule.Get(pass, analyzers.Set)
		limits := set.Config.Dialect.Limits(client.PrefixedLength).Below(math.MaxInt) // the tightest first
		for _, m := range set.Members {
			var lost []string
			longest := 0
			for _, tool := range m.Of(model.Tool) {
				if len(limits) > 0 && len(m.Name)+len(tool.Key) > limits[0].Max {
					lost, longest = append(lost, tool.Key), max(longest, len(tool.Key))
				}
			}
			if len(lost) == 0 {
				continue
			}
			problem := rule.Problem{
				Span:    m.Span,
				Message: fmt.Sprintf("%s will leave out %s of %s: the two names may have %d characters together", limits[0].Client, prose.Quoted(lost), m, limits[0].Max),
				Help:    "ask the server's author for shorter names",
			}
			if room := limits[0].Max - longest; room > 0 {
				problem.Help = fmt.Sprintf("give the server a name of at most %d characters", room)
			}
			pass.Report(problem)
		}
	},
})
