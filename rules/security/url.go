package security

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/exposure"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const (
	compareOrigin = "parse it with new URL, and compare its origin with those that are allowed"
	originGuard   = `if (new URL(url).origin !== "https://notes.example.com") throw new Error("Not a note.");`
)

var _ = rule.Declare(rule.Rule{
	ID:        "security/request-forgery",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "An argument chooses the host of a request",
	Explanation: "The request leaves from the user's machine, so it can reach `localhost` and the private network, " +
		"and it takes along whatever headers the code adds. Neither `z.string().url()` nor Weavetab's `network` " +
		"grant limits the host. A URL that the user types after a command is a note.",
	Weakness: rule.Weakness{CWE: 918, Score: 6.5},
	Routed:   true,
	Bad:      exposure.Example("", "url", `return (await fetch(url)).text();`),
	Good:     exposure.Example("", "url", originGuard, `return (await fetch(url)).text();`),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.URLHost: judgeURL("a caller can send the request to any host", compareOrigin),
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "security/url-path-injection",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "An argument can steer a request to another endpoint",
	Explanation: "URL parsing applies parent segments, also when they are written `%2e%2e`. An argument in the path " +
		"can so replace the rest of it, and the request goes, with its credentials, to another endpoint of the host.",
	Weakness: rule.Weakness{CWE: 918, Score: 5.3},
	Routed:   true,
	Bad:      exposure.Example("", "id", "return (await fetch(`https://notes.example.com/notes/${id}`)).text();"),
	Good:     exposure.Example("", "id", "return (await fetch(`https://notes.example.com/notes/${encodeURIComponent(id)}`)).text();"),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.URLPath: func(route *behavior.Route) exposure.Verdict {
			verdict := judgeURL(`a caller can steer the request to another endpoint with "../"`, "apply encodeURIComponent to it, or allow only a fixed pattern")(route)
			verdict.Fix = encodeSegments(route)
			return verdict
		},
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "security/open-navigation",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "An argument chooses the site that the browser opens",
	Explanation: "The user's browser goes to any address, a `file:` or `javascript:` one included. Whatever the tool " +
		"then types, stores or reads happens on a site of the caller's choice.",
	Weakness: rule.Weakness{CWE: 601, Score: 6.1},
	Routed:   true,
	Bad:      exposure.Example("", "url", `await ctx.session.Page.navigate({ url });`),
	Good:     exposure.Example("", "url", originGuard, `await ctx.session.Page.navigate({ url });`),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.Navigation: judgeURL("a caller can send the user's browser to any site", compareOrigin),
	}),
})

func judgeURL(consequence, help string) func(*behavior.Route) exposure.Verdict {
	return func(route *behavior.Route) exposure.Verdict {
		verdict := exposure.Verdict{Consequence: consequence, Help: help}
		if route.Trail.Root.IsTyped() {
			verdict.Severity = rule.Note
		}
		return verdict
	}
}
