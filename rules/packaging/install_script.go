package packaging

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/install-script",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The plugin counts on an install script that the host does not run",
	Explanation: "From 2.6.4, `weavetab plugin add` installs with `--ignore-scripts`. Whatever `preinstall`, `install`, " +
		"`postinstall` or node-gyp would have downloaded or compiled is then missing. Pack it, or fetch it on first use.",
	Bad:     rule.Example{"package.json": `{"scripts": {"postinstall": "node download-model.js"}}`},
	Good:    rule.Example{"package.json": `{"scripts": {"prepack": "node download-model.js"}}`},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		release := rule.Get(pass, analyzers.Packed)
		skipping := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !h.RunsInstallScripts })
		report := func(span source.Span, what string) {
			if skipping.Holds() {
				pass.Report(rule.Problem{
					Span:    span,
					Message: fmt.Sprintf("%s will not run %s when it installs the plugin", skipping.Subject(), what),
					Help:    "do that work before packing, or on first use",
				})
			}
		}
		scripts := release.PackageJSON.Get("scripts")
		for _, name := range pack.InstallScripts {
			if slices.ContainsFunc(pack.Commands(scripts, name), func(c pack.Command) bool { return !slices.Contains(dispensable, c[0]) }) {
				report(scripts.Member(name).KeySpan, fmt.Sprintf("the %q script", name))
			}
		}
		if release.NativeBuild && scripts.Get("install") == nil && scripts.Get("preinstall") == nil {
			report(source.Span{}, `node-gyp on "binding.gyp"`)
		}
	},
})

// dispensable programs leave nothing behind that an installed plugin could need.
var dispensable = []string{"echo", "true", "exit", "husky", "only-allow", "simple-git-hooks", "lefthook"}
