package exposure

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/suppress"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// waivers tell which tools a suppression comment was written for: those that its reason names or, if it
// names none, the first that is registered. So a comment on a shared helper hides no tool that is added later.
type waivers struct {
	rule     string
	comments *suppress.Set
	config   *config.Config
	// through holds the routes that pass each line.
	through map[line][]*behavior.Route
}

type line struct {
	file   *source.File
	number int
}

func lineOf(span source.Span) line { return line{span.File, span.File.LineAt(span.Start)} }

func newWaivers(rule string, comments *suppress.Set, settings *config.Config, repairs []behavior.Repair) *waivers {
	w := &waivers{rule, comments, settings, map[line][]*behavior.Route{}}
	for _, route := range slices.Concat(repairs...) {
		for _, at := range waivable(route) {
			w.through[lineOf(at)] = append(w.through[lineOf(at)], route)
		}
	}
	return w
}

// waivable returns the places at which a comment can speak for a route.
func waivable(route *behavior.Route) []source.Span {
	chosen, _ := origin(route)
	places := append([]source.Span{route.Place(), chosen, route.Source().Definition.Span}, sinksOf(route)...)
	return slices.DeleteFunc(places, func(at source.Span) bool { return !at.IsValid() })
}

// place returns where to report a route: at its waiver, which then hides it, or else at the first of its
// places that has no comment for another tool.
func (w *waivers) place(route *behavior.Route) source.Span {
	places := waivable(route)
	for _, at := range places {
		comment := w.comments.At(w.rule, at)
		switch {
		case comment != nil && w.covers(comment.Reason, at, route):
			return at
		case slices.Contains(sinksOf(route), at) && w.config.Ignores(w.rule, at) && w.covers("", at, route):
			return at
		}
	}
	free := slices.IndexFunc(places, func(at source.Span) bool { return w.comments.At(w.rule, at) == nil })
	return places[max(free, 0)]
}

func (w *waivers) covers(reason string, at source.Span, route *behavior.Route) bool {
	words := strings.FieldsFunc(reason, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:()\"'`", r) })
	isNamed := func(r *behavior.Route) bool {
		name := r.Source().Definition.Name.Str()
		return slices.Contains(words, name) || slices.Contains(words, name+".")
	}
	rivals := w.through[lineOf(at)]
	if slices.ContainsFunc(rivals, isNamed) {
		return isNamed(route)
	}
	first := slices.MinFunc(rivals, func(a, b *behavior.Route) int { return cmp.Compare(a.Rank, b.Rank) })
	return first.Source() == route.Source()
}
