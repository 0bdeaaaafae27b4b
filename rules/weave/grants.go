package weave

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func withGrants(grants string) rule.Example {
	return inWorkspace(`{"agents": {"clerk": {"capabilities": [` + grants + `]}}}`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "weave/missing-grant",
	Severity:  rule.Error,
	Platforms: model.Weave,
	Summary:   "An agent lists a tool that it may not call",
	Explanation: "To call an operation, an agent needs the tool in its `tools`, and `tool:NAME:invoke:OPERATION` in its " +
		"`capabilities`. Weave's validator checks no grants, so the first sign is a refused call.",
	Bad:   withGrants(`"tool:notes:connect"`),
	Good:  withGrants(`"tool:notes:connect", "tool:notes:invoke:note_echo"`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		space, typos := rule.Get(pass, analyzers.Workspace), typosOf(pass)
		for _, agent := range space.Agents {
			for _, access := range accessOf(space, agent.Value) {
				if !access.covered && !mistyped(agent.Value.Get("capabilities"), jsontree.Array) {
					pass.Report(typos.blame(missingGrant(agent, access), "agents", agent.Key, "capabilities"))
				}
			}
		}
	},
})

// An access is one agent's standing with a tool that it lists.
type access struct {
	tool    *workspace.Tool
	listed  *jsontree.Value
	grants  []*jsontree.Value // those that name the tool
	covered bool
}

// accessOf returns the agent's accesses by the tool's key.
func accessOf(space *workspace.Workspace, agent *jsontree.Value) map[string]*access {
	accesses, reach := map[string]*access{}, workspace.ReachOf(agent)
	for _, listed := range agent.Get("tools").Elements() {
		if tool := space.Tool(listed.Str()); tool != nil {
			accesses[tool.Key] = &access{tool: tool, listed: listed, covered: reach.Covers(tool)}
		}
	}
	for _, capability := range agent.Get("capabilities").Elements() {
		if named := accesses[toolNamedBy(capability.Str())]; named != nil {
			named.grants = append(named.grants, capability)
		}
	}
	return accesses
}

// toolNamedBy returns "" for a grant of another family.
func toolNamedBy(capability string) string {
	grant := workspace.ParseGrant(capability)
	if grant[0] != "tool" || len(grant) < 2 {
		return ""
	}
	return workspace.Decode(grant[1])
}

func missingGrant(agent jsontree.Member, access *access) rule.Problem {
	needed := workspace.InvokeGrant(access.tool.Key, cmp.Or(access.tool.Operation(), "OPERATION"))
	problem := rule.Problem{
		Span:    access.listed.Span,
		Message: fmt.Sprintf("agent %q has no grant to invoke tool %q, so Weave will refuse its calls", agent.Key, access.tool.Key),
		Help:    fmt.Sprintf(`add %q to its "capabilities"`, needed),
	}
	for _, grant := range access.grants {
		problem.Related = append(problem.Related, rule.Related{
			Span: grant.Span, Message: "this grant " + cmp.Or(grantFault(grant.Text, access.tool), "allows no call"),
		})
	}
	if access.tool.Operation() != "" {
		edits := manifest.Append(agent.Value.Get("capabilities"), jsontree.NewString(needed))
		if edits == nil {
			edits = manifest.Set(agent.Value, jsontree.NewArray(jsontree.NewString(needed)), "capabilities")
		}
		problem.Fixes = []rule.Fix{{Title: "grant " + needed, Edits: edits}}
	}
	return problem
}

