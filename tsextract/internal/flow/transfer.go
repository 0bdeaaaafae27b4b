package flow

import "slices"

// maxTransferred bounds the atoms that one transfer copies. Beyond it, only records with an argument in them are.
const maxTransferred = 300

// A transfer copies values from the state of one interpreter to another's, with the records and the
// captured variables that they lead to.
type transfer struct {
	to   *interpreter
	from state
	// convert changes an atom, but not what it leads to. Known is what holds if the value is that atom.
	convert func(a *atom, known *facts) value
	// translate changes what is given with an atom.
	translate func(*facts) *facts
	// widening, if set, is the input of a summary that the copies make up.
	widening *input

	// What has been copied, by its id, scope or slot in from.
	records map[int]*record
	scopes  map[*scope]*scope
	slots   map[int]bool
	// atoms counts the copies, and depth the records around the one in hand.
	atoms, depth int
}

func newTransfer(to *interpreter, from state) *transfer {
	return &transfer{
		to: to, from: from, records: map[int]*record{}, scopes: map[*scope]*scope{}, slots: map[int]bool{},
		convert:   func(a *atom, _ *facts) value { return value{a} },
		translate: func(*facts) *facts { return nil },
	}
}

func (t *transfer) value(v value, known *facts) (copied value) {
	t.atoms += len(v)
	t.to.steps += len(v)
	for _, a := range v {
		given := t.translate(a.given)
		for _, b := range t.atom(a, known.and(a.given)) {
			if ifTested := t.translate(b.ifTested); b.given != given || b.ifTested != ifTested {
				b = b.with(func(b *atom) { b.given, b.ifTested = given, ifTested })
			}
			copied = join(copied, value{b})
		}
	}
	if t.widening != nil {
		return t.widening.canonical(copied)
	}
	return copied
}

func (t *transfer) values(values []value, known *facts) (copied []value) {
	for _, v := range values {
		copied = append(copied, t.value(v, known))
	}
	return copied
}

func (t *transfer) atom(a *atom, known *facts) value {
	switch a.kind {
	case recordKind:
		r := t.record(a, known)
		if r == nil {
			return stale
		}
		a = a.with(func(a *atom) { a.record = r })
	case functionKind:
		if f := a.function; f.isClosure() || f.this != nil || f.bound != nil {
			a = a.with(func(a *atom) { a.function = t.function(f, known) })
		}
	case opaqueKind:
		if reached := *a.api; reached.made != nil || reached.bound != nil || reached.mayReturn != nil {
			if t.widening != nil && !isClient(reached.path) {
				reached.made = nil
			}
			reached.made, reached.bound, reached.mayReturn = t.values(reached.made, known), t.values(reached.bound, known), t.value(reached.mayReturn, known)
			a = a.with(func(a *atom) { a.api = &reached })
		}
	}
	return t.convert(a, known)
}

// record returns nil for one that is left out, since it is remote and holds no argument.
func (t *transfer) record(a *atom, known *facts) *record {
	if copied := t.records[a.record.id]; copied != nil {
		return copied
	}
	if t.atoms > maxTransferred || t.widening != nil && t.depth >= maxInputDepth {
		isTainted := false
		t.to.reach(t.from, []value{{a}}, func(a *atom) { isTainted = isTainted || a.isHarmful() })
		if !isTainted {
			return nil
		}
	}
	copied := &record{id: t.to.newSlots(1)}
	t.records[a.record.id] = copied
	if t.widening != nil {
		t.widening.records = append(t.widening.records, pair[*record]{a.record, copied})
	}
	id := copied.id
	*copied = *t.content(t.from.content(a.record), known)
	copied.id = id
	return copied
}

// content copies what a record holds.
func (t *transfer) content(original *record, known *facts) *record {
	t.depth++
	r := *original
	r.first, r.isCell, r.fields = nil, false, slices.Clone(r.fields)
	for i := range r.fields {
		r.fields[i].value = t.value(r.fields[i].value, known)
	}
	r.items, r.rest, r.spread = t.values(r.items, known), t.value(r.rest, known), t.value(r.spread, known)
	r.ifEmpty, r.ifSingle = t.translate(r.ifEmpty), t.translate(r.ifSingle)
	if r.prototype != nil {
		r.prototype = t.atom(r.prototype, known)[0]
	}
	if t.widening != nil {
		r.dropData(t.widening.isHarmless)
	}
	t.depth--
	return &r
}

// changes does to a record what was done to its copy, and leaves what widening has dropped from that.
func (t *transfer) changes(r, first, final *record) {
	for _, f := range final.fields {
		if old := first.field(f.name); old == nil || !identical(old.value, f.value) {
			f.value = t.value(f.value, nil)
			r.put(f)
		}
	}
	kept := 0
	for kept < min(len(first.items), len(final.items)) && identical(first.items[kept], final.items[kept]) {
		kept++
	}
	if kept < len(first.items) {
		r.items, r.rest = nil, r.values()
	}
	for _, item := range final.items[kept:] {
		r.push(t.value(item, nil))
	}
	if !identical(first.rest, final.rest) {
		r.rest = t.to.state.joinNew(r.rest, t.value(without(final.rest, func(a *atom) bool { return slices.Contains(first.rest, a) }), nil))
	}
	r.spread = join(r.spread, t.value(without(final.spread, func(a *atom) bool { return slices.Contains(first.spread, a) }), nil))
	r.isFilled, r.ifEmpty, r.options = r.isFilled || final.isFilled, r.ifEmpty.and(t.translate(final.ifEmpty)), final.options
}

// function copies a function with the variables that it captures.
func (t *transfer) function(f *function, known *facts) *function {
	copied := *f
	copied.scope, copied.this, copied.bound = t.scope(f.scope), t.value(f.this, known), t.values(f.bound, known)
	captures := f.node
	if f.home != nil && f.isClosure() { // the other methods of its class are in its reach
		captures, copied.home = f.home.function.node, callable(&function{node: f.home.function.node, scope: copied.scope})[0]
	}
	for _, v := range t.to.symbols.Function(captures).Free {
		s := f.scope.holding(v)
		slot := s.base + v.Index
		if s.owner == nil || t.slots[slot] {
			continue
		}
		t.slots[slot] = true
		target := t.scopes[s].base + v.Index
		if t.widening != nil {
			t.widening.slots = append(t.widening.slots, pair[int]{slot, target})
		}
		t.depth++
		held := t.value(t.from.variables.get(slot), known)
		t.depth--
		t.to.state.variables = t.to.state.variables.set(target, held.or(unknown))
	}
	return &copied
}

func (t *transfer) scope(s *scope) *scope {
	if s.owner == nil {
		return s
	}
	if t.scopes[s] == nil {
		copied := &scope{owner: s.owner, base: t.to.newSlots(len(s.owner.Locals)), parent: t.scope(s.parent)}
		if s.home != nil && !s.home.function.isClosure() {
			copied.home = s.home
		}
		t.scopes[s] = copied
		if t.widening != nil {
			t.widening.scopes = append(t.widening.scopes, pair[*scope]{s, copied})
		}
	}
	return t.scopes[s]
}
