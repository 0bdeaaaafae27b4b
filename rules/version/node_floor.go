package version

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:          "version/node-floor",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "`engines.node` admits a Node on which Weavetab does not run",
	Explanation: "The host and the SDK need Node `^20.19.0 || ^22.12.0 || >=23`. The SDK's own templates write `>=18.0.0`, which promises more than any plugin can keep.",
	Bad:         rule.Example{"package.json": `{"engines": {"node": ">=18.0.0"}}`},
	Good:        rule.Example{"package.json": `{"engines": {"node": ">=20.19.0"}}`},
	Needs:       rule.Needs(analyzers.PackageJSON, analyzers.Manifest, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		floor := nodeFloor(rule.Get(pass, analyzers.Hosts).Newest())
		for _, document := range []*manifest.Document{rule.Get(pass, analyzers.PackageJSON), rule.Get(pass, analyzers.Manifest)} {
			written := document.Get("engines", "node")
			claimed, ok := rangeOf(written)
			if !ok || floor == "" || claimed.Floor() == "" || npm.Compare(claimed.Floor(), floor) >= 0 {
				continue
			}
			problem := rule.Problem{
				Span:    written.Span,
				Message: fmt.Sprintf("%q admits Node %s, but Weavetab needs %s or later, so npm will not warn a user whose Node is too old", written.Text, claimed.Floor(), floor),
				Help:    fmt.Sprintf("start the range at %s", floor),
			}
			// Any other range says something more, which a plain floor would lose.
			if claimed.IsOpenEnded() {
				problem.Fixes = []rule.Fix{{
					Title: "require Node " + floor, Edits: manifest.Replace(written, jsontree.NewString(">="+floor)), Kind: rule.Overwrite,
					// A package that also runs without Weavetab may have users on an older Node.
					Safe: rule.Get(pass, analyzers.Input).Platforms == model.Weavetab && rule.Get(pass, analyzers.PackageJSON).Get("bin") == nil,
				}}
			}
			pass.Report(problem)
		}
	},
})

// nodeFloor returns "" for a release that states no Node range.
func nodeFloor(h *host.Host) string {
	if h.NodeRange == "" {
		return ""
	}
	supported, _ := npm.ParseRange(h.NodeRange)
	return supported.Floor()
}
