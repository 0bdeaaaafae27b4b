package manifest

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/name",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The plugin's name is missing or malformed",
	Explanation: "The host passes over a package whose manifest has a blank `name`, or one that is not a string. " +
		"The SDK publishes nothing without a name.\n\n" +
		"A name that only `package.json` gives, or that is not a lower-case npm name, loads and is a warning.",
	Bad:   rule.Example{"weavetab.json": `{"name": ""}`},
	Good:  rule.Example{"weavetab.json": `{"name": "@acme/notes"}`, "package.json": `{"name": "@acme/notes"}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.PackageJSON, analyzers.Hosts, analyzers.ManifestTypos),
	Check: checkName,
})

var npmName = lazy.Regexp(`^(@[a-z0-9*~-][a-z0-9*._~-]*/)?[a-z0-9~-][a-z0-9._~-]*$`)

func checkName(pass *rule.Pass) {
	root := rule.Get(pass, analyzers.Manifest).Get()
	if root.Type() != jsontree.Object {
		return
	}
	name, packageName := root.Get("name"), rule.Get(pass, analyzers.PackageJSON).Get("name")
	problem := rule.Problem{Span: name.Where().Or(manifest.Opening(root)), Help: `give it the package's npm name, such as "weavetab-plugin-notes"`}
	if npmName().MatchString(packageName.Str()) {
		problem.Help = fmt.Sprintf(`write "name": %q, as in package.json`, packageName.Text)
	}
	identity := cmp.Or(packageName.Str(), name.Str())
	switch {
	case name == nil && identity == "":
		problem.Message = `neither weavetab.json nor package.json has a "name", so the SDK will refuse to publish the plugin`
	case name != nil && budget.Trim(name.Str()) == "":
		problem.Message = fmt.Sprintf(`"name" is %s, so the host will pass over the plugin without a word`, manifest.Describe(name))
	case host.IsUnsafeName(identity) && rule.Get(pass, analyzers.Hosts).Newest().RefusesUnsafeName:
		return // name/unsafe-plugin
	case name == nil:
		problem.Severity, problem.Message = rule.Warning, "the manifest has no \"name\", so `weavetab validate` will fail"
	case !npmName().MatchString(name.Text):
		problem.Severity = rule.Warning
		problem.Message = fmt.Sprintf("%q is not a lower-case npm name, which the manifest's schema and `weavetab plugin add` require", name.Text)
	default:
		return
	}
	if name == nil {
		problem = pass.BlameSpelling(problem, "name")
	}
	pass.Report(problem)
}
