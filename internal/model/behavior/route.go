package behavior

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Route is the way by which arguments of one root do harm for want of one repair.
type Route struct {
	// Exposure is the most severe that the repair would end, and of those the last. Trail is the way there.
	Exposure
	Trail *Trail
	// Arguments holds the root's names for all that meet there, that of the Exposure first.
	Arguments []string
	// Earlier are the other uses that the same repair would protect.
	Earlier []*Use
	// Rank orders roots by their registration, with those that the user types, and undecided routes, last.
	Rank int
	// Siblings are all the exposures of the root at this kind of sink, whatever their repair.
	Siblings []*Route
}

// Source returns the root whose caller chooses the arguments.
func (r *Route) Source() *Root { return cmp.Or(r.StoredBy, r.Trail.Root) }

// Place returns where the repair belongs: at a wrong guard, where the argument is joined to other text
// on its way to a helper, or else at the sink.
func (r *Route) Place() source.Span {
	sink := r.Use.Site.Span()
	switch {
	case r.Undecided:
		return sink
	case r.Flaw.IsInGuard():
		return r.Guard.Span().Or(sink)
	case r.SplicedAside && r.Confined:
		return r.Spliced.Span().Or(sink)
	default:
		return sink
	}
}

// A Repair is one change to the code, with the route of each root that needs it, in order of their names.
type Repair []*Route

// Repairs groups the routes of every root. What it says of one root depends on no other.
func (a *Analysis) Repairs() []Repair {
	type key struct {
		sink                      Sink
		place                     position
		gravity                   int
		isTyped, isWhole, isWrite bool
		flaw                      Flaw
	}
	var repairs []Repair
	index, exposing := map[key]int{}, a.exposingBodies()
	for i, root := range a.Roots {
		for _, route := range routesOf(root, exposing) {
			route.Rank = i
			if root.IsTyped() || route.Undecided {
				route.Rank += len(a.Roots)
			}
			k := key{sink: route.Sink, place: startOf(route.Place()), gravity: route.gravity(), isTyped: root.IsTyped(), flaw: route.Flaw}
			if !route.Flaw.IsInGuard() {
				k.isWhole, k.isWrite = route.Whole, route.Effect == WritesFile
			}
			if _, ok := index[k]; !ok {
				index[k], repairs = len(repairs), append(repairs, nil)
			}
			repairs[index[k]] = repairs[index[k]].with(route)
		}
	}
	for _, repair := range repairs {
		slices.SortStableFunc(repair, func(a, b *Route) int { return strings.Compare(a.Source().String(), b.Source().String()) })
	}
	return repairs
}

// with adds a route, unless it is from the same source as another.
func (r Repair) with(route *Route) Repair {
	for _, known := range r {
		if known.Source() == route.Source() {
			known.addArguments(route.Arguments)
			return r
		}
	}
	return append(r, route)
}

// A position is where a span starts. The operands of "a + b + c" are spliced by nodes that share one.
type position struct {
	file   *source.File
	offset int
}

func startOf(span source.Span) position { return position{span.File, span.Start} }

// gravity orders exposures as their findings are ordered: undecided, purposeful, marginal or stored, and the rest.
func (e *Exposure) gravity() int {
	return slices.Index([]bool{e.Undecided, !e.Confined, e.Marginal || e.StoredBy != nil, true}, true)
}

// routesOf merges the exposures of a root: first those that meet at one use, then those of one repair.
func routesOf(root *Root, exposing map[*Body]bool) []*Route {
	type key struct {
		sink       Sink
		storedBy   *Root
		use, place position
		argument   string
	}
	all := exposuresOf(root, exposing)
	routes := mergeBy(all, func(r *Route) key {
		k := key{sink: r.Sink, storedBy: r.StoredBy, use: startOf(r.Use.Site.Span())}
		if r.SplicedAside && r.Confined {
			k.place = startOf(r.Spliced.Span())
		}
		return k
	})
	routes = mergeBy(routes, func(r *Route) key {
		k := key{sink: r.Sink, storedBy: r.StoredBy}
		switch {
		case r.Flaw.IsInGuard() && r.Guard != nil:
			k.place = startOf(r.Guard.Span())
		case r.Confined && !r.Undecided && r.Spliced != nil:
			k.place = startOf(r.Spliced.Span())
		default:
			k.argument = r.Arguments[0]
		}
		return k
	})
	for _, route := range routes {
		route.Siblings = slices.DeleteFunc(slices.Clone(all), func(other *Route) bool { return other.Sink != route.Sink })
	}
	return routes
}

