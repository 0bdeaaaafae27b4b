package name

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/unsafe-plugin",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The plugin's name cannot be the name of its storage folder",
	Explanation: "The host keeps each plugin's data in a folder named after it. Weavetab 2.6.4 fails the load when the name holds `..`, a backslash, or a slash outside the form `@scope/name`. " +
		"A name such as `state.json` collides with the host's own files.",
	Bad:   rule.Example{"package.json": `{"name": "notes..plugin"}`},
	Good:  rule.Example{"package.json": `{"name": "@acme/notes.plugin"}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.PackageJSON, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		name, hosts := pluginName(pass), rule.Get(pass, analyzers.Hosts)
		problem := rule.Problem{Span: name.Where(), Help: "choose a plain npm package name"}
		refused := hosts.Where(func(h *host.Host) bool { return h.RefusesUnsafeName })
		switch {
		case host.IsUnsafeName(name.Str()) && refused.Holds():
			problem.Severity = refused.Severity()
			problem.Message = fmt.Sprintf("%s will refuse to load %q: the name is not safe as a folder name", refused.Subject(), name.Text)
		case host.ReservedPluginNames.Has(hosts.Newest(), name.Str()):
			problem.Severity = rule.Warning
			problem.Message = fmt.Sprintf("the storage folder of %q would collide with the host's own entry of that name", name.Text)
		default:
			return
		}
		pass.Report(problem)
	},
})
