package version

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// weaveServer is an example with these versions in package.json and in the README.
func weaveServer(published, shown string) rule.Example {
	return rule.Example{
		"package.json": `{"name": "weave-plugin-notes", "version": "` + published + `"}`,
		"README.md":    "# Notes\n\n    " + `"config": { "server_name": "weave-plugin-notes", "server_version": "` + shown + `" }` + "\n",
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "version/readme-example",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.Weave,
	Summary:   "The README's example of a Weave workspace pins another version",
	Explanation: "Users copy `server_version` from the README, and Weave compares it exactly. An example for another " +
		"server, or with a placeholder for the version, is left alone.",
	Bad:   weaveServer("1.0.0", "0.9.0"),
	Good:  weaveServer("1.0.0", "1.0.0"),
	Needs: rule.Needs(analyzers.ReadmePins, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		truth := rule.Get(pass, analyzers.PackageJSON).Get("version")
		for _, pin := range rule.Get(pass, analyzers.ReadmePins) {
			if pinned := pin.ServerVersion; truth.Str() != "" && npm.IsVersion(pinned.Str()) && pinned.Text != truth.Text {
				pass.Report(behind(pinned, truth, "so a user who copies it cannot connect"))
			}
		}
	},
})
