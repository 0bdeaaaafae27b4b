package permission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "permission/undeclared",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The code uses a capability that the manifest does not declare",
	Explanation: "The host checks none of the `cdp`, `network`, `filesystem`, `desktop` and `config` grants: the code runs without them, " +
		"and the manifest then misleads whoever reads it before installing. This rule follows every handler, hook and `onLoad` to " +
		"CDP methods, `tab`, requests, `node:fs`, `ctx.desktop`, `ctx.storage` and `ctx.config`. " +
		"The plugin's own storage and package need no `filesystem` grant, and neither a navigation nor a page script needs `network`. " +
		"A missing `config` grant is a note.",
	Bad:   opensBoard(`{"navigate": false, "reason": "Opens the board"}`),
	Good:  opensBoard(`{"navigate": true, "reason": "Opens the board"}`),
	Needs: rule.Needs(analyzers.Capabilities, analyzers.Grants, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, lack := range rule.Get(pass, analyzers.Capabilities).Lacks {
			if denial(pass, lack).Holds() {
				continue
			}
			problem := lacking(pass, lack)
			problem.Message = fmt.Sprintf("%s, so users are not told of it", undeclared(lack))
			if lack.Need.Category == "config" {
				problem.Severity = rule.Note
			}
			pass.Report(problem)
		}
	},
})

func opensBoard(cdp string) rule.Example {
	return example(`"cdp": `+cdp, `session.Page.navigate({ url: "https://board.example.com/" })`)
}

// example is a plugin with some more permissions, whose one tool makes a call.
func example(permissions, call string) rule.Example {
	return rule.Example{
		"weavetab.json": `{"permissions": {` + permissions + `}}`,
		"src/index.ts": `export default {
  name: "weavetab-plugin-notes",
  onLoad(ctx) {
    ctx.mcp.registerTool({
      name: "note_board",
      description: "Works with the notes board.",
      async handler(_args, { session }) {
        await ` + call + `;
        return "Done.";
      },
    });
  },
};
`,
	}
}

// verbs says what a use does to an entry of each list.
var verbs = map[string]string{"domains": "contacts", "read": "reads", "write": "writes", "apps": "reaches"}

func undeclared(lack *capability.Lack) string {
	use := lack.Uses[0]
	switch {
	case !lack.IsList:
		return fmt.Sprintf("%s uses %s, but %q is not declared", use.Trail.Root, use.Name(), lack.Need)
	case lack.Need.Item == "":
		return fmt.Sprintf("%s calls %s, but %q lists nothing", use.Trail.Root, use.Name(), lack.Need)
	default:
		return fmt.Sprintf("%s %s %q, but %q does not list it", use.Trail.Root, verbs[lack.Need.Key], use.Scope, lack.Need)
	}
}

// maxPlaces keeps a finding for a much-used capability to one screen.
const maxPlaces = 8

// lacking states all about a lack but its consequence. It stands at the first use, and points to the others.
func lacking(pass *rule.Pass, lack *capability.Lack) rule.Problem {
	grants, first := rule.Get(pass, analyzers.Grants), lack.Uses[0]
	problem := remedy(grants, lack.Need)
	if lack.IsList && lack.Need.Item == "" {
		problem.Fixes, problem.Help = nil, fmt.Sprintf(`list what it may reach under "permissions.%s" in weavetab.json`, lack.Need)
	}
	problem.Span = first.Site.Span()

	var places []rule.Related
	add := func(span source.Span, message string) {
		if span.IsValid() && span.Line() != problem.Span.Line() && !slices.ContainsFunc(places, func(r rule.Related) bool { return r.Span.Line() == span.Line() }) {
			places = append(places, rule.Related{Span: span, Message: message})
		}
	}
	add(first.Origin.Span(), "the target is written here")
	if call := first.Trail.Start(); call != nil {
		add(call.Site.Span(), fmt.Sprintf("%s gets there by this call", first.Trail.Root))
	}
	for _, use := range lack.Uses[1:] {
		if len(places) < maxPlaces {
			add(use.Site.Span(), use.Name()+" needs it too")
		}
	}
	problem.Related = append(places, problem.Related...)
	return problem
}

// denial says on which releases the host refuses the calls behind a lack.
func denial(pass *rule.Pass, lack *capability.Lack) host.Verdict {
	grants, use := rule.Get(pass, analyzers.Grants), lack.Uses[0]
	return rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool {
		return use.Guarded != nil && !slices.ContainsFunc(use.Needs, func(name string) bool {
			return grants.On(h).AllowsExtension(h, strings.TrimPrefix(name, "extension."))
		})
	})
}

// wanted lists the grants whose absence is reported at the code that needs them. The rules on how
// grants are written leave those alone, since one cause gives one finding.
func wanted(pass *rule.Pass) []grant.Need {
	var needs []grant.Need
	for _, s := range skippedForGrants(pass) {
		needs = append(needs, s.need)
	}
	for _, lack := range rule.Get(pass, analyzers.Capabilities).Lacks {
		if lack.Need.Category != "config" { // a note would hide a warning
			needs = append(needs, lack.Need)
		}
	}
	return needs
}
