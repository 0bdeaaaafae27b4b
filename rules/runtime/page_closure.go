package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// pageGlobals are what Node code may import, and a page has anyway.
var pageGlobals = strings.Fields("URL URLSearchParams TextDecoder TextEncoder Blob WebSocket crypto fetch performance setTimeout setInterval")

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/page-closure",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A function that runs in the page uses a variable from outside it",
	Explanation: "`tab.evaluate` sends only the text of a function to the page, as `page.evaluate` of Puppeteer and Playwright does. " +
		"The variables, helpers and imports around it stay behind. Pass values as further arguments, which travel as JSON.",
	Bad:   toolWith(`handler: (args, { tab }) => { const limit = 80; return tab.evaluate(() => document.title.slice(0, limit)); }`),
	Good:  toolWith(`handler: (args, { tab }) => tab.evaluate((limit) => document.title.slice(0, limit), 80)`),
	Needs: needsFlow(),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		eachUse(rule.Get(pass, analyzers.Flow).Roots, func(trail *behavior.Trail, use *behavior.Use) {
			if use.Effect != behavior.ScriptsPage {
				return
			}
			for _, script := range use.Targets[0] {
				names, first := outerVariables(script)
				if len(names) == 0 {
					continue
				}
				problem := rule.Problem{
					Span:    first,
					Message: fmt.Sprintf("the page will not have %s: only the text of this function is sent there", prose.Quoted(names)),
					Help:    "pass values as further arguments, and define helpers inside the function",
					Related: []rule.Related{{Span: use.Site.Span(), Message: "it is sent here"}},
				}
				if use.Path != "tab.evaluate" { // a library's page is known only by its name
					problem.Severity = rule.Warning
				}
				r.report(trail.Root, problem)
			}
		})
	},
})

func outerVariables(script behavior.Shape) (names []string, first source.Span) {
	if script.Free == nil {
		return nil, first
	}
	for _, variable := range script.Free() {
		// Bundling renames variables, and adds helpers that the author's own build may not.
		span := variable.Site.Span()
		if name := span.Text(); !strings.HasPrefix(variable.Name, "__") && !slices.Contains(pageGlobals, name) && !slices.Contains(names, name) {
			names, first = append(names, name), first.Or(span)
		}
	}
	return names, first
}