// mergeBy returns one route for each key.
func mergeBy[K comparable](routes []*Route, keyOf func(*Route) K) (merged []*Route) {
	byKey := map[K]*Route{}
	for _, route := range routes {
		key := keyOf(route)
		if known := byKey[key]; known != nil {
			known.absorb(*route)
		} else {
			byKey[key] = new(*route)
			merged = append(merged, byKey[key])
		}
	}
	return merged
}

func (r *Route) absorb(other Route) {
	isElsewhere := r.Use.Site.Span() != other.Use.Site.Span()
	order := cmp.Compare(other.gravity(), r.gravity())
	if order > 0 || order == 0 && (isElsewhere || other.Flaw > r.Flaw) {
		*r, other = other, *r
	}
	if order == 0 {
		r.addArguments(other.Arguments)
	}
	if order == 0 && isElsewhere {
		r.Earlier = slices.Concat(other.Earlier, []*Use{other.Use}, r.Earlier)
	}
}

func (r *Route) addArguments(names []string) {
	for _, name := range names {
		if !slices.Contains(r.Arguments, name) {
			r.Arguments = append(slices.Clip(r.Arguments), name)
		}
	}
}

// maxSplices bounds the repairs that one root is given for one summary. Each of a cycle of functions may
// splice an argument, and pass it to all the others.
const maxSplices = 12

// exposuresOf returns a route for each exposure of a root. A summary is visited once for each set of
// arguments that it is given.
func exposuresOf(root *Root, exposing map[*Body]bool) (routes []*Route) {
	type visit struct {
		body      *Body
		arguments string
	}
	seen := map[visit][]position{}
	var descend func(trail *Trail, at visit, spliced position)
	descend = func(trail *Trail, at visit, spliced position) {
		if len(seen[at]) >= maxSplices || slices.Contains(seen[at], spliced) {
			return
		}
		seen[at] = append(seen[at], spliced)
		for _, exposure := range at.body.Exposures {
			if exposure.Use.Site.Span().IsValid() {
				routes = append(routes, trail.route(exposure))
			}
		}
		for _, call := range at.body.Calls {
			if !exposing[call.Body] {
				continue
			}
			inner, next, nextSpliced := trail.through(call), at, spliced
			next.body = call.Body
			if call.Aliases != nil {
				next.arguments = ""
				for _, alias := range slices.Sorted(maps.Keys(call.Aliases)) {
					key, _, _ := strings.Cut(inner.Argument(alias), ".") // a recursive descent has no end of paths
					next.arguments += key + " "
					nextSpliced = startOf(inner.aliases[alias].Spliced.Span())
				}
			}
			descend(inner, next, nextSpliced)
		}
	}
	descend(&Trail{Root: root}, visit{body: root.Body}, position{})
	return routes
}

func (t *Trail) route(exposure *Exposure) *Route {
	route := &Route{Exposure: *exposure, Trail: t, Arguments: []string{t.Argument(exposure.Argument)}}
	if spliced := t.aliases[exposure.Argument].Spliced; spliced != nil {
		route.Spliced, route.SplicedAside = spliced, true
	}
	return route
}

// exposingBodies returns those that have an exposure, or call one that does.
func (a *Analysis) exposingBodies() map[*Body]bool {
	var pending []*Body
	callers, exposing := map[*Body][]*Body{}, map[*Body]bool{}
	Walk(a.Roots, func(_ *Trail, body *Body) {
		for _, call := range body.Calls {
			callers[call.Body] = append(callers[call.Body], body)
		}
		if len(body.Exposures) > 0 {
			pending = append(pending, body)
		}
	})
	for len(pending) > 0 {
		body := pending[0]
		pending = pending[1:]
		if !exposing[body] {
			exposing[body] = true
			pending = append(pending, callers[body]...)
		}
	}
	return exposing
}
