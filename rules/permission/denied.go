package permission

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const injectsStyles = `ctx.extension.injectStyles(session, "mark { color: red }")`

var _ = rule.Declare(rule.Rule{
	ID:        "permission/denied",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A `ctx.extension` method lacks its flag, so the host refuses the call",
	Explanation: "Since Weavetab 2.6.4 each method needs its flag under `extension` to be exactly `true`; before, it only had not to be `false`. " +
		"`injectStyles` and `injectCss` (`styles`), `injectScript` (`scripts`) and `mountPanel` (`overlay` or `hud`, and `scripts` for `html`) " +
		"reject without it, which is an error. `showThought` and `setHudState` (`hud`), `hideOverlay` and `restoreOverlay` (`overlay`) and " +
		"`send` (`hud`, `overlay` or `scripts`) silently do nothing, which is a warning.",
	Bad:   example(`"extension": {"styles": false, "reason": "Marks the notes"}`, injectsStyles),
	Good:  example(`"extension": {"styles": true, "reason": "Marks the notes"}`, injectsStyles),
	Needs: rule.Needs(analyzers.Capabilities, analyzers.Grants, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, lack := range rule.Get(pass, analyzers.Capabilities).Lacks {
			verdict := denial(pass, lack)
			if !verdict.Holds() {
				continue
			}
			severity, outcome := rule.Warning, "silently ignore"
			if i := slices.IndexFunc(lack.Uses, func(use *capability.Use) bool { return use.Guarded.Rejects }); i >= 0 {
				severity, outcome = verdict.Severity(), "reject"
				lack = &capability.Lack{Need: lack.Need, Uses: slices.Concat(lack.Uses[i:], lack.Uses[:i])}
			}
			problem := lacking(pass, lack)
			problem.Severity = severity
			problem.Message = fmt.Sprintf("%s will %s %s in %s: %q is not granted", verdict.Subject(), outcome, lack.Uses[0].Name(), lack.Uses[0].Trail.Root, lack.Need)
			pass.Report(problem)
		}
	},
})
