package manifest

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const minReadme = 40 // UTF-16 units

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/readme",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "README.md is missing or nearly empty",
	Explanation: "The SDK refuses to publish a plugin without a file called exactly `README.md`, and warns when it has " +
		"fewer than 40 characters.",
	Bad:   rule.Example{"README.md": ""},
	Good:  rule.Example{"README.md": "# Notes\n\nKeeps short notes for a browsing agent.\n"},
	Needs: rule.Needs(analyzers.Readme, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		readme := rule.Get(pass, analyzers.Readme)
		gated := host.Window{Since: "2.6.0"}.In(rule.Get(pass, analyzers.Hosts).Newest())
		switch {
		case !gated:
		case readme.Name != "README.md":
			help := "add a README.md that says what the plugin does"
			if readme.Name != "" {
				help = fmt.Sprintf("rename %q to README.md", readme.Name)
			}
			pass.Report(rule.Problem{Message: "there is no README.md, so the SDK will refuse to publish the plugin", Help: help})
		case readme.File != nil && budget.Measure(readme.File.Text).Units < minReadme:
			pass.Report(rule.Problem{
				Span:     readme.File.Line(1),
				Severity: rule.Warning,
				Message:  fmt.Sprintf("README.md has fewer than %d characters, so the SDK's preflight will warn", minReadme),
				Help:     "describe the plugin's tools and how to use them",
			})
		}
	},
})
