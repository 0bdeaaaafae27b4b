package manifest

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/missing-image",
	Severity:  rule.Note,
	Platforms: model.Weavetab,
	Summary:   "The logo or banner names no file",
	Explanation: "`logo` and `banner` are each a URL or a path in the package. The host reads neither, so a wrong path " +
		"shows only as a broken picture in a listing.",
	Bad:   rule.Example{"weavetab.json": `{"logo": "assets/logo.svg"}`},
	Good:  rule.Example{"weavetab.json": `{"logo": "assets/logo.svg"}`, "assets/logo.svg": "<svg/>"},
	Needs: rule.Needs(analyzers.ManifestPaths),
	Check: func(pass *rule.Pass) {
		for _, image := range rule.Get(pass, analyzers.ManifestPaths) {
			if (image.Key == "logo" || image.Key == "banner") && image.Escape == "" && !image.IsFile {
				pass.Report(rule.Problem{
					Span:    image.Value.Span,
					Message: fmt.Sprintf("there is no file %q, so a listing cannot show the %s", image.Value.Text, image.Key),
					Help:    "add the file at that path from the root of the package, or give an https URL",
				})
			}
		}
	},
})
