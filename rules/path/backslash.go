package path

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
	ID:        "path/backslash",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A path in the manifest works only on Windows",
	Explanation: "On Linux and macOS a backslash is part of a file's name. Forward slashes work on every system. " +
		"This is an error for the entry, without which the plugin does not load, and otherwise a warning.",
	Bad:   rule.Example{"weavetab.json": `{"entry": "dist\\index.js"}`},
	Good:  rule.Example{"weavetab.json": `{"entry": "dist/index.js"}`},
	Needs: rule.Needs(analyzers.ManifestPaths),
	Check: func(pass *rule.Pass) {
		for _, written := range rule.Get(pass, analyzers.ManifestPaths) {
			portable := strings.ReplaceAll(written.Value.Text, `\`, "/")
			if written.Escape != "" || portable == written.Value.Text {
				continue
			}
			problem := rule.Problem{
				Span:    written.Value.Span,
				Message: fmt.Sprintf("%s %q has a backslash, so the file will not be found on Linux or macOS", written.Key, written.Value.Text),
				Help:    fmt.Sprintf("write %q", portable),
				Fixes:   []rule.Fix{{Title: "use forward slashes", Edits: manifest.Replace(written.Value, jsontree.NewString(portable)), Kind: rule.Overwrite, Safe: true}},
			}
			if !written.IsEntry() {
				problem.Severity = rule.Warning
			}
			pass.Report(problem)
		}
	},
})
