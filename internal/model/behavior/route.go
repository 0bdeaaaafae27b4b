package behavior

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Route is one cause of harm: a wrong guard, or arguments of one root that have none.
type Route struct {
	// Exposure is the last that the cause leads to, and Trail the way there.
	*Exposure
	Trail *Trail
	// Arguments holds the root's names for all that meet there, that of the Exposure first.
	Arguments []string
	// Earlier are the other uses that the same argument of the root reaches.
	Earlier []*Use
}

// Routes groups the exposures by cause.
func (a *Analysis) Routes() []*Route {
	type cause struct {
		sink     Sink
		guard    source.Span
		root     *Root
		argument string
	}
	var routes []*Route
	byCause := map[cause]*Route{}
	for _, route := range a.routesBySink() {
		key := cause{sink: route.Sink, root: route.Trail.Root, argument: route.Arguments[0]}
		if guard := route.Guard.Span(); route.Flaw > Insufficient && guard.IsValid() {
			key = cause{sink: route.Sink, guard: guard}
		}
		switch known := byCause[key]; {
		case known == nil:
			byCause[key], routes = route, append(routes, route)
		case route.Doubtful && !known.Doubtful:
		case known.Trail.Root == route.Trail.Root:
			route.Earlier = slices.Concat(known.Earlier, []*Use{known.Use})
			route.addArguments(known.Arguments...)
			*known = *route
		}
	}
	return routes
}

// routesBySink returns one route to each place, from the first root that gets there.
func (a *Analysis) routesBySink() []*Route {
	type place struct {
		sink Sink
		span source.Span
	}
	var routes []*Route
	byPlace := map[place]*Route{}
	// What a client can send matters more than what the user types, so it is looked at first.
	roots := slices.Clone(a.Roots)
	slices.SortStableFunc(roots, func(a, b *Root) int { return cmp.Compare(a.rank(), b.rank()) })
	Walk(roots, func(trail *Trail, body *Body) {
		for _, exposure := range body.Exposures {
			route := &Route{Exposure: exposure, Trail: trail, Arguments: []string{trail.Argument(exposure.Argument)}}
			key := place{exposure.Sink, exposure.Use.Site.Span()}
			switch known := byPlace[key]; {
			case !key.span.IsValid():
			case known == nil:
				byPlace[key], routes = route, append(routes, route)
			case known.Doubtful && !route.Doubtful:
				*known = *route
			case known.Trail.Root != trail.Root, route.Doubtful && !known.Doubtful:
			case known.Marginal && !route.Marginal, known.Marginal == route.Marginal && route.Flaw > known.Flaw:
				route.addArguments(known.Arguments...)
				*known = *route
			default:
				known.addArguments(route.Arguments...)
			}
		}
	})
	return routes
}

func (r *Route) addArguments(names ...string) {
	for _, name := range names {
		if !slices.Contains(r.Arguments, name) {
			r.Arguments = append(r.Arguments, name)
		}
	}
}

// IsTyped reports whether the root's arguments are typed by the user, and not sent by an agent.
func (r *Root) IsTyped() bool { return r.Definition != nil && r.Definition.Kind == model.Command }

func (r *Root) rank() int {
	if r.IsTyped() {
		return 1
	}
	return 0
}
