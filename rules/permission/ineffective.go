package permission

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "permission/ineffective",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A permission is written in a way that grants nothing",
	Explanation: "The host knows no shorthand. A category set to `true`, an `add` that is not exactly `true`, a `\"*\"` in `tools.override` or `tools.remove`, " +
		"and a string that the legacy list does not know are all ignored without a message. " +
		"`\"remove\": true` is an error: the host throws on it, and the plugins after this one do not load. " +
		"Where such a grant is needed by a registration or a call, the finding stands there instead.",
	Bad:   rule.Example{"weavetab.json": `{"permissions": {"extension": true}}`},
	Good:  rule.Example{"weavetab.json": `{"permissions": {"extension": {"hud": true, "reason": "Shows progress"}}}`},
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Grants, analyzers.Capabilities),
	Check: func(pass *rule.Pass) {
		needs := wanted(pass)
		for _, entry := range rule.Get(pass, analyzers.Grants).Manifest.Ineffective {
			problem := rule.Problem{Span: entry.Span, Message: explain(entry), Help: flaws[entry.Flaw].help}
			if entry.Flaw == grant.NotAList && entry.Key == "remove" {
				problem.Severity = rule.Error
			} else if slices.ContainsFunc(needs, entry.Misses) {
				continue
			}
			pass.Report(problem)
		}
	},
})

// flaws words each sort of ineffective grant. The message takes the text as it is written.
var flaws = map[grant.Flaw]struct{ message, help string }{
	grant.Shorthand:     {"%s: true grants nothing: a category has no shorthand", `name each grant in an object, with a "reason"`},
	grant.NotExactly:    {"%s grants nothing: the host accepts only true itself", "write true"},
	grant.NotAList:      {"%s in place of a list of tools makes the host throw and stop loading plugins", "list each tool by its name"},
	grant.Wildcard:      {"%s matches no tool: the host compares whole names", "list each tool by its name"},
	grant.Inexpressible: {"%s grants nothing: the list form cannot name a tool", `write "permissions" as an object, and list each tool by its name`},
	grant.NoApplication: {"%s grants nothing: it names no application", `write the application after a dot, such as "desktop.slack"`},
	grant.Unrecognised:  {"%s grants nothing: the host does not know it", `write a category and a key with a dot between them, such as "tools.add"`},
}

func explain(entry grant.IneffectiveGrant) string {
	return fmt.Sprintf(flaws[entry.Flaw].message, entry.Span.Text())
}
