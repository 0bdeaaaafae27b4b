package version

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/invalid-range",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A range for the SDK, Weavetab or Node is malformed, or allows nothing",
	Explanation: "`engines.weavetab`, `engines.node` and the version of `@weavetab/sdk` are npm ranges, written as strings. " +
		"The host warns at every start about one that it cannot satisfy, and npm at every install.",
	Bad:   rule.Example{"weavetab.json": `{"engines": {"weavetab": "2.6.4 or later"}}`},
	Good:  rule.Example{"weavetab.json": `{"engines": {"weavetab": ">=2.6.4"}}`},
	Needs: rule.Needs(analyzers.HostRanges, analyzers.PackageJSON, analyzers.Manifest),
	Check: func(pass *rule.Pass) {
		ranges := rule.Get(pass, analyzers.HostRanges)
		report := func(written *jsontree.Value, fault, example string) {
			pass.Report(rule.Problem{Span: written.Span, Message: written.JSON() + " " + fault, Help: fmt.Sprintf("write an npm range, such as %q", example)})
		}
		newest := host.All().Newest()
		for _, engine := range []struct {
			written *jsontree.Value
			example string
		}{
			{ranges.Engine, "^" + newest.Version},
			{rule.Get(pass, analyzers.PackageJSON).Get("engines", "node"), ">=" + nodeFloor(newest)},
			{rule.Get(pass, analyzers.Manifest).Get("engines", "node"), ">=" + nodeFloor(newest)},
		} {
			switch allowed, ok := rangeOf(engine.written); {
			case !engine.written.Truthy() || engine.written.Str() == "latest": // the host has a case for that word
			case engine.written.Kind != jsontree.String:
				report(engine.written, "is not a string, so nothing can read it as a range", engine.example)
			case !ok || allowed.Floor() == "":
				report(engine.written, "is not a range that any version satisfies, so users get a warning whatever they run", engine.example)
			}
		}
		for _, sdk := range ranges.SDKs {
			if isMalformed(sdk.Range) {
				report(sdk.Range, "is not a range that any version satisfies, so npm cannot install the SDK", "^"+newest.Version)
			}
		}
		// With both ranges given, one that is too old is version/range-conflict.
		if ranges.SDK() == nil || ranges.Engine == nil {
			if only := cmp.Or(ranges.SDK(), ranges.Engine); isTooOld(only) {
				report(only, fmt.Sprintf("ends before Weavetab %s, so every host since will warn that the plugin is incompatible", host.All().Oldest().Version), "^"+newest.Version)
			}
		}
	},
})

// isMalformed reports whether a dependency's version is meant as a range, and not as a tag, a path or an address, and allows nothing.
func isMalformed(written *jsontree.Value) bool {
	allowed, ok := rangeOf(written)
	text := written.Str()
	return strings.IndexAny(text, "^~<>=") == 0 && !strings.Contains(text, "/") && (!ok || allowed.Floor() == "")
}

func isTooOld(written *jsontree.Value) bool {
	allowed, ok := rangeOf(written)
	oldest := host.All().Oldest().Version
	since, _ := npm.ParseRange(">=" + oldest)
	return ok && allowed.Floor() != "" && npm.Compare(npm.Release(allowed.Floor()), oldest) < 0 && !allowed.Overlaps(since)
}
