package permission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const fetchesAnyURL = `fetch((await session.Runtime.evaluate({ expression: "document.links[0].href" })).result.value)`

var _ = rule.Declare(rule.Rule{
	ID:        "permission/any-host",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A request can go to any host, and the manifest names only some",
	Explanation: "The host does not hold requests to `network.domains`, so the list is only as true as the code makes it. " +
		"The rule speaks when an argument that nothing checks, or the open page, chooses the host. A host that the user sets is left alone.",
	Bad:   example(`"network": {"domains": ["board.example.com"], "reason": "Reads links"}`, fetchesAnyURL),
	Good:  example(`"network": {"domains": ["*"], "reason": "Reads links"}`, fetchesAnyURL),
	Needs: rule.Needs(analyzers.Flow, analyzers.Grants, analyzers.Syntax, analyzers.Own),
	Check: func(pass *rule.Pass) {
		listed := rule.Get(pass, analyzers.Grants).Manifest.Strings("network", "domains", "hosts")
		// Without a list, the finding is that of permission/undeclared.
		if len(listed) == 0 || slices.ContainsFunc(listed, func(entry *jsontree.Value) bool { return openHost().MatchString(entry.Text) }) {
			return
		}
		report := func(root *behavior.Root, use *behavior.Use, chooser string) {
			if at := use.Site.Span(); rule.Get(pass, analyzers.Own)(at) {
				pass.ReportOnce(at, rule.Problem{
					Span:    at,
					Message: fmt.Sprintf("%s contacts whichever host %s names, but the manifest lists only some, so users are misled", root, chooser),
					Help:    `compare the URL's hostname with the listed hosts, or list "*"`,
					Related: []rule.Related{{Span: listed[0].Span, Message: "the hosts are listed here"}},
				})
			}
		}
		roots := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
			return root.Definition != nil && root.Definition.Platform == model.Weavetab && !root.IsTyped()
		})
		behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
			for _, exposure := range body.Exposures {
				isUnchecked := exposure.Sink == behavior.URLHost && exposure.Guard == nil && !exposure.Marginal
				if isUnchecked && slices.ContainsFunc(exposure.Use.Targets[0], hasOpenHost) {
					report(trail.Root, exposure.Use, "an argument")
				}
			}
			for _, use := range body.Uses {
				isOpen := use.Effect == behavior.Requests && slices.ContainsFunc(use.Targets[0], isFromPage)
				if isOpen && !slices.ContainsFunc(hostTests, rule.Get(pass, analyzers.Syntax).Uses) {
					report(trail.Root, use, "the page")
				}
			}
		})
	},
})

// openHost matches an entry of the list, or the pattern of a URL, whose whole host is "*".
var openHost = lazy.Regexp(`^([a-z*]+://)?[*.]+($|[/:?])`)

func hasOpenHost(url behavior.Shape) bool { return openHost().MatchString(url.Pattern("*")) }

// hostTests are the members by which code may check a URL. Flow analysis judges only the guards of arguments.
var hostTests = strings.Fields("hostname host origin startsWith includes test match")

// isFromPage reports whether a URL starts with something that the open page decides.
func isFromPage(url behavior.Shape) bool {
	origin := url.Path
	if len(url.Pieces) > 0 && hasOpenHost(url) {
		origin = url.Pieces[0].Path
	}
	return slices.ContainsFunc([]string{"tab.url()", "tab.evaluate()", "tab.extract()", "session.Runtime.evaluate()", "hook.url"}, func(source string) bool {
		return strings.HasPrefix(origin, source)
	})
}
