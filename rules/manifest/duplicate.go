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
	ID:        "manifest/duplicate-key",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform | model.NoPackage,
	Summary:   "An object has the same key twice",
	Explanation: "Only the last value counts, and two objects are not merged. A reviewer who reads the first " +
		"`permissions` block would miss the one that applies.",
	Bad:   rule.Example{"weavetab.json": wholeManifest(",\n  \"instructions\": \"Keep each note under ten words.\"")},
	Good:  rule.Example{"weavetab.json": `{"defaultConfig": {"name": "inbox"}}`},
	Needs: rule.Needs(analyzers.JSONFiles),
	Check: func(pass *rule.Pass) {
		for _, document := range documents(pass) {
			for _, duplicate := range document.Duplicates() {
				dropped := duplicate.Object.Members[duplicate.Index]
				if strings.HasPrefix(dropped.Key, "//") { // npm's convention for comments
					continue
				}
				problem := rule.Problem{
					Span:    dropped.KeySpan,
					Message: fmt.Sprintf("the key %q is repeated further on, so this value is ignored", dropped.Key),
					Help:    "merge the two values under one key",
					Related: []rule.Related{{Span: duplicate.Winner.KeySpan, Message: "the value that counts"}},
				}
				if jsontree.Equal(dropped.Value, duplicate.Winner.Value) {
					problem.Help = "remove the repeated key"
					problem.Fixes = []rule.Fix{{
						Title: problem.Help, Edits: manifest.RemoveAt(duplicate.Object, duplicate.Index), Kind: rule.Respell,
						// Equal overlooks the values that are themselves ignored.
						Safe: len((&manifest.Document{Root: dropped.Value}).Duplicates()) == 0,
					}}
				}
				pass.Report(problem)
			}
		}
	},
})
