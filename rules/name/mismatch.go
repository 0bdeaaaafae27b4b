package name

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/mismatch",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "package.json, the manifest and the code give the plugin different names",
	Explanation: "Weavetab 2.6.4 goes by package.json, and older releases by the code and then the manifest. " +
		"The storage folder is named after the plugin, so when they differ the user's data is left behind on an upgrade. " +
		"A name in code that no admitted release reads is only a note.",
	Bad:   rule.Example{"weavetab.json": `{"name": "notes"}`},
	Good:  rule.Example{"weavetab.json": `{"name": "weavetab-plugin-notes", "displayName": "Notes"}`},
	Needs: rule.Needs(analyzers.Manifest, analyzers.PackageJSON, analyzers.Code, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		name := pluginName(pass)
		preferred := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !h.PrefersPackageJSON })
		check := func(other *jsontree.Value, whenUnread rule.Severity) {
			if name.Str() == "" || other.Str() == "" || other.Text == name.Text {
				return
			}
			severity, consequence := whenUnread, "so the host will not use it"
			if preferred.Holds() {
				severity, consequence = rule.Warning, "so the plugin's storage moves when a user upgrades to a host that goes by package.json"
			}
			pass.Report(rule.Problem{
				Span:     other.Span,
				Severity: severity,
				Message:  fmt.Sprintf("the name %q differs from %q in %s, %s", other.Text, name.Text, name.Span.File.Path, consequence),
				Help:     fmt.Sprintf(`write %q, and keep a name for people in the manifest's "displayName"`, name.Text),
				Related:  []rule.Related{{Span: name.Span, Message: "the package is named here"}},
			})
		}
		check(rule.Get(pass, analyzers.Manifest).Get("name"), rule.Warning)
		if plugin := rule.Get(pass, analyzers.Code).Plugin; plugin != nil {
			check(plugin.Fields.Get("name"), rule.Note)
		}
	},
})
