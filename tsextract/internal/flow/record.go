package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// A record is the content of an object, an array, a Map or a Set. An atom holds the content that it
// was made with, and the state holds later ones under the same id, so that aliases see a change.
type record struct {
	// isParsed is behavior.Shape's Parsed.
	isParsed bool
	id       int
	first    *record // the content that it was made with; nil in that content itself

	class  string // the name of its constructor, where that is no literal
	isList bool
	isCell bool
	// prototype is a class of the package's own.
	prototype *atom
	fields    []field
	items     []value // the first elements of a list, as far as their places are known
	rest      value   // further elements, or the values under unknown keys
	spread    value   // objects of unknown keys that were copied in
	options   optionState

	// isFilled says that it has had an element or a key added on every path, and ifEmpty is what is known
	// on the others. It is how a list of complaints carries the outcome of its guards:
	//
	//	if (name.includes("..")) problems.push("It climbs.");
	//	if (problems.length > 0) return problems;
	isFilled bool
	ifEmpty  *facts
	// ifSingle is what is known when a split has given one piece.
	ifSingle *facts
}

type field struct {
	name     string
	key      ast.Node
	value    value
	isGetter bool
}

// An optionState tells how a program would read the next word of a list. Of two, the lower is kept.
type optionState uint8

const (
	takesOptions optionState = iota
	takesValue               // ["commit", "-m"]
	optionsEnded             // ["log", "--"]
)

// after returns the state once a word has been added.
func (s optionState) after(word value) optionState {
	if s == optionsEnded || len(word) == 0 {
		return s
	}
	next := optionsEnded
	for _, a := range word {
		spelt := ""
		if a.kind == textKind && len(a.parts) > 0 && strings.HasPrefix(a.parts[0].constant, "-") {
			spelt = spell(a.parts)
		}
		switch {
		case spelt == "--" || spelt == "--end-of-options":
		case len(spelt) < 2, strings.ContainsAny(spelt, "= "), strings.HasPrefix(spelt, "--no-"), slices.Contains(switches, spelt):
			return takesOptions
		default:
			next = takesValue
		}
	}
	return next
}

// word returns what is added, less the hazard of a dash where that starts no option.
func (s optionState) word(added value) value {
	if s == takesOptions || !added.isTainted() {
		return added
	}
	return added.retaint(func(t *taint) { t.hazards &^= hazard.Dash })
}

// maxItems bounds the elements whose places are tracked.
const maxItems = 64

func (r *record) field(name string) *field {
	for i := range r.fields {
		if r.fields[i].name == name {
			return &r.fields[i]
		}
	}
	return nil
}

// valueOf returns a field's value, or undefined.
func (r *record) valueOf(name string) value {
	if f := r.field(name); f != nil {
		return f.value
	}
	return undefined
}

func (r *record) put(f field) {
	r.fields = append(make([]field, 0, len(r.fields)+1), r.fields...)
	r.overwrite(f)
}

// overwrite is put for a record that shares its fields with no other.
func (r *record) overwrite(f field) {
	if old := r.field(f.name); old != nil {
		*old = f
	} else {
		r.fields = append(r.fields, f)
	}
}

func (r *record) push(item value) {
	item, r.options = r.options.word(item), r.options.after(item)
	if len(r.rest) == 0 && len(r.items) < maxItems {
		r.items = append(slices.Clip(r.items), item)
	} else {
		r.rest = join(r.rest, item)
	}
}

// values returns whatever a record holds.
func (r *record) values() value {
	all := join(joinAll(r.items), r.rest)
	for _, f := range r.fields {
		all = join(all, f.value)
	}
	return all
}

// members yields each value that is directly in a record.
func (r *record) members(yield func(value) bool) {
	for _, f := range r.fields {
		if !yield(f.value) {
			return
		}
	}
	for _, item := range r.items {
		if !yield(item) {
			return
		}
	}
	_ = yield(r.rest) && yield(r.spread)
}

// holds reports whether a test passes for anything that a record was made with, down to some depth.
func (r *record) holds(depth int, test func(*atom) bool) bool {
	for v := range r.members {
		if slices.ContainsFunc(v, func(a *atom) bool {
			return test(a) || a.kind == recordKind && depth > 1 && a.record.holds(depth-1, test)
		}) {
			return true
		}
	}
	return false
}

