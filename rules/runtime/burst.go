package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const burst = "browser_burst"

func isBurstStep(name string) bool {
	tool := host.FindBuiltIn(name)
	return tool != nil && tool.BurstStep
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/burst-bypass",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A tool is blocked or removed, and `browser_burst` can still run it",
	Explanation: "The steps of `browser_burst` call the built-in implementations directly. A hook sees one call of `browser_burst`, and overrides and removals do not apply. " +
		"The rule is silent once the plugin tests for, overrides or removes `browser_burst`. A removal, or an override that throws, gets a note.",
	Bad:   pluginWith(`onBeforeAction: (tool) => (tool === "browser_eval" ? { __blocked: true } : undefined)`),
	Good:  pluginWith(`onBeforeAction: (tool) => (["browser_eval", "browser_burst"].includes(tool) ? { __blocked: true } : undefined)`),
	Needs: needsFlow(analyzers.Code, analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		if code.Plugin == nil || rule.Get(pass, analyzers.Syntax).Uses(burst) {
			return
		}
		report := func(span source.Span, severity rule.Severity, what string, tools ...string) {
			tools = slices.DeleteFunc(slices.Clone(tools), func(name string) bool { return !isBurstStep(name) })
			if len(tools) > 0 {
				pass.Report(rule.Problem{
					Span:     span,
					Severity: severity,
					Message:  fmt.Sprintf("an agent can get around this %s by running %s as a step of %s", what, prose.Quoted(tools), burst),
					Help:     "check the steps of " + burst + " in a before hook, or remove " + burst,
				})
			}
		}
		for _, root := range hooks(pass, host.BeforeAction) {
			var blocked []string
			for _, refusal := range refusals(root) {
				blocked = append(blocked, refusal.Tools...)
			}
			report(root.Definition.Span, rule.Warning, "hook", slices.Compact(slices.Sorted(slices.Values(blocked)))...)
		}
		for _, root := range handlers(pass, model.Override) {
			if slices.ContainsFunc(root.Throws, isRefusal) {
				report(root.Definition.Span, rule.Note, "override", root.Definition.Name.Str())
			}
		}
		for _, removal := range code.Of(model.Removal) {
			report(removal.Span, rule.Note, "removal", removal.Name.Str())
		}
	},
})
