// Package exposure reports an argument that reaches a sink. The path and security rules share it, so
// that a route and a wrong guard read the same in all of them.
package exposure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A Verdict is what a rule says of one route.
type Verdict struct {
	Severity    rule.Severity // when empty, the rule's
	Consequence string        // follows ", so "
	Help        string        // unless the guard's flaw has a remedy of its own
	Fix         rule.Fix      // without edits if there is none
	// IsSound says that the route is no fault.
	IsSound bool
}

// Judges has a function for each sink that a rule is about.
type Judges map[behavior.Sink]func(*behavior.Route) Verdict

// Needs are those of a rule whose check is Check's.
var Needs = rule.Needs(analyzers.Routes, analyzers.Suppressions)

// Check returns the check of a rule that reports the routes to some sinks.
func Check(judges Judges) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		repairs := slices.DeleteFunc(slices.Clone(rule.Get(pass, analyzers.Routes)), func(repair behavior.Repair) bool {
			judge := judges[repair[0].Sink]
			return judge == nil || !slices.ContainsFunc(repair, func(route *behavior.Route) bool { return !judge(route).IsSound })
		})
		accepted := newWaivers(pass.RuleID(), rule.Get(pass, analyzers.Suppressions), rule.Get(pass, analyzers.Input).Config, repairs)
		for _, repair := range repairs {
			var places []source.Span
			routes := map[source.Span]behavior.Repair{}
			for _, route := range repair {
				at := accepted.place(route)
				if at == route.Place() {
					at = repair[0].Place()
				}
				if routes[at] == nil {
					places = append(places, at)
				}
				routes[at] = append(routes[at], route)
			}
			for _, at := range places {
				pass.Report(problem(routes[at], at, judges[repair[0].Sink]))
			}
		}
	}
}

// problem states one repair. Its steps are those of the first route.
func problem(repair behavior.Repair, at source.Span, judge func(*behavior.Route) Verdict) rule.Problem {
	route := repair[0]
	verdict, wrong := judge(route), flawOf(route)
	switch {
	case route.Undecided:
		verdict.Severity, verdict.Consequence = rule.Note, "perhaps "+verdict.Consequence
	case route.Use.IsInlined && verdict.Severity != rule.Note: // which may be a library's purpose
		verdict.Severity = rule.Warning
	case route.Marginal, route.StoredBy != nil:
		verdict.Severity = cmp.Or(verdict.Severity, rule.Warning)
	}
	message := func(routes ...*behavior.Route) string {
		return fmt.Sprintf("%s %s %s, so %s", subject(routes), apiName(route.Use), wrong.how, verdict.Consequence)
	}
	stated := rule.Problem{
		Span: at, Severity: verdict.Severity, Message: message(repair...), Help: cmp.Or(wrong.help, verdict.Help),
		Related: append(steps(route, at, wrong), others(repair)...), Fixes: fixesOf(repair, judge),
	}
	if route.Use.IsInlined {
		stated.Help = "the sink is in code that the build marks as a library's: check the argument before it is passed there"
	}
	if at.Start != route.Place().Start {
		stated.Related = append(stated.Related, rule.Related{Span: route.Place(), Message: "the suppression here is for other tools, unless its reason names this one", IsAside: true})
	}
	for _, each := range repair {
		stated.Shares = append(stated.Shares, rule.Share{Message: message(each), Formerly: formerly(each)})
	}
	return stated
}

// fixesOf joins the fixes of a repair's routes, if each has one.
func fixesOf(repair behavior.Repair, judge func(*behavior.Route) Verdict) []rule.Fix {
	var joined rule.Fix
	for _, route := range repair {
		fix := judge(route).Fix
		if len(fix.Edits) == 0 {
			return nil
		}
		joined.Title, joined.Edits = fix.Title, append(joined.Edits, fix.Edits...)
	}
	slices.SortFunc(joined.Edits, func(a, b source.Edit) int { return source.Compare(a.Span, b.Span) })
	joined.Edits = slices.Compact(joined.Edits)
	return []rule.Fix{joined}
}

// subject returns the start of a message, through its verb.
func subject(repair behavior.Repair) string {
	route := repair[0]
	sources := route.Source().String()
	switch {
	case slices.ContainsFunc(repair, func(other *behavior.Route) bool { return !slices.Equal(other.Arguments, route.Arguments) }):
		return fmt.Sprintf("arguments of %s reach", sourcesOf(repair))
	case len(repair) > 1:
		sources = sourcesOf(repair)
	case route.Source() != route.Trail.Root:
		sources += fmt.Sprintf(", stored and then used by %s,", route.Trail.Root)
	}
	if len(route.Arguments) > 1 {
		return fmt.Sprintf("arguments %s of %s reach", prose.Quoted(route.Arguments), sources)
	}
	return fmt.Sprintf("argument %q of %s reaches", route.Arguments[0], sources)
}

// sourcesOf names several roots, as in: tools "a" and "b".
func sourcesOf(repair behavior.Repair) string {
	var roots, tools []string
	for _, route := range repair {
		roots = append(roots, route.Source().String())
		if name, isTool := strings.CutPrefix(route.Source().String(), "tool "); isTool {
			tools = append(tools, name)
		}
	}
	if len(tools) == len(roots) {
		return "tools " + prose.And(tools)
	}
	return prose.And(roots)
}

// apiName is what the API's own documentation calls it.
func apiName(use *behavior.Use) string {
	if use.Effect == behavior.LoadsModule {
		return "import or require" // they are compiled to the same
	}
	name := strings.TrimPrefix(strings.TrimPrefix(use.Path, "node:"), behavior.Session+".")
	if strings.Contains(name, behavior.Unknown) || strings.Count(name, "()") > 1 {
		return behavior.NameOf(name)
	}
	return name
}
