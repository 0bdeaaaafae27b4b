// Package exposure reports an argument that reaches a sink. The path and security rules share it, so
// that a route and a wrong guard read the same in all of them.
package exposure

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A Verdict is what a rule says of one route.
type Verdict struct {
	Severity    finding.Severity // when empty, the rule's
	Consequence string           // follows ", so "
	Help        string           // unless the guard's flaw has a remedy of its own
}

// Judges has a function for each sink that a rule is about.
type Judges map[behavior.Sink]func(*behavior.Route) Verdict

// Check returns the check of a rule that needs analyzers.Routes.
func Check(judges Judges) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, route := range rule.Get(pass, analyzers.Routes) {
			if judge := judges[route.Sink]; judge != nil {
				pass.Report(problem(route, judge(route)))
			}
		}
	}
}

func problem(route *behavior.Route, verdict Verdict) rule.Problem {
	noun, verb := "argument", "reaches"
	if len(route.Arguments) > 1 {
		noun, verb = "arguments", "reach"
	}
	wrong := flawOf(route)
	if route.Doubtful {
		verdict.Severity, wrong = finding.Note, doubtful
		verdict.Consequence = "perhaps " + verdict.Consequence
	} else if route.Marginal {
		verdict.Severity = cmp.Or(verdict.Severity, finding.Warning)
	}
	return rule.Problem{
		Span:     route.Use.Site.Span(),
		Severity: verdict.Severity,
		Message: fmt.Sprintf("%s %s of %s %s %s %s, so %s",
			noun, prose.Quoted(route.Arguments), route.Trail.Root, verb, apiName(route.Use), wrong.how, verdict.Consequence),
		Help:    cmp.Or(wrong.help, verdict.Help),
		Related: steps(route, wrong),
	}
}

// apiName is what the API's own documentation calls it.
func apiName(use *behavior.Use) string {
	if use.Effect == behavior.LoadsModule {
		return "import or require" // they are compiled to the same
	}
	name := strings.TrimPrefix(strings.TrimPrefix(use.Path, "node:"), behavior.Session+".")
	if strings.Contains(name, behavior.Unknown) || strings.Count(name, "()") > 1 {
		return name[strings.LastIndexByte(name, '.')+1:]
	}
	return name
}
