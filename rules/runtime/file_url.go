package runtime

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// gluedURL matches the module's URL when it is compared with, or cut down to, a path by way of text.
var gluedURL = sync.OnceValue(func() *regexp.Regexp {
	const glued = "(?:`file://\\$\\{[^`]*\\}`|['\"]file://['\"] *\\+ *[\\w.\\[\\]]+)"
	return regexp.MustCompile(`import\.meta\.url *[!=]==? *` + glued + `|` + glued + ` *[!=]==? *import\.meta\.url|import\.meta\.url\.replace\(['"]file://['"]`)
})

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/file-url",
	Severity:  finding.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A file URL is handled as if it were a path",
	Explanation: "The `pathname` of a file URL is `/C:/…` on Windows, and has `%20` for a space everywhere. For the same reasons `import.meta.url` differs from `file://` joined to a path, " +
		"and a server that starts only if the two are equal exits without a word. The rule is silent when `os` in package.json rules Windows out.",
	Bad:   toolWith(`handler: () => new URL("./notes.txt", import.meta.url).pathname`),
	Good:  toolWith(`handler: () => new URL("./notes.txt", "https://example.com").pathname`),
	Needs: needsFlow(analyzers.Code, analyzers.PackageJSON),
	Check: func(pass *rule.Pass) {
		if !admitsWindows(rule.Get(pass, analyzers.PackageJSON).Get("os")) {
			return
		}
		r := newReporter(pass)
		report := func(span source.Span) {
			// A line that offers another way, or that names the platform, has been thought about.
			line := span.File.Line(span.File.LineAt(span.Start)).Text()
			if !slices.ContainsFunc([]string{"||", "win32", "decodeURI"}, func(sign string) bool { return strings.Contains(line, sign) }) {
				r.report(nil, rule.Problem{
					Span:    span,
					Message: "this takes a file URL for a path, which fails on Windows and in a folder whose name has a space",
					Help:    "convert with fileURLToPath or pathToFileURL from node:url",
				})
			}
		}
		eachRead(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, read *behavior.Read) {
			if read.Of == behavior.FileURL && read.Name == "pathname" && read.Site.Span().IsValid() {
				report(read.Site.Span())
			}
		})
		for _, file := range rule.Get(pass, analyzers.Code).Sources {
			for _, span := range gluedURLs(file) {
				report(span)
			}
		}
	},
})

func gluedURLs(file *source.File) (found []source.Span) {
	if !strings.Contains(file.Text, "import.meta.url") || !strings.Contains(file.Text, "file://") {
		return nil
	}
	for number := 1; number <= file.LineCount(); number++ {
		line := file.Line(number)
		text := strings.TrimSpace(line.Text())
		if !strings.Contains(text, "file://") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "*") {
			continue
		}
		if at := gluedURL().FindStringIndex(line.Text()); at != nil {
			found = append(found, file.Span(line.Start+at[0], line.Start+at[1]))
		}
	}
	return found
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
