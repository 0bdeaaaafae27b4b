package version

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/stale-lock",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.Weave,
	Summary:   "package-lock.json is behind package.json",
	Explanation: "The lock file repeats the package's version, and pins the SDK that the plugin is built and tested with. " +
		"When the pinned SDK lies outside the range in package.json, `npm ci` fails.",
	Bad:   rule.Example{"package-lock.json": `{"version": "1.0.0", "packages": {"node_modules/@weavetab/sdk": {"version": "2.6.1"}}}`},
	Good:  rule.Example{"package-lock.json": `{"version": "1.0.0", "packages": {"node_modules/@weavetab/sdk": {"version": "2.6.4"}}}`},
	Needs: rule.Needs(analyzers.PackageLock, analyzers.PackageJSON, analyzers.HostRanges),
	Check: func(pass *rule.Pass) {
		lock := rule.Get(pass, analyzers.PackageLock)
		copies := []*jsontree.Value{lock.Get("version"), lock.Get("packages", "", "version")}
		if problem, differs := allBehind(copies, rule.Get(pass, analyzers.PackageJSON).Get("version"), "so the lock file describes another release"); differs {
			problem.Help = "run `npm install`"
			pass.Report(problem)
		}

		// Lock files of format 1 have no "packages".
		locked := cmp.Or(lock.Get("packages", "node_modules/"+host.SDK, "version"), lock.Get("dependencies", host.SDK, "version"))
		for _, sdk := range rule.Get(pass, analyzers.HostRanges).SDKs {
			if allowed, ok := rangeOf(sdk.Range); ok && npm.IsVersion(locked.Str()) && !allowed.Allows(locked.Text) {
				pass.Report(rule.Problem{
					Span:    locked.Span,
					Message: fmt.Sprintf("the SDK is locked at %q, outside the range %q, so the plugin is built with an SDK that it does not admit", locked.Text, sdk.Range.Text),
					Help:    "run `npm install`",
					Related: []rule.Related{{Span: sdk.Range.Span, Message: "the range is here"}},
				})
				return
			}
		}
	},
})
