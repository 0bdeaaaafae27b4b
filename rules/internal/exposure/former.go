package exposure

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A baseline or a comment from the first release has a route at the last sink that its argument reaches.

// related returns the exposures of a route's root that share an argument with it, in order.
func related(route *behavior.Route) []*behavior.Route {
	return slices.DeleteFunc(slices.Clone(route.Siblings), func(other *behavior.Route) bool { return !slices.Contains(route.Arguments, other.Arguments[0]) })
}

// sinksOf returns a route's own sink, and the last that each of its arguments reaches.
func sinksOf(route *behavior.Route) []source.Span {
	sinks := []source.Span{route.Use.Site.Span()}
	var seen []string
	for _, other := range slices.Backward(related(route)) {
		if at := other.Use.Site.Span(); !slices.Contains(seen, other.Arguments[0]) && !slices.Contains(sinks, at) {
			sinks = append(sinks, at)
		}
		seen = append(seen, other.Arguments[0])
	}
	return sinks
}

// formerly returns the findings as which a baseline may have recorded a route. A fingerprint rests on
// the values that a message quotes, so each message is only those.
func formerly(route *behavior.Route) (records []rule.Record) {
	passes := prose.Quoted([]string{route.Passes})
	endings := []string{"", passes, passes + passes}
	switch route.Sink {
	case behavior.URLPath:
		endings = []string{`"../"`, `"../" "../"`}
	case behavior.FilePath:
		endings = []string{"", passes, `".."`, `"../"`}
	}
	for _, sink := range sinksOf(route) {
		for _, arguments := range argumentLists(route, sink) {
			for _, ending := range endings {
				records = append(records, rule.Record{Span: sink, Message: prose.Quoted(arguments) + route.Source().String() + ending})
			}
		}
	}
	return records
}

// argumentLists returns the ways in which a finding at a sink may have listed the arguments: those that
// meet there, and then those that met them at earlier sinks.
func argumentLists(route *behavior.Route, sink source.Span) [][]string {
	var here, all []string
	for _, other := range route.Siblings {
		if name := other.Arguments[0]; other.Use.Site.Span() == sink && !slices.Contains(here, name) {
			here = append(here, name)
		}
	}
	all = slices.Clone(here)
	for _, other := range route.Siblings {
		if !slices.Contains(all, other.Arguments[0]) {
			all = append(all, other.Arguments[0])
		}
	}
	lists := [][]string{route.Arguments, here, all}
	for i := 1; i < len(here); i++ { // the one with the worst guard came first
		lists = append(lists, slices.Concat(here[i:i+1], here[:i], here[i+1:]))
	}
	return slices.CompactFunc(lists, slices.Equal)
}
