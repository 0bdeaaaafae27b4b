package manifest

import (
	"fmt"
	"path"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/syntax",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform | model.NoPackage,
	Summary:   "A JSON file does not parse",
	Explanation: "`weavetab.json`, `package.json`, `workspace.json`, `server.json` and a bundle's `manifest.json` must each hold one JSON object, nested at most " +
		"200 deep. So must a client's configuration, or a table for Codex. Nothing else in the file is checked until it parses.\n\n" +
		"Fix `weavetab.json` before running `weavetab build`, which replaces a manifest that it cannot parse.",
	Bad:   rule.Example{"weavetab.json": "{\n  \"name\": \"weavetab-plugin-notes\"\n  \"entry\": \"dist/index.js\"\n}\n"},
	Good:  rule.Example{"weavetab.json": `{"name": "weavetab-plugin-notes", "entry": "dist/index.js"}`},
	Needs: rule.Needs(analyzers.JSONFiles),
	Check: func(pass *rule.Pass) {
		for _, document := range documents(pass) {
			name := document.File.Path
			switch {
			case document.Err != nil && document.Err.IsLimit:
				pass.Report(rule.Problem{Span: document.Err.Span, Message: name + " was not checked: " + document.Err.Message, Help: "lint a copy with less in it"})
			case document.Err != nil:
				pass.Report(rule.Problem{
					Span:    document.Err.Span,
					Message: fmt.Sprintf("%s is not valid %s, so %s: %s", name, formatOf(name), refusal(pass, name), document.Err.Message),
					Help:    "correct the syntax; nothing else in the file is checked until it parses",
				})
			case document.Root.Kind != jsontree.Object && rule.Get(pass, analyzers.Input).Platforms != model.ToolList:
				pass.Report(rule.Problem{
					Span:    manifest.Opening(document.Root),
					Message: fmt.Sprintf("%s holds %s, not an object, so %s", name, manifest.Describe(document.Root), refusal(pass, name)),
					Help:    "write the settings between { and }",
				})
			}
		}
	},
})

func formatOf(name string) string {
	if path.Ext(name) == ".toml" {
		return "TOML"
	}
	return "JSON"
}