// isData reports whether a record was made with no argument and no function in it.
func (r *record) isData(depth int) bool {
	return r.prototype == nil && !r.holds(depth, func(a *atom) bool { return a.isHarmful() || a.kind == functionKind })
}

// mergeRecords joins two contents of one record.
func mergeRecords(x, y *record, onX, onY *facts) *record {
	either := func(x, y value) value { return mergeValues(x, y, onX, onY) }
	merged := *y
	merged.isFilled, merged.options = x.isFilled && y.isFilled, min(x.options, y.options)
	switch {
	case x.isFilled:
		merged.ifEmpty = onY.and(y.ifEmpty)
	case y.isFilled:
		merged.ifEmpty = onX.and(x.ifEmpty)
	default:
		merged.ifEmpty = onX.and(x.ifEmpty).join(onY.and(y.ifEmpty))
	}
	merged.rest, merged.spread = either(x.rest, y.rest), join(x.spread, y.spread)
	if !identical(x.fields, y.fields) {
		merged.fields = make([]field, 0, max(len(x.fields), len(y.fields)))
		for i, f := range x.fields {
			if i < len(y.fields) && y.fields[i].name == f.name {
				f.value = either(f.value, y.fields[i].value)
			} else {
				f.value = either(f.value, y.valueOf(f.name))
			}
			merged.fields = append(merged.fields, f)
		}
		for i, f := range y.fields {
			if (i >= len(x.fields) || x.fields[i].name != f.name) && x.field(f.name) == nil {
				f.value = either(undefined, f.value)
				merged.fields = append(merged.fields, f)
			}
		}
	}
	shared := min(len(x.items), len(y.items))
	merged.items = make([]value, shared)
	for i := range shared {
		merged.items[i] = either(x.items[i], y.items[i])
	}
	merged.rest = join(merged.rest, either(joinAll(x.items[shared:]), joinAll(y.items[shared:])))
	return &merged
}

func (in *interpreter) allocate(r record, at ast.Node) value {
	r.id, r.first = in.newSlots(1), nil
	return value{{identity: identity{kind: recordKind, truth: truthy}, record: &r, at: at}}
}

// listOf returns an array of any length.
func (in *interpreter) listOf(elements value) value {
	return in.allocate(record{isList: true, rest: elements}, nil)
}

// objectOf returns an object that has some fields and no others.
func (in *interpreter) objectOf(at ast.Node, fields ...field) value {
	return in.allocate(record{fields: fields}, at)
}

// content returns what a record holds in a state.
func (s state) content(made *record) *record { return cmp.Or(s.changed.get(made.id), made) }

func (in *interpreter) content(a *atom) *record { return in.state.content(a.record) }

// mutate changes a record, or a collection on the heap.
func (in *interpreter) mutate(a *atom, change func(*record)) {
	switch a.kind {
	case recordKind:
		in.mutateRecord(a.record, change)
	case liveKind:
		in.changeCell(cell{object: a.live}, cmp.Or(in.loadedCollection(a.live), &record{}), change)
	}
}

func (in *interpreter) mutateRecord(made *record, change func(*record)) {
	changed := *in.state.content(made)
	changed.first = made
	change(&changed)
	in.state.changed = in.state.changed.set(changed.id, &changed)
	in.oldestWrite = min(in.oldestWrite, changed.id)
	in.actions++
}

// maxReachDepth is in records. It takes in a request's params.arguments, wrapped once more.
const maxReachDepth = 4

// reach visits some values, and what the records among them hold in a state.
func (in *interpreter) reach(s state, values []value, visit func(*atom)) {
	var seen []int
	var descend func(v value, depth int)
	descend = func(v value, depth int) {
		for _, a := range v {
			visit(a)
			if a.kind != recordKind || depth == 0 || len(seen) >= maxAlternatives || slices.Contains(seen, a.record.id) {
				continue
			}
			seen = append(seen, a.record.id)
			r := s.content(a.record)
			in.steps += 1 + (len(r.fields)+len(r.items))/4
			for member := range r.members {
				descend(member, depth-1)
			}
		}
	}
	for _, v := range values {
		descend(v, maxReachDepth)
	}
}

