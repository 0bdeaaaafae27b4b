package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/ignored-hook",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A hook is where the host does not look, or is registered too late",
	Explanation: "Every release reads `onBeforeAction`, `onAfterAction` and `onDOMMutation` on the plugin object, and `beforeToolCall`, `afterToolCall`, `onDOMMutation` and `onPageNavigate` under its `hooks`. " +
		"Weavetab 2.6.4 reads the `on…` names in both places. Hooks added through `ctx.hooks` are collected once, when `onLoad` has finished, so one that is added later never runs.",
	Bad:   rule.Example{"src/index.ts": `export default { name: "weavetab-plugin-notes", beforeToolCall() {} };`},
	Good:  rule.Example{"src/index.ts": `export default { name: "weavetab-plugin-notes", hooks: { beforeToolCall() {} } };`},
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		mounted := rule.Get(pass, analyzers.Mounted)
		for _, hook := range rule.Get(pass, analyzers.Code).Of(model.Hook) {
			problem := rule.Problem{Span: hook.Registration.Or(hook.Span)}
			switch misplaced := mounted.Where(hook, mount.Misplaced); {
			case misplaced.Holds():
				better := "hooks." + hook.Name.Str()
				if !host.HookPlacements.Has(rule.Get(pass, analyzers.Hosts).Oldest(), better) {
					better = hook.Name.Str()
				}
				problem.Severity = misplaced.Severity()
				problem.Message = fmt.Sprintf("%s will never run this hook: it does not read %q on the plugin object", misplaced.Subject(), hook.Via)
				problem.Help = fmt.Sprintf("move it to %q%s", better, misplaced.OrRequire())
			case mounted.Faults(hook)&mount.Late != 0:
				problem.Message = fmt.Sprintf("the host will never run %s: it is registered after onLoad has finished", hook)
				problem.Help = "register it in onLoad itself, and await whatever must come first"
			default:
				continue
			}
			pass.Report(problem)
		}
	},
})
