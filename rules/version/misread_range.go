package version

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/misread-range",
	Severity:  rule.Note,
	Platforms: model.Weavetab,
	Summary:   "The host misreads the SDK range, and warns that a compatible plugin is not",
	Explanation: "The host has a range check of its own. It splits at spaces, wants every part to hold and reads `x` as 0, " +
		"so it fails on `||`, hyphen ranges, `>= 2.6.0`, `2.x`, tags, paths and `workspace:`. The plugin still loads.",
	Bad:   rule.Example{"package.json": `{"dependencies": {"@weavetab/sdk": "2.x"}}`},
	Good:  rule.Example{"package.json": `{"dependencies": {"@weavetab/sdk": ">=2.6.0 <3.0.0"}}`},
	Needs: rule.Needs(analyzers.HostRanges, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		sdk, hosts := rule.Get(pass, analyzers.HostRanges).SDK(), rule.Get(pass, analyzers.Hosts)
		allowed, isRange := rangeOf(sdk)
		// Only the newest release's parser is modelled.
		misread := hosts.Where(func(h *host.Host) bool {
			return h == host.All().Newest() && (!isRange || allowed.Allows(h.Version)) && !hostAccepts(sdk.Str(), h.Version)
		})
		if misread.Holds() && !isMalformed(sdk) {
			floor := hosts.Newest()
			if isRange {
				floor = hosts.Oldest()
			}
			pass.Report(rule.Problem{
				Span:    sdk.Span,
				Message: fmt.Sprintf("%s will misread %q, and warn that the plugin is incompatible", misread.Subject(), sdk.Text),
				Help:    fmt.Sprintf(`publish it with a plain range, such as "^%s"`, floor.Version),
			})
		}
	},
})

func hostAccepts(text, version string) bool {
	if text == "*" || text == "latest" {
		return true
	}
	for clause := range strings.FieldsSeq(text) {
		number := strings.TrimLeft(clause, "^~<>=")
		if number == "" || number[0] < '0' || number[0] > '9' || strings.Contains(clause, "|") {
			return false
		}
		zeroed := strings.NewReplacer("x", "0", "X", "0", "*", "0").Replace(npm.Release(clause))
		if allowed, ok := npm.ParseRange(zeroed); !ok || !allowed.Allows(version) {
			return false
		}
	}
	return true
}
