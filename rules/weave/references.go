package weave

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:          "weave/unknown-tool",
	Severity:    rule.Error,
	Platforms:   model.Weave,
	Summary:     "An agent lists a tool that the workspace does not define",
	Explanation: "Each entry of an agent's `tools` must be, case for case, a key of the workspace's `tools`.",
	Bad:         inWorkspace(`{"agents": {"clerk": {"tools": ["Notes"]}}}`),
	Good:        inWorkspace(`{"agents": {"clerk": {"tools": ["notes"]}}}`),
	Needs:       rule.Needs(analyzers.Workspace, analyzers.WorkspaceJSON, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		space, remedy := rule.Get(pass, analyzers.Workspace), suggester(pass, "tools", `define it under "tools", or remove it here`)
		typos := typosOf(pass)
		for _, agent := range space.Agents {
			for _, listed := range agent.Value.Get("tools").Elements() {
				if name, ok := listed.AsString(); ok && space.Tool(name) == nil {
					pass.Report(typos.blame(rule.Problem{
						Span:    listed.Span,
						Message: fmt.Sprintf("agent %q lists %q, which is not a tool, so Weave will refuse the workspace", agent.Key, name),
						Help:    remedy(name),
					}, "tools"))
				}
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "weave/required-plugin",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "An MCP tool requires a plugin that it cannot have",
	Explanation: "`requires_plugin` must be the exact key of a plugin of type `mcp_tools`, and no other MCP tool may " +
		"require that plugin. To offer two operations of one server, install it twice.",
	Bad:   inWorkspace(`{"tools": {"notes": {"requires_plugin": "notes-service"}}}`),
	Good:  inWorkspace(`{"tools": {"notes": {"requires_plugin": "notes_service"}}}`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceJSON, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		remedy := suggester(pass, "plugins", `define it under "plugins", with "type": "mcp_tools"`)
		typos := typosOf(pass)
		for tool := range mcpTools(pass) {
			required := tool.Value.Get("requires_plugin")
			problem := rule.Problem{Span: required.Where()}
			var fault string
			switch plugin := rule.Get(pass, analyzers.Workspace).Plugin(required.Str()); {
			case required.Type() != jsontree.String:
				continue
			case plugin == nil:
				fault, problem.Help = "is not a plugin", remedy(required.Text)
				problem = typos.blame(problem, "plugins")
			case !plugin.IsMCP():
				fault, problem.Help = `is not of type "mcp_tools"`, `give the plugin "type": "mcp_tools", or require another`
				problem.Related = []rule.Related{{Span: keyOf(plugin.Member, "type"), Message: "its type"}}
				problem = typos.blame(problem, "plugins", plugin.Key, "type")
			case plugin.Tools[0] != tool:
				fault, problem.Help = fmt.Sprintf("already belongs to tool %q", plugin.Tools[0].Key), "give each tool a plugin of its own"
				problem.Related = []rule.Related{{Span: keyOf(plugin.Tools[0].Member, "requires_plugin"), Message: "first required"}}
			default:
				continue
			}
			problem.Message = fmt.Sprintf("tool %q requires %q, which %s, so Weave will refuse the workspace", tool.Key, required.Text, fault)
			pass.Report(problem)
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "weave/unused",
	Severity:  rule.Note,
	Platforms: model.Weave,
	Summary:   "Nothing uses a tool or an MCP plugin",
	Explanation: "Weave neither checks nor starts an `mcp_tools` plugin that no tool requires, and no agent can call a " +
		"tool that none lists. A workspace without agents is not asked to use its tools.",
	Bad:   inWorkspace(`{"tools": {"notes": {"requires_plugin": null}}}`),
	Good:  inWorkspace(`{"plugins": {"secrets": {"type": "vault"}}}`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceJSON, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		root, typos := rule.Get(pass, analyzers.WorkspaceJSON).Get(), typosOf(pass)
		space, listed := rule.Get(pass, analyzers.Workspace), map[string]bool{}
		// A name that leads nowhere has its own error, and may be meant for what seems unused.
		lostTool := slices.ContainsFunc(space.Agents, func(agent jsontree.Member) bool { return listsUnknownTool(space, agent) })
		lostPlugin := false
		for tool := range mcpTools(pass) {
			required, ok := tool.Value.Get("requires_plugin").AsString()
			lostPlugin = lostPlugin || ok && space.Plugin(required) == nil
		}
		meantToRequire := map[string]string{} // a plugin to a tool
		for _, tool := range typos.meant(root, "tools").Entries() {
			meantToRequire[typos.meant(root, "tools", tool.Key, "requires_plugin").Str()] = tool.Key
		}
		for _, plugin := range space.Plugins {
			if plugin.IsMCP() && len(plugin.Tools) == 0 && !lostPlugin {
				problem := rule.Problem{
					Span:    plugin.KeySpan,
					Message: fmt.Sprintf("no MCP tool requires plugin %q, so Weave will neither check nor start it", plugin.Key),
					Help:    `name it in a tool's "requires_plugin", or remove it`,
				}
				if tool, ok := meantToRequire[plugin.Key]; ok {
					problem = typos.blame(problem, "tools", tool, "requires_plugin")
					problem = typos.blame(problem, "tools", tool, "type")
				}
				pass.Report(problem)
			}
		}
		meantToList := map[string]string{} // a tool to an agent
		for _, agent := range space.Agents {
			for _, name := range agent.Value.Get("tools").Elements() {
				listed[name.Str()] = true
			}
			for _, name := range typos.meant(root, "agents", agent.Key, "tools").Elements() {
				meantToList[name.Str()] = agent.Key
			}
		}
		for _, tool := range space.Tools {
			if len(space.Agents) > 0 && !listed[tool.Key] && !lostTool {
				problem := rule.Problem{
					Span:    tool.KeySpan,
					Message: fmt.Sprintf("no agent lists tool %q, so none can call it", tool.Key),
					Help:    `add it to an agent's "tools", or remove it`,
				}
				if agent, ok := meantToList[tool.Key]; ok {
					problem = typos.blame(problem, "agents", agent, "tools")
				}
				pass.Report(problem)
			}
		}
	},
})

func listsUnknownTool(space *workspace.Workspace, agent jsontree.Member) bool {
	return slices.ContainsFunc(agent.Value.Get("tools").Elements(), func(listed *jsontree.Value) bool {
		name, ok := listed.AsString()
		return ok && space.Tool(name) == nil
	})
}
