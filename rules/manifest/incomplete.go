package manifest

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/incomplete",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "weavetab.json lacks a key that `weavetab validate` wants",
	Explanation: "The plugin loads and can be published, but `weavetab validate` fails. Up to SDK 2.6.2 it wants `version` and " +
		"`engines.weavetab`; they are not asked of a package that admits a later SDK, whose build removes them. " +
		"Every SDK wants `entry`, which is only a note, because the host falls back on `main`.",
	Bad:     rule.Example{"weavetab.json": `{"version": "1.0.0"}`},
	Good:    rule.Example{"weavetab.json": `{"version": "1.0.0", "engines": {"weavetab": "^2.6.2"}}`},
	Options: analyzers.Options{Host: "2.6.2"},
	Needs:   rule.Needs(analyzers.Manifest, analyzers.Hosts, analyzers.ManifestTypos),
	Check: func(pass *rule.Pass) {
		root, newest := rule.Get(pass, analyzers.Manifest).Get(), rule.Get(pass, analyzers.Hosts).Newest()
		want := func(key string, severity rule.Severity, help string) {
			if path := strings.Split(key, "."); root.Type() == jsontree.Object && !root.Get(path...).Truthy() {
				pass.Report(pass.BlameSpelling(rule.Problem{
					Span:     manifest.Opening(root),
					Severity: severity,
					Message:  fmt.Sprintf("the manifest has no %q, so `weavetab validate` of SDK %s will fail", key, newest.Version),
					Help:     help,
				}, path...))
			}
		}
		want("entry", rule.Note, `name the built file, as in "entry": "dist/index.js"`)
		if newest.ManifestIsVersioned {
			want("version", rule.Warning, "copy the version from package.json")
			want("engines.weavetab", rule.Warning, fmt.Sprintf(`add "engines": { "weavetab": "^%s" }`, newest.Version))
		}
	},
})