var _ = rule.Declare(rule.Rule{
	ID:        "weave/idle-grant",
	Severity:  rule.Warning,
	Platforms: model.Weave,
	Summary:   "A tool grant can never apply",
	Explanation: "In `tool:NAME:invoke:OPERATION`, NAME is a key of `tools` that the agent lists, and not a plugin's key. " +
		"Both names are percent-encoded and case-sensitive. `*` stands for a whole segment, so `get_*` matches nothing.",
	Bad:   withGrants(`"tool:notes:invoke:note_echo", "tool:notes:invoke:note_*"`),
	Good:  withGrants(`"tool:notes:invoke:note_echo", "secret:notes/token"`),
	Needs: rule.Needs(analyzers.Workspace, analyzers.WorkspaceViolations),
	Check: func(pass *rule.Pass) {
		space, typos := rule.Get(pass, analyzers.Workspace), typosOf(pass)
		for _, agent := range space.Agents {
			accesses := accessOf(space, agent.Value)
			var unknown []string
			for _, listed := range agent.Value.Get("tools").Elements() {
				if accesses[listed.Str()] == nil {
					unknown = append(unknown, listed.Str())
				}
			}
			for _, grant := range agent.Value.Get("capabilities").Elements() {
				name, fault := toolNamedBy(grant.Str()), ""
				var lacking []string // the path at which the name should be
				switch access := accesses[name]; {
				case workspace.ParseGrant(grant.Str())[0] != "tool", access != nil && !access.covered: // the latter is a missing grant
				case name != "" && access == nil && suggest.Certain(name, unknown) != "": // the agent's list is at fault
				case access != nil, name == "", strings.Contains(name, workspace.Wildcard):
					fault = grantFault(grant.Text, space.Tool(name))
				case space.Tool(name) != nil:
					fault = fmt.Sprintf(`names a tool that is not in the "tools" of agent %q`, agent.Key)
					lacking = []string{"agents", agent.Key, "tools"}
				case space.Plugin(name) != nil:
					fault = "names a plugin, and not the tool that requires it"
				default:
					fault, lacking = "names no tool of the workspace", []string{"tools"}
				}
				if fault != "" {
					pass.Report(typos.blame(rule.Problem{
						Span:    grant.Span,
						Message: fmt.Sprintf("the grant %q %s, so it has no effect", grant.Text, fault),
						Help:    "write tool:NAME:invoke:OPERATION for a tool that the agent lists, or remove it",
					}, lacking...))
				}
			}
		}
	},
})

// grantFault says why a grant of the tool family matches nothing, or returns "". The tool may be nil.
func grantFault(text string, tool *workspace.Tool) string {
	grant := workspace.ParseGrant(text)
	_, operation, invokes := grant.Invokes()
	unmatched := slices.IndexFunc(grant, func(segment string) bool { return segment != "" && !workspace.CanMatch(segment) })
	switch {
	case unmatched >= 0 && strings.Contains(strings.ReplaceAll(grant[unmatched], "%2A", "*"), "*"):
		return fmt.Sprintf("has %q, which is literal text and not a pattern", grant[unmatched])
	case unmatched >= 0:
		return fmt.Sprintf("has %q, which must be written %q", grant[unmatched], workspace.Encode(workspace.Decode(grant[unmatched])))
	case invokes && tool != nil && tool.Operation() != "" && operation != workspace.Wildcard && operation != workspace.Encode(tool.Operation()):
		return fmt.Sprintf("is not for %q, the one operation that is installed", tool.Operation())
	case invokes, len(grant) == 3 && grant[2] == "connect", len(grant) == 4 && grant[2] == "approve":
		return ""
	default:
		return "is not of the form tool:NAME:invoke:OPERATION"
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "weave/wildcard-grant",
	Severity:  rule.Warning,
	Platforms: model.Weave,
	Summary:   "A grant allows every operation, or every tool",
	Explanation: "A wildcard also covers whatever a server or the workspace gains later, with no change to review. " +
		"Name each operation that the agent needs.",
	Bad:   withGrants(`"tool:*"`),
	Good:  withGrants(`"tool:notes:invoke:note_echo", "secret:*"`),
	Needs: rule.Needs(analyzers.Workspace),
	Check: func(pass *rule.Pass) {
		describe := func(noun, segment string) string {
			if segment == workspace.Wildcard {
				return "every " + noun
			}
			return fmt.Sprintf("%s %q", noun, segment)
		}
		for _, agent := range rule.Get(pass, analyzers.Workspace).Agents {
			for _, grant := range agent.Value.Get("capabilities").Elements() {
				tool, operation, invokes := workspace.ParseGrant(grant.Str()).Invokes()
				if invokes && (tool == workspace.Wildcard || operation == workspace.Wildcard) {
					pass.Report(rule.Problem{
						Span: grant.Span,
						Message: fmt.Sprintf("the grant %q lets agent %q call %s of %s, also those added later",
							grant.Text, agent.Key, describe("operation", operation), describe("tool", tool)),
						Help: "grant each call by name: tool:NAME:invoke:OPERATION",
					})
				}
			}
		}
	},
})

// usersByOperation returns the places at which agents list the tool that each operation is installed as.
func usersByOperation(space *workspace.Workspace) map[string][]rule.Related {
	users := map[string][]rule.Related{}
	for _, agent := range space.Agents {
		for _, listed := range agent.Value.Get("tools").Elements() {
			if tool := space.Tool(listed.Str()); tool != nil {
				users[tool.Operation()] = append(users[tool.Operation()], rule.Related{
					Span: listed.Span, Message: "an agent lists its tool here", Explains: "weave/missing-grant",
				})
			}
		}
	}
	return users
}
