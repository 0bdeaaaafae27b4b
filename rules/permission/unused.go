package permission

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const asksTooMuch = ", so users are asked for more than the plugin needs"

var _ = rule.Declare(rule.Rule{
	ID:        "permission/unused",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The manifest declares a capability that the code never uses",
	Explanation: "A grant that nothing uses asks users for more trust than the plugin needs. " +
		"This rule covers the flags of `cdp`, `extension`, `config` and `network`, and each listed host, path and application. " +
		"It is silent when a use could go unseen: some code could not be evaluated or followed, the context or the session is handed to a dependency, " +
		"a method's name is computed, or, for hosts and paths, the target is not known or a program or a dependency could reach it.",
	Bad:   opensBoard(`{"navigate": true, "screenshot": true, "reason": "Opens the board"}`),
	Good:  opensBoard(`{"navigate": true, "screenshot": false, "reason": "Opens the board"}`),
	Needs: rule.Needs(analyzers.Capabilities),
	Check: func(pass *rule.Pass) {
		for _, claim := range rule.Get(pass, analyzers.Capabilities).Claims {
			if claim.Status != capability.Unused {
				continue
			}
			problem := rule.Problem{Span: claim.Span, Message: fmt.Sprintf("%q is granted, but the code never uses it", claim.Grant), Help: "remove the grant"}
			if claim.Item != "" {
				problem.Message, problem.Help = fmt.Sprintf("%q lists %q, but the code never reaches it", claim.Grant, claim.Item), "remove the entry"
			}
			problem.Message += asksTooMuch
			pass.ReportOnce(claim.Span, problem) // one word of the legacy list can make two grants
		}
	},
})