// reaches reports whether a test holds for something in some values.
func (in *interpreter) reaches(values []value, test func(*atom) bool) (found bool) {
	in.reach(in.state, values, func(a *atom) { found = found || test(a) })
	return found
}

// harmfulIn returns the texts with a harmful argument that are somewhere in some values.
func (in *interpreter) harmfulIn(values ...value) (held value) {
	in.reach(in.state, values, func(a *atom) {
		if a.isHarmful() {
			held = join(held, value{a})
		}
	})
	return held
}

// sequence returns the elements of something iterable: the first in their order, then any others.
func (in *interpreter) sequence(v value) (items []value, rest value) {
	a := v.only()
	if a == nil || !in.isList(a) {
		return nil, in.elements(v)
	}
	r := in.collection(a)
	if a.given == nil {
		return r.items, r.rest
	}
	for _, item := range r.items {
		items = append(items, item.assuming(a.given))
	}
	return items, r.rest.assuming(a.given)
}

// elements returns whatever iterating over a value may yield.
func (in *interpreter) elements(v value) value {
	return v.each(func(a *atom) value {
		r := in.collection(a)
		switch {
		case r != nil && r.class == "Map":
			return in.pair(unknown, r.values().or(unknown))
		case r != nil:
			in.steps += len(r.items)
			return r.values()
		case a.isNullish():
			return nil
		case a.mayHaveMembers():
			return value{a} // a list of arguments is followed as one
		case a.isTainted():
			return a.pieces(nil, 0, character)
		case a.kind == opaqueKind && a.api.isOwn:
			return hidden
		default:
			return unknown.with(func(element *atom) { element.isSetting = a.isSetting })
		}
	})
}

// collection returns the content of a record, or of an array, a Map or a Set on the heap. Otherwise it is nil.
func (in *interpreter) collection(a *atom) *record {
	if a.kind == recordKind {
		return in.content(a)
	}
	if a.kind != liveKind {
		return nil
	}
	if loaded := in.loadedCollection(a.live); loaded != nil {
		return in.contentOf(cell{object: a.live}, loaded)
	}
	return nil
}

func (in *interpreter) isList(a *atom) bool {
	r := in.collection(a)
	return r != nil && r.isList
}

// copyInto does to a record what a spread or Object.assign does.
func (in *interpreter) copyInto(target *record, source value) {
	target.fields = slices.Clone(target.fields)
	for _, a := range source {
		switch a.kind {
		case recordKind, liveKind:
			r := in.ownProperties(a)
			in.steps += len(r.fields) / 4
			if r.spread.only() != nil && r.spread[0].isAPI(behavior.RequestParams) { // const { name, ...looseArguments } = request.params
				r = &record{fields: r.fields, spread: unknown}
			}
			for _, copied := range r.spread {
				in.overrideDefaults(target, copied, a.given)
			}
			for _, f := range r.fields {
				f.value = f.value.assuming(a.given)
				if len(source) > 1 {
					f.value = join(target.valueOf(f.name), f.value)
				}
				target.overwrite(f)
			}
			target.rest, target.spread = join(target.rest, r.rest), join(target.spread, r.spread)
			target.isParsed = target.isParsed || r.isParsed
		case opaqueKind, textKind:
			in.overrideDefaults(target, a, a.given)
			if a.truth != falsy {
				target.spread = join(target.spread, value{a})
			}
		}
	}
}

// overrideDefaults is for { folder: "notes", ...args }.
func (in *interpreter) overrideDefaults(target *record, copied *atom, given *facts) {
	if !copied.isAllArguments() {
		return
	}
	for i, f := range target.fields {
		target.fields[i].value = join(f.value, in.argumentMember(copied.taint(), f.name).assuming(given))
		in.frame.body.ForwardsArguments = true
	}
}

// ownProperties returns those of a record, or of an object on the heap.
func (in *interpreter) ownProperties(a *atom) *record {
	if r := in.collection(a); r != nil {
		return r
	}
	r := *in.keys(a.live)
	in.steps += len(r.fields)
	r.fields, r.rest = slices.Clone(r.fields), in.readCell(cell{object: a.live}, nil)
	for i, f := range r.fields {
		r.fields[i].value = in.liveMember(a, f.name).or(unknown)
	}
	return &r
}
