package extract

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/toollist"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "extract/not-on-disk",
	Severity:  rule.Warning,
	Platforms: model.NoPackage,
	Summary:   "A configured server or an installed plugin has no code here to check",
	Explanation: "Nothing is started or downloaded, so a server that is remote, in a container, in another language or not yet fetched is not checked, " +
		"and is missing from the sums and the clashes. A saved answer to `tools/list` lets its names, schemas and text be checked; " +
		"such a list gets this finding as a note. A configuration of which no server was read is an error, unless an allow-list judges them. So is one with more than 500 servers.",
	Bad:   sample.Configuring(".mcp.json", `{ "command": "npx", "args": ["notes-server@1.0.0"] }`),
	Good:  sample.Configuring(".mcp.json", `{ "command": "npx", "args": ["notes-server@1.0.0"] }`).With(sample.InstalledServer("notes-server", `["note_list"]`)),
	Needs: rule.Needs(analyzers.Set, analyzers.Code),
	Check: func(pass *rule.Pass) {
		if rule.Get(pass, analyzers.Input).Platforms == model.ToolList && len(rule.Get(pass, analyzers.Code).Definitions) > 0 {
			pass.Report(rule.Problem{Severity: rule.Note, Message: toollist.NoCode, Help: "lint the server's package too, if it is in JavaScript or TypeScript"})
		}
		set := rule.Get(pass, analyzers.Set)
		// Under an allow-list, policy/unread-server decides which of them pass.
		mustFail := set.Config != nil && !slices.ContainsFunc(set.Members, func(m *installed.Member) bool { return m.Unread == "" && !m.Off }) &&
			!slices.ContainsFunc(reach.OnMachine, func(kind reach.Kind) bool { return rule.Get(pass, analyzers.Input).Config.Limits(string(kind)) })
		for _, m := range set.Members {
			if m.Unread == "" || m.Off {
				continue
			}
			problem := rule.Problem{Span: m.Span, Message: fmt.Sprintf("%s was not checked: %s", m, m.Unread), Help: howToRead(m)}
			if mustFail {
				problem.Severity, problem.Message, mustFail = rule.Error, problem.Message+"; no server was read, so only the file itself was checked", false
			}
			pass.Report(problem)
		}
		if set.Config != nil && len(set.Config.Servers) > installed.MaxMembers {
			pass.Report(rule.Problem{
				Span: set.Config.Servers[installed.MaxMembers].KeySpan, Severity: rule.Error, Help: "lint them in several files",
				Message: fmt.Sprintf("this server and those after it were not checked: the limit is %d", installed.MaxMembers),
			})
		}
	},
})

func howToRead(m *installed.Member) string {
	switch {
	case m.Server == nil:
		return "install it again, or remove it"
	case m.Server.Launch.Registry == client.NPM && m.Server.Launch.Package != "" && m.Folder == "":
		return fmt.Sprintf("fetch it with `npm pack %s`, and lint the tarball", m.Server.Launch.Spec())
	case m.Server.Launch.Script != "" && m.Folder == "":
		return "build the server, or correct the path"
	default:
		return "save its answer to tools/list, and lint that file"
	}
}
