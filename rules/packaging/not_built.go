package packaging

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	"github.com/weavetab-lint/weavetab-lint/tsextract/shipped"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/not-built",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "An entry does not exist, and packing would not create it",
	Explanation: "npm packs what is on disk and does not check that `main`, `bin` or `exports` lead anywhere. Build before " +
		"publishing, best from the `prepublishOnly` script and ahead of this linter.\n\n" +
		"Where `prepack`, `prepare` or `prepublishOnly` is still to build the file, this is a note that the build could not be checked.",
	Bad:     rule.Example{"package.json": `{"scripts": {"build": "tsc"}}`},
	Good:    rule.Example{"dist/index.js": built()},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed),
	Check: func(pass *rule.Pass) {
		release := rule.Get(pass, analyzers.Packed)
		// A package with no source to lint for its entry has been told so already.
		missing := slices.DeleteFunc(slices.Clone(release.Entries), func(entry shipped.Entry) bool {
			return entry.Exists || entry.Loaded && entry.Source == ""
		})
		unbuilt := false
		for _, entry := range missing {
			problem := rule.Problem{
				Span:     entry.Span,
				Severity: entrySeverity(entry),
				Message:  fmt.Sprintf("%q does not exist, so %s", entry.Path, entryConsequence(entry)),
				Help:     "correct the path, or build the file before packing",
			}
			pending := release.Build.Pending
			switch {
			case unbuilt && (entry.Source != "" || pending.Value != nil):
				continue // one build would create them all
			case pending.Value != nil:
				problem = leftToBuild(entry.Span, entry.Path, pending.Key)
			case entry.Source != "":
				problem.Message = fmt.Sprintf("%q has not been built from %q, so %s", entry.Path, entry.Source, entryConsequence(entry))
				problem.Help = `build first, as in "prepublishOnly": "npm run build && weavetab-lint --publish"`
			}
			unbuilt = unbuilt || entry.Source != "" || pending.Value != nil
			pass.Report(problem)
		}
	},
})
