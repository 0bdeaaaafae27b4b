package path

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func pluginsNamed(first, second string) rule.Example {
	return sample.InstalledPlugin(first, "", "tools: []").With(sample.InstalledPlugin(second, "", "tools: []"))
}

var _ = rule.Declare(rule.Rule{
	ID:        "path/shared-storage",
	Severity:  rule.Warning,
	Platforms: model.Plugins,
	Summary:   "Two installed plugins share a storage folder",
	Explanation: "A plugin's folder is its name, with `_` for every character outside `A-Za-z0-9_.-`. Two plugins whose names agree after that read and overwrite " +
		"each other's settings, stored values and files, credentials included.",
	Bad:   pluginsNamed("@acme/web_notes", "@acme_web/notes"),
	Good:  pluginsNamed("@acme/web-notes", "@acme_web/notes"),
	Needs: rule.Needs(analyzers.Set),
	Check: func(pass *rule.Pass) {
		owners := map[string]*installed.Member{}
		for _, m := range rule.Get(pass, analyzers.Set).Members {
			folder := installed.StorageFolder(m.Name)
			if owner := owners[folder]; owner != nil {
				pass.Report(rule.Problem{
					Span:    m.Span,
					Message: fmt.Sprintf("%s and %s both keep their data in %q, so each can read and overwrite the other's", owner, m, folder),
					Help:    "remove one of them",
					Related: []rule.Related{{Span: owner.Span, Message: "the other plugin"}},
				})
			} else {
				owners[folder] = m
			}
		}
	},
})
