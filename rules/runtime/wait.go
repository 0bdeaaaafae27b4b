package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/wait-too-long",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A tool waits for longer than the host lets it run",
	Explanation: "The host gives a tool 25 seconds, and 22 before 2.6.4. From 2.6.4, an override of `browser_navigate` has 35, and one of `browser_wait`, " +
		"`browser_burst`, `browser_captcha` or `browser_thoughts` 130. The host then reports a timeout to the agent, and lets the handler run on with nobody to take its result. " +
		"The rule looks at single awaited delays and at the `timeoutMs` of `waitForSelector`.",
	Bad:   toolWith(`handler: (args, { tab }) => tab.waitForSelector("#done", { timeoutMs: 60_000 })`),
	Good:  toolWith(`handler: (args, { tab }) => tab.waitForSelector("#done", { timeoutMs: 20_000 })`),
	Needs: needsFlow(analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		awaited := func(call *behavior.Call) bool { return call.Awaited }
		limit := func(h *host.Host, root *behavior.Root) float64 {
			return h.TimeLimit(root.Definition.Name.Str()).Seconds()
		}
		// A shared helper is visited once, so it must be for the handler with the least time.
		roots, newest := handlers(pass, model.Tool, model.Override), rule.Get(pass, analyzers.Hosts).Newest()
		slices.SortStableFunc(roots, func(a, b *behavior.Root) int { return cmp.Compare(limit(newest, a), limit(newest, b)) })
		behavior.Follow(roots, awaited, func(trail *behavior.Trail, body *behavior.Body) {
			for _, use := range body.Uses {
				wait := shortestWait(use)
				late := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return wait >= limit(h, trail.Root) })
				if !use.Awaited || !late.Holds() {
					continue
				}
				problem := rule.Problem{
					Span:    use.Site.Span(),
					Message: fmt.Sprintf("%s waits up to %g s, and %s will give up on it after %g s", trail.Root, wait, late.Subject(), limit(late.Hosts.Newest(), trail.Root)),
					Help:    "return sooner, and let the agent call again" + late.OrRequire(),
				}
				// The timer is usually in a helper that many callers share.
				for step := trail; step.Call != nil && step.Call.Site != nil; step = step.Caller {
					problem.Related = append(problem.Related, rule.Related{Span: problem.Span, Message: "the wait is here"})
					problem.Span = step.Call.Site.Span()
				}
				r.report(trail.Root, problem)
			}
		})
	},
})

// shortestWait is in seconds, and 0 when the call is no wait or its length is not known.
func shortestWait(use *behavior.Use) float64 {
	var delays behavior.Value
	switch use.Path {
	case host.SDK + ".sleep", "node:timers/promises.setTimeout":
		delays = argument(use, 0)
	case "setTimeout":
		delays = argument(use, 1)
	case "tab.waitForSelector":
		for _, options := range argument(use, 1) {
			delays = append(delays, valueOf(options, "timeoutMs")...)
		}
	}
	if !always(delays, func(s behavior.Shape) bool { return s.Kind == behavior.Number && s.Known }) {
		return 0
	}
	return slices.MinFunc(delays, func(a, b behavior.Shape) int { return cmp.Compare(a.Number, b.Number) }).Number / 1000
}
