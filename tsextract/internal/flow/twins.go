package flow

import (
	"cmp"
	"slices"
)

// Twins are records that hold the same, and no argument. A factory makes another at each call, so
// without care no two inputs of a summary would be equal:
//
//	clients.set(id, new Client());

// maxTwinDepth is in records. Deeper ones are twins only if they are the same.
const maxTwinDepth = 4

// twinOf returns the first twin of an atom among some others, or nil.
func (s state) twinOf(a *atom, others value) *atom {
	if a.kind != recordKind {
		return nil
	}
	for _, other := range others {
		if other.kind == recordKind && s.areAlike(a, other, maxTwinDepth) {
			return other
		}
	}
	return nil
}

func (s state) areAlike(a, b *atom, depth int) bool {
	if a.kind != recordKind || b.kind != recordKind || a.record.id == b.record.id {
		return a.sameAs(b) && !a.isHarmful() && !a.mayHaveMembers() && (a.api == nil || identical(a.api.made, b.api.made))
	}
	x, y := s.content(a.record), s.content(b.record)
	if depth == 0 || x.class != y.class || x.isList != y.isList || x.isFilled != y.isFilled || x.options != y.options || len(x.fields) != len(y.fields) {
		return false
	}
	if x.prototype != y.prototype && (x.prototype == nil || y.prototype == nil || !x.prototype.sameAs(y.prototype)) {
		return false
	}
	covers := func(v, w value) bool {
		return !slices.ContainsFunc(w, func(b *atom) bool {
			return !slices.ContainsFunc(v, func(a *atom) bool { return s.areAlike(a, b, depth-1) })
		})
	}
	same := func(v, w value) bool { return covers(v, w) && covers(w, v) }
	differs := func(f field) bool {
		other := y.field(f.name)
		return other == nil || other.isGetter != f.isGetter || !same(f.value, other.value)
	}
	return !slices.ContainsFunc(x.fields, differs) && slices.EqualFunc(x.items, y.items, same) && same(x.rest, y.rest) && same(x.spread, y.spread)
}

// canonical returns a widened value without twins, and in an order that depends less on how it came about.
func (given *input) canonical(v value) value {
	if len(v) < 2 {
		return v
	}
	kept := make(value, 0, len(v))
	for _, a := range v {
		if i := slices.IndexFunc(kept, func(other *atom) bool { return other.orAlike(a) != nil }); i >= 0 {
			kept[i] = kept[i].orAlike(a)
			continue
		}
		twin := given.callee.state.twinOf(a, kept)
		if twin == nil {
			kept = append(kept, a)
			continue
		}
		i := slices.IndexFunc(given.records, func(p pair[*record]) bool { return p.copy == a.record })
		given.twins = append(given.twins, pair[*record]{given.records[i].original, twin.record})
	}
	slices.SortStableFunc(kept, func(a, b *atom) int {
		if a.kind == opaqueKind && b.kind == opaqueKind {
			return cmp.Compare(a.api.path, b.api.path)
		}
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.truth, b.truth))
	})
	return kept
}

// joinNew is a join that adds no further twin to a crowded value.
func (s state) joinNew(held, added value) value {
	if len(held) < maxTexts {
		return join(held, added)
	}
	return join(held, without(added, func(a *atom) bool { return !slices.ContainsFunc(held, a.sameAs) && s.twinOf(a, held) != nil }))
}
