package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// originalPosition is where an override's handler gets the built-in's own, counted from 1.
const originalPosition = 4

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/hook-runs-twice",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A hook runs more than once for each call",
	Explanation: "Before 2.6.4 the host registers the hooks on the plugin object a second time after `onLoad`, and `PluginBuilder` always supplies an `onLoad`. " +
		"On every release, an override that calls the original handler passes through the action hooks again; that gets a note. " +
		"It matters for a hook that counts, logs or appends.",
	Bad: rule.Example{
		"package.json": admitsOlderHosts,
		"src/index.ts": `export default { name: "weavetab-plugin-notes", onBeforeAction() {}, onLoad() {} };`,
	},
	Good: rule.Example{
		"package.json": admitsOlderHosts,
		"src/index.ts": `export default { name: "weavetab-plugin-notes", onLoad(ctx) { ctx.hooks.onBeforeAction(() => {}); } };`,
	},
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		code, mounted := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.Mounted)
		if code.Plugin == nil {
			return
		}
		overrides := code.Of(model.Override)
		wrapper := slices.IndexFunc(overrides, func(d *model.Definition) bool {
			return mounted.Accepts(d) && d.Handler != nil && d.Handler.Length >= originalPosition
		})
		for _, hook := range code.Of(model.Hook) {
			doubled := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool {
				return h.DoublesStaticHooks && hook.Static && (code.Plugin.Builder || code.Plugin.OnLoad != nil) && mounted.AcceptsOn(h, hook)
			})
			switch known := host.FindHook(hook.Name.Str()); {
			case doubled.Holds():
				pass.Report(rule.Problem{
					Span:    hook.Registration.Or(hook.Span),
					Message: fmt.Sprintf("%s will run %s twice for each call, because the plugin also has an onLoad", doubled.Subject(), hook),
					Help:    "register it through ctx.hooks in onLoad" + doubled.OrRequire(),
				})
			case wrapper >= 0 && mounted.Accepts(hook) && known != nil && (known.Event == host.BeforeAction || known.Event == host.AfterAction):
				pass.Report(rule.Problem{
					Span:     hook.Registration.Or(hook.Span),
					Severity: rule.Note,
					Message:  fmt.Sprintf("%s runs a second time whenever %s calls the original handler", hook, overrides[wrapper]),
					Help:     "make the hook safe to repeat, or leave that tool to the override",
					Related:  []rule.Related{{Span: overrides[wrapper].Span, Message: "the override is here"}},
				})
			}
		}
	},
})
