package runtime

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/file-url",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A file URL is handled as if it were a path",
	Explanation: "The `pathname` of a file URL is `/C:/…` on Windows, and has `%20` for a space everywhere. For the same reasons `import.meta.url` differs from `file://` joined to a path, " +
		"and a server that starts only if the two are equal exits without a word. The rule is silent when `os` in package.json rules Windows out.",
	Bad:   toolWith(`handler: () => new URL("./notes.txt", import.meta.url).pathname`),
	Good:  toolWith(`handler: () => new URL("./notes.txt", "https://example.com").pathname`),
	Needs: needsFlow(analyzers.Syntax, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		if !admitsWindows(rule.Get(pass, analyzers.PackageJSON).Get("os")) {
			return
		}
		r, syntax := newReporter(pass), rule.Get(pass, analyzers.Syntax)
		report := func(span source.Span, help string) {
			if !hasFallback(syntax, span) {
				r.report(nil, rule.Problem{
					Span:    span,
					Message: "this takes a file URL for a path, which fails on Windows and in a folder whose name has a space",
					Help:    help,
				})
			}
		}
		eachRead(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, read *behavior.Read) {
			if read.Of == behavior.FileURL && read.Name == "pathname" && read.Site.Span().IsValid() {
				report(read.Site.Span(), convertHelp)
			}
		})
		reportGluedURLs(syntax, report)
	},
})

const convertHelp = "convert with fileURLToPath from node:url"

// reportGluedURLs finds where the module's URL is compared with, or cut down to, a path by way of text:
// import.meta.url === `file://${path}` and import.meta.url.replace("file://", "").
func reportGluedURLs(syntax *analyzers.SyntaxFacts, report func(at source.Span, help string)) {
	const scheme = "file://"
	for _, use := range syntax.Globals("import.meta") {
		switch other := use.ComparedWith; {
		case use.Chain == "import.meta.url" && other != nil && other.Text == scheme && !other.IsLiteral:
			report(use.ComparisonSpan, mainTestHelp)
		case use.Chain == "import.meta.url.replace" && use.Call != nil && len(use.Call.Arguments) > 0 && use.Call.Arguments[0].Text == scheme:
			report(use.ChainSpan, convertHelp)
		}
	}
}

// hasFallback reports whether the code on a line offers another way or names the platform, and so has been thought about.
func hasFallback(syntax *analyzers.SyntaxFacts, at source.Span) bool {
	line := at.Line()
	for token := syntax.Tokens(at.File).After(line.Start); line.Contains(token.Span()); token = token.Next() {
		if token.Is("||", "decodeURI", "decodeURIComponent") || token.Value() == "win32" {
			return true
		}
	}
	return false
}

func admitsWindows(systems *jsontree.Value) bool {
	admitted := true
	for _, system := range systems.Elements() {
		if strings.HasSuffix(system.Str(), "win32") {
			return system.Str() == "win32"
		}
		admitted = admitted && strings.HasPrefix(system.Str(), "!")
	}
	return admitted
}
