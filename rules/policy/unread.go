package policy

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func remoteUnder(policy string) rule.Example {
	return sample.Configuring(".cursor/mcp.json", `{ "url": "https://notes.example.net/mcp" }`).With(rule.Example{config.FileName: policy})
}

var _ = rule.Declare(rule.Rule{
	ID:        "policy/unread-server",
	Severity:  rule.Error,
	Platforms: model.NoPackage,
	Summary:   "A server whose code was not read may break an allow-list",
	Explanation: "A remote server passes if `allow.hosts` allows its host, since it reaches nothing else on the machine. One that runs here and was not read passes " +
		"only if `trusted` names its package. A saved list of tools has no code, and passes no allow-list.",
	Bad:   remoteUnder(`{ "allow": { "hosts": ["*.example.com"] } }`),
	Good:  remoteUnder(`{ "allow": { "hosts": ["*.example.net"] } }`),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		pkg := rule.Get(pass, analyzers.Input)
		settings, lists := pkg.Config, prose.And(limited(pkg.Config, reach.OnMachine))
		if lists == "" {
			return
		}
		if pkg.Platforms == model.ToolList {
			pass.Report(rule.Problem{Message: fmt.Sprintf("the server may break %s: a saved list has no code", lists), Help: acceptByHand})
		}
		for _, m := range rule.Get(pass, analyzers.Set).Members {
			if m.Off || m.Server == nil && m.Folder == "" {
				continue
			}
			if m.Server != nil && m.Server.Origin() != nil {
				if host := m.Server.Origin().Hostname(); settings.Limits(string(reach.Hosts)) && !settings.Allows(string(reach.Hosts), host) {
					pass.Report(rule.Problem{
						Span:    m.Server.Address().Span,
						Message: fmt.Sprintf("%s is at %q, which allow.hosts does not list", m, host),
						Help:    fmt.Sprintf("if that is acceptable, add %q to allow.hosts", host),
					})
				}
				if m.Server.Words == nil {
					continue
				}
			}
			problem := rule.Problem{Span: m.Span, Message: fmt.Sprintf("%s may break %s: %s", m, lists, m.Unread), Help: acceptByHand}
			if m.Server != nil && m.Server.Launch.Package != "" {
				if settings.Trusts(m.Server.Launch.Package) {
					continue
				}
				problem.Help = fmt.Sprintf(`vet it, and add %q to "trusted"`, m.Server.Launch.Package)
			}
			if m.Unread != "" {
				pass.Report(problem)
			}
		}
	},
})
