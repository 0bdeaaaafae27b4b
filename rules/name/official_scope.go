package name

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/official-scope",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A plugin is named under `@weavetab/`, the scope of Weavetab's own packages",
	Explanation: "Only Weavetab can publish there, and the SDK's preflight warns about it. The examples in Weavetab's documentation use the scope, so it is easily copied. " +
		"The rule passes over a package whose `repository` is in the Weavetab organisation on GitHub; it does not verify that claim.",
	Bad:   rule.Example{"package.json": `{"name": "@weavetab/plugin-notes"}`},
	Good:  rule.Example{"package.json": `{"name": "@weavetab-fans/plugin-notes"}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		name, repository := pluginName(pass), rule.Get(pass, analyzers.PackageJSON).Get("repository")
		home := strings.ToLower(cmp.Or(repository.Get("url"), repository).Str())
		official := slices.ContainsFunc([]string{"github.com/", "github.com:", "github:"}, func(site string) bool { return strings.Contains(home, site+"weavetab/") })
		if strings.HasPrefix(name.Str(), host.OfficialScope) && !official {
			pass.Report(rule.Problem{
				Span:    name.Span,
				Message: fmt.Sprintf("%q is in the official scope, where only Weavetab can publish", name.Text),
				Help:    `use your own scope, or the prefix "weavetab-plugin-"`,
			})
		}
	},
})

// pluginName returns the name under which the newest host and the SDK know the plugin, or nil.
func pluginName(pass *rule.Pass) *jsontree.Value {
	if name := rule.Get(pass, analyzers.PackageJSON).Get("name"); name.Str() != "" {
		return name
	}
	return rule.Get(pass, analyzers.Manifest).Get("name")
}
