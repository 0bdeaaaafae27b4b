package version

import (
	"fmt"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const addsCommand = `export default {
  name: "weavetab-plugin-notes",
  commands: [{ name: "list", description: "Lists the notes.", handler: () => "" }],
};
`

var _ = rule.Declare(rule.Rule{
	ID:        "version/unavailable-api",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The code uses something that a release within its range does not have",
	Explanation: "Prompts and resources came in 2.6.1 and commands in 2.6.2, each with its helpers in the SDK; 2.6.3 dropped the helpers for AGENTS.md. " +
		"Importing a name that the installed SDK lacks fails the whole load. A registration is exempt once the code has tested that the host has the method.",
	Bad:   rule.Example{"src/index.ts": addsCommand, "package.json": `{"dependencies": {"@weavetab/sdk": "^2.6.0"}}`},
	Good:  rule.Example{"src/index.ts": addsCommand, "package.json": `{"dependencies": {"@weavetab/sdk": "^2.6.2"}}`},
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Hosts, analyzers.HostRanges, analyzers.Flow),
	Check: func(pass *rule.Pass) {
		code, ranges := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.HostRanges)
		// One finding for each floor that is needed: raising the range fixes all of its uses.
		reported := map[host.Window]bool{}
		report := func(span source.Span, window host.Window, lacking host.Verdict, message string) {
			if !lacking.Holds() || reported[window] {
				return
			}
			help := fmt.Sprintf("require %s ^%s", host.SDK, window.Since)
			if window.Until != "" {
				help = fmt.Sprintf("do without it: %s is the last release that has it", window.Until)
			}
			reported[window] = window.Until == ""
			pass.Report(rule.Problem{
				Span: span, Severity: lacking.Severity(), Message: message, Help: help,
				Related: []rule.Related{{Span: ranges.SDK().Where().Or(ranges.Engine.Where()), Message: "the range is here", IsCause: window.Until == ""}},
			})
		}
		for _, imported := range code.Imports {
			if imported.Specifier != host.SDK && !strings.HasPrefix(imported.Specifier, host.SDK+"/") {
				continue
			}
			for _, name := range imported.Names {
				if export, ok := host.SDKExports.Find(name.Name); ok {
					lacking := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !export.In(h) })
					report(name.Span, export.Window, lacking, fmt.Sprintf("the SDK has no %q in %s, which the range admits, so the import fails there", name.Name, lacking.Hosts))
				}
			}
		}
		guarded := sync.OnceValue(func() map[source.Span]bool { return guardedCalls(rule.Get(pass, analyzers.Flow).Roots) })
		for _, d := range code.Definitions {
			if lacking := rule.Get(pass, analyzers.Mounted).Where(d, mount.Unsupported); lacking.Holds() && (d.Static || !guarded()[endOf(d.Registration)]) {
				report(d.Registration.Or(d.Span), host.FindSurface(d.Kind).Window, lacking,
					fmt.Sprintf("%s will not offer %s: %ss came later", lacking.Subject(), d, d.Kind))
			}
		}
	},
})

// guardedCalls returns the ends of the callees that the code has looked for before it calls them.
func guardedCalls(roots []*behavior.Root) map[source.Span]bool {
	guarded := map[source.Span]bool{}
	behavior.Walk(roots, func(_ *behavior.Trail, body *behavior.Body) {
		for _, read := range body.Reads {
			if read.Guarded && read.Of == behavior.Context+"."+string(host.CLI) { // which came with all of its methods
				guarded[endOf(read.Site.Span())] = true
			}
		}
		for _, use := range body.Uses {
			if use.Guarded && strings.Contains(use.Path, ".register") {
				guarded[endOf(use.Site.Span())] = true
			}
		}
	})
	return guarded
}

func endOf(span source.Span) source.Span { return span.File.Span(span.End, span.End) }
