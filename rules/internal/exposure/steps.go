package exposure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// maxRepeated bounds the calls, and the earlier uses, that a route shows. Those in the middle are left out.
const maxRepeated = 8

// steps lists the places on a route, from the argument up to the sink.
func steps(route *behavior.Route, at source.Span, wrong flaw) []rule.Related {
	marks := marksOf(route, wrong)
	chosen, upTo := origin(route)
	related := []rule.Related{{Span: chosen, Message: fmt.Sprintf("the caller chooses %q", route.Arguments[0])}}
	for _, call := range ends(route.Trail.Handovers(route.Argument, upTo)) {
		marks = slices.DeleteFunc(marks, func(mark rule.Related) bool {
			isPast := slices.ContainsFunc(call.Past, func(site behavior.Site) bool { return site.Span() == mark.Span })
			if isPast {
				related = append(related, mark)
			}
			return isPast
		})
		related = append(related, rule.Related{Span: call.Site.Span(), Message: "it is passed on"})
	}
	related = append(related, marks...)
	for _, use := range ends(route.Earlier) {
		related = append(related, rule.Related{Span: use.Site.Span(), Message: "it also reaches " + apiName(use)})
	}
	if sink := route.Use.Site.Span(); at != sink {
		related = append(related, rule.Related{Span: sink, Message: "it reaches " + apiName(route.Use)})
	}
	return related
}

// marksOf returns the lines that splice an argument, with its guard before the first that follows that.
func marksOf(route *behavior.Route, wrong flaw) (marks []rule.Related) {
	message := "it is joined to other text"
	for _, site := range append([]behavior.Site{route.Spliced}, route.Respliced...) {
		span := site.Span()
		isShown := func(mark rule.Related) bool {
			return mark.Span.File == span.File && !strings.Contains(span.File.Text[min(mark.Span.Start, span.Start):max(mark.Span.Start, span.Start)], "\n")
		}
		if span.IsValid() && !slices.ContainsFunc(marks, isShown) {
			marks, message = append(marks, rule.Related{Span: span, Message: message}), "it is joined to more text"
		}
	}
	guard := rule.Related{Span: route.Guard.Span(), Message: wrong.step}
	if !guard.Span.IsValid() {
		return marks
	}
	i := slices.IndexFunc(marks, func(mark rule.Related) bool {
		return mark.Span.File == guard.Span.File && guard.Span.End <= mark.Span.End
	})
	if i < 0 {
		i = len(marks)
	}
	return slices.Insert(marks, i, guard)
}

// others points at where each root of a repair but the first takes its argument.
func others(repair behavior.Repair) (related []rule.Related) {
	for _, route := range repair[1:] {
		chosen, _ := origin(route)
		related = append(related, rule.Related{Span: chosen, Message: fmt.Sprintf("the caller of %s chooses %s too", route.Source(), prose.Quoted(route.Arguments)), IsAside: true})
	}
	return related
}

// origin is where the argument is first taken, or else the root's definition. If that place is on the
// trail, upTo leads there.
func origin(route *behavior.Route) (span source.Span, upTo *behavior.Trail) {
	key, _, _ := strings.Cut(route.Arguments[0], ".")
	if read, upTo := route.Trail.Origin(key, route.Taken); route.StoredBy == nil && read != nil && read.Site.Span().IsValid() {
		return read.Site.Span(), upTo
	}
	root := route.Source()
	for _, read := range root.ArgumentReads() {
		if read.Name == key && !span.IsValid() {
			span = read.Site.Span()
		}
	}
	return span.Or(root.Function.Span).Or(root.Definition.Span), nil
}

func ends[T any](items []T) []T {
	if len(items) <= maxRepeated {
		return items
	}
	return slices.Concat(items[:maxRepeated/2], items[len(items)-maxRepeated/2:])
}
