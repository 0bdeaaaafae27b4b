package runtime

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/overlay-left-hidden",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "The plugin hides the host's overlay, and never restores it",
	Explanation: "`hideOverlay` takes away what shows the user that an agent is at work. The host does not undo it when the handler returns.",
	Bad: toolWith(`handler: async (args, { extension, session }) => {
    await extension.hideOverlay(session);
    return session.Page.captureScreenshot();
  }`),
	Good: toolWith(`handler: async (args, { extension, session }) => {
    await extension.hideOverlay(session);
    return session.Page.captureScreenshot().finally(() => extension.restoreOverlay(session));
  }`),
	Needs: needsFlow(analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		eachUse(rule.Get(pass, analyzers.Flow).Roots, func(trail *behavior.Trail, use *behavior.Use) {
			if use.Path == "ctx.extension.hideOverlay" && !rule.Get(pass, analyzers.Syntax).Uses("restoreOverlay") {
				r.report(trail.Root, rule.Problem{
					Span:    use.Site.Span(),
					Message: "the overlay will stay hidden from the user: nothing calls restoreOverlay",
					Help:    "call restoreOverlay(session) in a finally block",
				})
			}
		})
	},
})
