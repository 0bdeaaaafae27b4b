package version

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/no-range",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "package.json does not say which Weavetab or which Node the plugin is for",
	Explanation: "Since 2.6.3 a plugin states its Weavetab releases by its range for `@weavetab/sdk`, in any dependency list, and the SDK's preflight warns when that or `engines.node` is absent. " +
		"With no range at all, the plugin is linted against every known release.",
	Bad:   rule.Example{"package.json": `{"dependencies": {"@weavetab/sdk": null}}`},
	Good:  rule.Example{"package.json": `{"dependencies": {"@weavetab/sdk": null}, "peerDependencies": {"@weavetab/sdk": "^2.6.4"}}`},
	Needs: rule.Needs(analyzers.PackageJSON, analyzers.HostRanges, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		root, newest := rule.Get(pass, analyzers.PackageJSON).Get(), rule.Get(pass, analyzers.Hosts).Newest()
		if root.Type() != jsontree.Object || !newest.ChecksSDKRange {
			return
		}
		if rule.Get(pass, analyzers.HostRanges).SDK() == nil {
			pass.Report(rule.Problem{
				Span:    root.Member("dependencies").KeySpan.Or(manifest.Opening(root)),
				Message: fmt.Sprintf("no dependency list has %q, by whose range the host tells whether the plugin suits it", host.SDK),
				Help:    fmt.Sprintf(`add %q: "^%s" to "dependencies" or "peerDependencies"`, host.SDK, newest.Version),
			})
		}
		if !root.Get("engines", "node").Truthy() {
			pass.Report(rule.Problem{
				Span:    root.Member("engines").KeySpan.Or(manifest.Opening(root)),
				Message: `package.json has no "engines.node", so npm cannot warn users whose Node is too old`,
				Help:    fmt.Sprintf(`add "engines": { "node": ">=%s" }`, nodeFloor(newest)),
			})
		}
	},
})
