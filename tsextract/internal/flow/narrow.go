package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// A variable that holds the outcome of a guard is narrowed by any test of it. Otherwise, code that hands a
// failure up would seem to hand up the success too, before the next guard has run:
//
//	const result = validate(name);
//	if (!result.ok) return result;
//	return validate(folder);

// maxOutcomes bounds the alternatives that are told apart, since each is given a condition for every other.
const maxOutcomes = 4

// isNot is the condition that a location does not hold one of its alternatives.
func (l location) isNot(alternative **atom) condition {
	l.value = alternative
	return condition{held: l, equals: "this alternative"}
}

// loadNarrowed reads a variable. In a test, each outcome of a guard is given that it is none of the others.
func (in *interpreter) loadNarrowed(variable ast.Expression) value {
	v := in.load(in.symbols.Of(variable))
	if len(v) < 2 {
		return v
	}
	held := in.locationOf(variable)
	if held.value != &v[0] {
		return v
	}
	possible := v.possible(held, in.state.facts)
	if in.tester != in.frame || len(v) > maxOutcomes || len(possible) < 2 || !slices.ContainsFunc(possible, (*atom).isOutcome) {
		return possible
	}
	marked := make(value, 0, len(possible))
	for _, a := range possible {
		var others facts
		for i := range v {
			if v[i] != a {
				others.conditions = append(others.conditions, held.isNot(&v[i]))
			}
		}
		marked = append(marked, value{a}.assuming(&others)...)
	}
	return marked
}

// isOutcome reports whether an atom is what a guard answers on passing, and holds no argument itself.
func (a *atom) isOutcome() bool {
	return !a.isTainted() && slices.ContainsFunc(a.given.orNone().guards, func(entry fact) bool { return entry.blame.at != nil || entry.failedAt != nil })
}

// possible returns the alternatives of what a location holds that no test of it has ruled out.
func (v value) possible(held location, known *facts) value {
	kept := v
	for _, c := range known.orNone().conditions {
		switch {
		case c.held.slot != held.slot || c.held.field != held.field:
		case c == held.isNot(c.held.value):
			for i := range v {
				if c.held.value == &v[i] {
					kept = without(kept, func(a *atom) bool { return a == v[i] })
				}
			}
		case c.held == held:
			kept = without(kept, func(a *atom) bool { return a.truth == truthOf(!c.holds) })
		}
	}
	return kept.or(v)
}

// locationOf returns what an expression such as isNew or this.isNew reads, or else the zero location.
func (in *interpreter) locationOf(expression ast.Expression) location {
	member, isMember := expression.(*ast.DotExpression)
	if isMember {
		expression = member.Left
	}
	slot, isLocal := in.slotOf(in.symbols.Of(expression))
	held := in.state.variables.get(slot)
	switch {
	case !isLocal || len(held) == 0:
	case !isMember:
		return location{slot: slot, value: &held[0]}
	case len(held) == 1 && held[0].kind == recordKind:
		if f := in.content(held[0]).field(member.Identifier.Name.String()); f != nil && len(f.value) > 0 && !f.isGetter {
			return location{held[0].record.id, f.name, &f.value[0]}
		}
	}
	return location{}
}
