package version

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/range-conflict",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The SDK range and `engines.weavetab` disagree",
	Explanation: "Weavetab 2.6.2 checks `engines.weavetab`, and later releases the first range for `@weavetab/sdk` among the dependencies, peer dependencies and dev dependencies. " +
		"It is a warning when two of these have no version in common, or when a peer range starts below the engine range, since the host then passes a release that the author ruled out. " +
		"Ranges that only start at different releases get a note. A prerelease counts as the release that it leads to.",
	Bad:   rule.Example{"weavetab.json": `{"engines": {"weavetab": "~2.5.0"}}`},
	Good:  rule.Example{"weavetab.json": `{"engines": {"weavetab": ">=2.6.4"}}`},
	Needs: rule.Needs(analyzers.HostRanges),
	Check: func(pass *rule.Pass) {
		ranges := rule.Get(pass, analyzers.HostRanges)
		sdk, ok := rangeOf(ranges.SDK())
		if !ok {
			return
		}
		report := func(at *jsontree.Value, severity rule.Severity, format string) {
			pass.Report(rule.Problem{
				Span:     at.Span,
				Severity: severity,
				Message:  fmt.Sprintf(format, at.Text, ranges.SDK().Text),
				Help:     "give both the range of the releases that the plugin works on",
				Related:  []rule.Related{{Span: ranges.SDK().Span, Message: "the SDK range that the host checks is here"}},
			})
		}
		for _, later := range ranges.SDKs[1:] {
			if other, ok := rangeOf(later.Range); ok && !sdk.Overlaps(other) {
				report(later.Range, rule.Warning, "the SDK ranges %q and %q have no version in common, so the plugin is built for one host and declared for another")
			}
		}
		engine, ok := rangeOf(ranges.Engine)
		if !ok || engine.Floor() == "" {
			return
		}
		sdkFloor := npm.Release(sdk.Floor())
		switch order := npm.Compare(sdkFloor, npm.Release(engine.Floor())); {
		case order == 0:
		case !sdk.Overlaps(engine) && !engine.Allows(sdkFloor):
			report(ranges.Engine, rule.Warning, "the engine range %q and the SDK range %q have no version in common, so no host suits both")
		case order < 0 && ranges.SDKs[0].Section == "peerDependencies":
			report(ranges.Engine, rule.Warning, "the engine range %q starts above the peer range %q, which is the one that newer hosts check")
		default:
			report(ranges.Engine, rule.Note, "the engine range %q and the SDK range %q start at different releases, so hosts differ on which they accept")
		}
	},
})
