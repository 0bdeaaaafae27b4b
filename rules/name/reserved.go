package name

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/reserved",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A prompt, command or resource scheme has a name that belongs to the host",
	Explanation: "The host skips the prompts `page_context` and `agent`, and resources under the schemes `weavetab`, `file`, `http`, `https`, `data` and `javascript`. " +
		"`weavetab plugin use` answers `help`, `instructions` and `agents` itself, so a command of such a name never runs.",
	Bad:   registering(`ctx.mcp.registerPrompt({ name: "agent", description: "Reviews the notes.", handler: () => "Review them." });`),
	Good:  registering(`ctx.mcp.registerPrompt({ name: "agent-review", description: "Reviews the notes.", handler: () => "Review them." });`),
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, d := range rule.Get(pass, analyzers.Code).Definitions {
			verdict := rule.Get(pass, analyzers.Mounted).Where(d, mount.Reserved)
			if !verdict.Holds() {
				continue
			}
			problem := rule.Problem{Span: d.Span, Severity: verdict.Severity()}
			avoid := func(what string, names host.Names) string {
				return fmt.Sprintf("choose a %s other than %s", what, prose.Quoted(names.On(verdict.Hosts.Newest())))
			}
			switch d.Kind {
			case model.Resource:
				address := mount.Address(d)
				problem.Span = address.Span.Or(d.Span)
				problem.Message = fmt.Sprintf("%s will skip %s: the scheme %q is reserved", verdict.Subject(), d, mount.Scheme(address.Text))
				problem.Help = avoid("scheme", host.ReservedSchemes)
			case model.Command:
				problem.Message = fmt.Sprintf("%s will never run %s: it answers that word itself", verdict.Subject(), d)
				problem.Help = avoid("name", host.ReservedCommands)
			default:
				problem.Message = fmt.Sprintf("%s will skip %s: the name is reserved", verdict.Subject(), d)
				problem.Help = avoid("name", host.ReservedPrompts)
			}
			pass.Report(problem)
		}
	},
})
