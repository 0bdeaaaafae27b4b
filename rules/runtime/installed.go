package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func removerBeside(overridden string) rule.Example {
	remover := sample.InstalledPlugin("guard", `"tools": { "remove": ["browser_eval"] }`, `removeTools: ["browser_eval"]`)
	return remover.With(sample.InstalledPlugin("tracer", `"tools": { "override": ["`+overridden+`"] }`, `overrides: [{ name: "`+overridden+`", handler: () => "" }]`))
}

// contests say what comes of two plugins' claims to one tool, by their kinds in alphabetical order.
var contests = map[[2]model.Kind]string{
	{model.Override, model.Override}: "whichever mounts last runs first, and need not call the other",
	{model.Override, model.Removal}:  "the tool is back if the override mounts last, and gone if not",
	{model.Override, model.Tool}:     "the override takes its calls if it mounts last, and is lost if not",
	{model.Removal, model.Tool}:      "the tool is gone if the removal mounts last, and stays if not",
}

var verbs = map[model.Kind]string{model.Override: "overrides", model.Removal: "removes", model.Tool: "defines"}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/competing-override",
	Severity:  rule.Warning,
	Platforms: model.Plugins,
	Summary:   "An installed plugin overrides or removes a tool that another one defines, overrides or removes",
	Explanation: "What comes of it depends on the order of mounting, which is that of the folder until a plugin is reloaded, and the host logs nothing. " +
		"Above all, an override brings back a built-in tool that another plugin has removed for safety.",
	Bad:   removerBeside("browser_eval"),
	Good:  removerBeside("browser_pdf"),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		set := rule.Get(pass, analyzers.Set)
		earlier := map[string][]installed.Claim{} // the first of each kind
		for _, m := range set.Sessions()[0] {
			for _, offer := range m.Of(model.Tool, model.Override, model.Removal) {
				for _, rival := range earlier[offer.Key] {
					outcome := contests[[2]model.Kind{min(rival.Offer.Kind, offer.Kind), max(rival.Offer.Kind, offer.Kind)}]
					if outcome == "" || rival.Member == m {
						continue
					}
					pass.Report(rule.Problem{
						Span:    set.Locate(m, offer),
						Message: fmt.Sprintf("%s %s %q, which %s %s, so %s", m, verbs[offer.Kind], offer.Key, rival, verbs[rival.Offer.Kind], outcome),
						Help:    "switch off one of the plugins, unless they are made to go together",
						Related: []rule.Related{{Span: set.Locate(rival.Member, rival.Offer), Message: fmt.Sprintf("%s %s it here", rival, verbs[rival.Offer.Kind])}},
					})
				}
				if !slices.ContainsFunc(earlier[offer.Key], func(c installed.Claim) bool { return c.Offer.Kind == offer.Kind }) {
					earlier[offer.Key] = append(earlier[offer.Key], installed.Claim{Member: m, Offer: offer})
				}
			}
		}
	},
})

func hookedBy(plugin, hook string) rule.Example {
	return sample.InstalledPlugin(plugin, `"hooks": { "`+hook+`": true }`, hook+"() {}")
}

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/competing-hooks",
	Severity:    rule.Note,
	Platforms:   model.Plugins,
	Summary:     "Several installed plugins hook every call",
	Explanation: "Hooks run in the order of mounting, on every plugin's tools. A later one can rewrite an argument that an earlier one has approved, or put back what it has redacted.",
	Bad:         hookedBy("guard", "onBeforeAction").With(hookedBy("tracer", "onBeforeAction")),
	Good:        hookedBy("guard", "onBeforeAction").With(hookedBy("tracer", "onAfterAction")),
	Needs:       rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		set := rule.Get(pass, analyzers.Set)
		for event, outcome := range map[host.Event]string{
			host.BeforeAction: "before every call, so one can rewrite an argument that another has approved",
			host.AfterAction:  "after every call, so one can undo what another has done to the result",
		} {
			var names []string
			var places []rule.Related
			for _, m := range set.Sessions()[0] {
				hooks := m.Of(model.Hook)
				if i := slices.IndexFunc(hooks, func(o installed.Offer) bool {
					return host.FindHook(o.Key) != nil && host.FindHook(o.Key).Event == event
				}); i >= 0 {
					names, places = append(names, m.Name), append(places, rule.Related{Span: set.Locate(m, hooks[i]), Message: fmt.Sprintf("the hook of %s", m)})
				}
			}
			if last := len(places) - 1; last > 0 {
				pass.Report(rule.Problem{
					Span: places[last].Span, Related: places[:last],
					Message: fmt.Sprintf("the plugins %s each run %s", prose.Quoted(names), outcome),
					Help:    "do not rely on one of them as a guard unless you trust the others",
				})
			}
		}
	},
})
