package permission

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "permission/unused-registration",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The manifest allows a registration or hook that the code never makes",
	Explanation: "A grant that nothing uses asks users for more trust than the plugin needs, and lets a later release use it unnoticed. " +
		"This rule covers `tools`, `prompts`, `resources`, `commands` and `hooks`, and is silent unless all the code could be evaluated.",
	Bad:   rule.Example{"weavetab.json": `{"permissions": {"hooks": {"onBeforeAction": true, "reason": "Watches tool calls"}}}`},
	Good:  rule.Example{"weavetab.json": `{"permissions": {"hooks": {"onBeforeAction": false, "reason": "Watches no tool calls"}}}`},
	Needs: rule.Needs(analyzers.Code, analyzers.Grants, analyzers.Manifest),
	Check: func(pass *rule.Pass) {
		grants, manifest := rule.Get(pass, analyzers.Grants).Manifest, rule.Get(pass, analyzers.Manifest).Get()
		for _, claim := range capability.RegistrationClaims(grants, rule.Get(pass, analyzers.Code), manifest) {
			if claim.Status == capability.Unused {
				pass.Report(rule.Problem{Span: claim.Span, Message: unregistered(claim) + asksTooMuch, Help: "remove the grant"})
			}
		}
	},
})

func unregistered(claim capability.Claim) string {
	switch surface := host.SurfaceNeeding(claim.Grant.Category, claim.Grant.Key); {
	case surface == nil:
		return fmt.Sprintf("%q is granted, but the code has no such hook", claim.Grant)
	case claim.Item == "":
		return fmt.Sprintf("%q is granted, but the code registers no %s", claim.Grant, surface.Kind)
	default:
		return fmt.Sprintf("%q lists %q, but the code has no %s of it", claim.Grant, claim.Item, surface.Kind)
	}
}
