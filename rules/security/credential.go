package security

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func pluginWithKey(key string) rule.Example {
	return rule.Example{"src/index.ts": "const apiKey = " + key + ";\n\nexport default { name: \"weavetab-plugin-notes\", defaultConfig: { apiKey }, tools: [] };\n"}
}

var _ = rule.Declare(rule.Rule{
	ID:        "security/literal-credential",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform | model.ToolList,
	Summary:   "A credential is written out in the code, the manifest or AGENTS.md",
	Explanation: "Whoever can read the repository or install the package can use it. A value counts if its issuer gave it a recognisable form, " +
		"if it is the password in a URL, or if it looks random and is kept under a name such as `apiKey`, `token` or `Authorization`. " +
		"Placeholders, samples, keys that are made for browsers and inlined dependencies do not. Every report masks the value.",
	Weakness: rule.Weakness{CWE: 798, Score: 7.5},
	Bad:      pluginWithKey(`"plum-otter-lantern-42"`),
	Good:     pluginWithKey(`process.env.NOTES_KEY ?? "your-api-key-here-123"`),
	Needs:    rule.Needs(analyzers.Code, analyzers.Manifest, analyzers.PackageJSON, analyzers.Instructions, analyzers.Own, analyzers.Secrets),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		files := append(slices.Clone(code.Sources), rule.Get(pass, analyzers.Instructions).File.Where().File)
		for _, document := range []*manifest.Document{rule.Get(pass, analyzers.Manifest), rule.Get(pass, analyzers.PackageJSON)} {
			if document != nil {
				files = append(files, document.File)
			}
		}
		if list := rule.Get(pass, analyzers.Input).Document; list != nil {
			files = append(files, list.File)
		}
		headers, scanned := serverToolHeaders(code), map[*source.File]bool{nil: true}
		for _, file := range files {
			if scanned[file] {
				continue
			}
			scanned[file] = true
			for _, leak := range rule.Get(pass, analyzers.Secrets).Leaks(file) {
				span := file.Span(leak.Start, leak.End)
				if rule.Get(pass, analyzers.Own)(span) && !slices.ContainsFunc(headers, func(header source.Span) bool { return header.Contains(span) }) {
					pass.Report(rule.Problem{
						Span:    span,
						Message: fmt.Sprintf("this is %s, which anyone who can read the package can use", leak.Kind),
						Help:    "revoke it, and take its successor from the environment or the user's settings",
					})
				}
			}
		}
	},
})

// serverToolHeaders returns the places that webmcp/secret-header judges.
func serverToolHeaders(code *model.Code) (spans []source.Span) {
	for _, d := range code.Definitions {
		if d.Page != nil && d.Page.API == model.KitServer {
			for _, header := range d.Fields.Get("headers").Entries() {
				spans = append(spans, header.Value.Where())
			}
		}
	}
	return spans
}
