package lead

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// propagate goes from the sites and shapes to all that refers to them.
func (s *survey) propagate() {
	slices.Sort(s.forwards)
	s.data = append(s.data, s.forwards...)
	seeds := slices.Concat(s.hints, s.forwards)
	for _, site := range s.sites {
		seeds = append(seeds, syntax.Start(site.node))
	}
	order := s.markCallers(seeds)
	for _, u := range order {
		u.registers = true
	}
	s.findRelays()
	if !s.Page {
		s.findDead(slices.Sorted(slices.Values(s.offsets)))
	}

	var shapes []int
	for _, shape := range s.Shapes {
		if !shape.AtSite {
			shapes = append(shapes, syntax.Start(shape.Literal))
		}
	}
	for _, class := range s.classes {
		shapes = append(shapes, class.start)
	}
	if !s.Page { // a page's tools come to its sites by themselves, once every component has run
		order = append(order, s.markCallers(shapes)...)
	}
	s.markData(shapes)
	slices.Sort(s.data)
	s.offsets = append(s.offsets, s.data...)
	slices.Sort(s.offsets)

	s.rank(order)
	for id, site := range s.Sites {
		if u := s.unitAt(syntax.Start(site.Node)).function(); u != nil {
			u.fn.Sites = append(u.fn.Sites, id)
		}
	}
	for _, shape := range s.Shapes {
		if u := s.unitAt(syntax.Start(shape.Literal)).function(); u != nil {
			u.fn.Shapes = append(u.fn.Shapes, shape)
		}
	}
	s.findGates()
	s.findFilters()
}

// markCallers marks the functions around some offsets, those that refer to them, and so on. It returns
// the ones that had no mark yet, nearest first.
func (s *survey) markCallers(offsets []int) (marked []*unit) {
	mark := func(u, callee *unit) {
		if u != nil && callee != nil && u != callee {
			u.fn.Callees = append(u.fn.Callees, callee.fn)
		}
		if u != nil && !u.leads {
			u.leads, marked = true, append(marked, u)
		}
	}
	add := func(offsets []int, callee *unit) {
		s.offsets = append(s.offsets, offsets...)
		for _, offset := range offsets {
			mark(s.unitAt(offset).function(), callee)
		}
	}
	add(offsets, nil)
	seen := map[name]bool{}
	for i := 0; i < len(marked); i++ { //nolint:intrange // the list grows on the way
		u := marked[i]
		mark(u.parent.function(), u)
		u.isUsed = slices.ContainsFunc(s.usesOf(u.name), func(offset int) bool { return s.unitAt(offset).function() != nil })
		for _, alias := range s.namesOf(u.name, seen) {
			add(s.usesOf(alias), u)
		}
	}
	return marked
}

// markData follows a tool's data through the variables that hold it and the functions that return it. It
// stops at a function that registers, since what calls that gets a server and not a tool.
func (s *survey) markData(offsets []int) {
	seen := map[name]bool{}
	for pending := slices.Clone(offsets); len(pending) > 0; pending = pending[1:] {
		s.data = append(s.data, pending[0])
		for u := s.unitAt(pending[0]); u != nil && !u.isData && !u.isModule; u = u.parent {
			u.isData = true
			if u.registers && !syntax.IsClass(u.fn.Node) {
				break
			}
			for _, alias := range s.namesOf(u.name, seen) {
				pending = append(pending, s.usesOf(alias)...)
			}
		}
	}
}

// namesOf returns a name and its aliases, without those that have been seen.
func (s *survey) namesOf(first name, seen map[name]bool) (names []name) {
	for pending := []name{first}; len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; next != (name{}) && !seen[next] {
			seen[next], names, pending = true, append(names, next), append(pending, s.aliases[next]...)
		}
	}
	return names
}

func (s *survey) usesOf(n name) []int {
	if n.variable == nil {
		return s.properties[n.property]
	}
	offsets := make([]int, len(n.variable.References))
	for i, reference := range n.variable.References {
		offsets[i] = syntax.Start(reference.Node)
	}
	return offsets
}

// rank orders the functions so that each gets its real arguments where it has a caller.
func (s *survey) rank(order []*unit) {
	turn := func(u *unit) int {
		switch {
		case u.provides:
			return 0
		case u.fn.IsRelay:
			return 3
		case u.isUsed:
			return 2
		}
		return 1
	}
	slices.Reverse(order)
	slices.SortStableFunc(order, func(a, b *unit) int { return turn(a) - turn(b) })
	for id, u := range order {
		u.fn.ID, u.fn.Dead, u.fn.IsSource = id, u.isDead, u.isData && (!u.registers || syntax.IsClass(u.fn.Node))
		if u.fn.IsSource && syntax.IsClass(u.fn.Node) {
			s.Classes = append(s.Classes, u.fn)
		}
		s.Functions, s.byNode[u.fn.Node] = append(s.Functions, u.fn), u.fn
	}
}
