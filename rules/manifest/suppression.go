package manifest

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/suppress"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const suppressionForm = "write `" + suppress.Marker + " family/rule -- why this is fine`"

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/invalid-suppression",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "A suppression comment lacks a rule or a reason, or names a rule that does not exist",
	Explanation: "A `" + suppress.Marker + "` comment names the rules that it silences and says why, so that a " +
		"reviewer can judge it. Without either it hides nothing. An unknown rule id is an error.",
	Bad:   suppressedRegistration("permission/missing"),
	Good:  suppressedRegistration("permission/missing -- the deployment adds the grant"),
	Needs: rule.Needs(analyzers.Suppressions),
	Check: func(pass *rule.Pass) {
		var ids []string
		for _, comment := range rule.Get(pass, analyzers.Suppressions).Comments {
			switch {
			case comment.Misspelt.IsValid():
				pass.Report(rule.Problem{
					Span:    comment.Misspelt,
					Message: fmt.Sprintf("there is no directive %q, so this comment hides nothing", comment.Misspelt.Text()),
					Help:    "write `" + suppress.Marker + "`, which applies to the code beside it, or else to the next line",
				})
			case len(comment.Rules) == 0:
				pass.Report(rule.Problem{Span: comment.Span, Message: "this comment names no rule, so it hides nothing", Help: suppressionForm})
			case comment.Reason == "":
				pass.Report(rule.Problem{Span: comment.Span, Message: "this comment gives no reason, so it hides nothing", Help: suppressionForm})
			default:
				if ids == nil {
					ids = rule.IDs()
				}
				for _, named := range comment.Rules {
					if id := named.Span.Text(); !slices.Contains(ids, id) {
						fault := config.UnknownRule(id, named.Span, ids)
						pass.Report(rule.Problem{Span: fault.Span, Severity: rule.Error, Message: fault.Message, Help: fault.Help})
					}
				}
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/idle-suppression",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "A suppression comment hides nothing",
	Explanation: "The finding that the comment was written for is gone or has moved. Left in place, the comment " +
		"would hide the next real one. Comments are judged only when the code was analysed in full and the rule ran.",
	Bad:   suppressedRegistration("manifest/lint-config -- once needed here"),
	Good:  suppressedRegistration("permission/missing -- the deployment adds the grant"),
	Last:  true,
	Needs: rule.Needs(analyzers.Suppressions, analyzers.Code),
	Check: func(pass *rule.Pass) {
		pkg := rule.Get(pass, analyzers.Input)
		comments := rule.Get(pass, analyzers.Suppressions).Comments
		// Under --host, a comment may be there for another release.
		if len(comments) == 0 || !rule.Get(pass, analyzers.Code).Complete() || pkg.Options.Host != pkg.Config.Host() {
			return
		}
		ran := slices.DeleteFunc(rule.Declared(), func(r *rule.Rule) bool {
			return pkg.Config.Off(r.ID) || r.Options.Publish && !pkg.Options.Publish ||
				len(r.Options.Clients) > 0 && len(pkg.Options.Clients) == 0
		})
		for _, comment := range comments {
			for _, named := range comment.Rules {
				id := named.Span.Text()
				if !named.Used && comment.Reason != "" && slices.ContainsFunc(ran, func(r *rule.Rule) bool { return r.ID == id }) {
					pass.Report(rule.Problem{
						Span:    named.Span,
						Message: fmt.Sprintf("%q finds nothing here, so this comment can only hide a later fault", id),
						Help:    "remove it, or move it directly above the line on which the finding starts",
					})
				}
			}
		}
	},
})

func suppressedRegistration(comment string) rule.Example {
	return rule.Example{
		"weavetab.json": `{ "permissions": null }`,
		"src/index.ts": `export default {
  name: "weavetab-plugin-notes",
  onLoad(ctx) {
    // ` + suppress.Marker + " " + comment + `
    ctx.mcp.registerTool({ name: "note_ping", description: "Answers pong.", handler: () => "pong" });
  },
};
`,
	}
}
