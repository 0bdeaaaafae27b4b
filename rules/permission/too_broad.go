package permission

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const fetchesBoard = `fetch("https://board.example.com/notes")`

var _ = rule.Declare(rule.Rule{
	ID:        "permission/too-broad",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A wildcard grants everything, and the code reaches only a few known places",
	Explanation: "`\"*\"`, a whole top-level domain, the root folder and the home folder tell users nothing, and hide the day when a release starts to reach further. " +
		"The rule speaks only when every target is known. A wildcard under one domain, such as `*.example.com`, is left alone.",
	Bad:   example(`"network": {"domains": ["*"], "reason": "Reads the board"}`, fetchesBoard),
	Good:  example(`"network": {"domains": ["*.example.com"], "reason": "Reads the board"}`, fetchesBoard),
	Needs: rule.Needs(analyzers.Capabilities),
	Check: func(pass *rule.Pass) {
		for _, claim := range rule.Get(pass, analyzers.Capabilities).Claims {
			if claim.Status == capability.TooBroad {
				pass.Report(rule.Problem{
					Span:    claim.Span,
					Message: fmt.Sprintf("%q lists %q, but the code reaches only %s", claim.Grant, claim.Item, prose.Quoted(claim.Enough)) + asksTooMuch,
					Help:    "list only what the code reaches",
				})
			}
		}
	},
})
