package version

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "version/missing",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "package.json has no valid version",
	Explanation: "Since 2.6.3 the SDK's preflight wants the version in package.json; before that the manifest's would do. " +
		"npm publishes nothing without a version of the form `1.2.3`. It corrects a loose one such as `1.2.3beta`, which is a warning.",
	Bad:   rule.Example{"package.json": `{"version": "1.0"}`},
	Good:  rule.Example{"package.json": `{"version": "1.0.0-beta.1"}`},
	Needs: rule.Needs(analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		root := rule.Get(pass, analyzers.PackageJSON).Get()
		version := root.Get("version")
		problem := rule.Problem{Span: version.Where().Or(manifest.Opening(root)), Help: `give it three numbers, such as "version": "1.0.0"`}
		switch {
		case root.Type() != jsontree.Object || npm.IsVersion(version.Str()):
			return
		case npm.Clean(version.Str()) != "":
			cleaned := npm.Clean(version.Text)
			problem.Severity, problem.Help = rule.Warning, fmt.Sprintf("write %q", cleaned)
			problem.Message = fmt.Sprintf("%s is not a strict version, so npm will publish the package as %s", version.JSON(), cleaned)
			problem.Fixes = []rule.Fix{{Title: "set the version to " + cleaned, Edits: manifest.Replace(version, jsontree.NewString(cleaned)), Kind: rule.Overwrite, Safe: true}}
		case version.Truthy():
			problem.Message = fmt.Sprintf("%s is not a version, so npm will refuse to publish", version.JSON())
		default:
			problem.Message = `package.json has no "version", so the plugin cannot be published`
		}
		pass.Report(problem)
	},
})
