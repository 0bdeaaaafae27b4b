package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

func (a *atom) liveObject() *goja.Object {
	if a.function != nil {
		return a.function.live
	}
	return a.live
}

func (in *interpreter) member(object value, name string, at ast.Node) value {
	in.noteChoice(object)
	return object.each(func(a *atom) value { return in.memberOf(a, name, at) })
}

// readMember is member for a read that the code spells out.
func (in *interpreter) readMember(object value, name string, at ast.Node) value {
	in.checkMember(object, name, at)
	return in.resultOfRead(object, name, in.member(object, name, at), at)
}

func (in *interpreter) memberOf(a *atom, name string, at ast.Node) value {
	switch a.kind {
	case opaqueKind:
		return in.opaqueMember(a, name, at)
	case textKind:
		return in.textMember(a, name, at)
	case recordKind:
		return in.recordMember(a, name, at)
	case liveKind:
		if strings.HasPrefix(name, "#") {
			return in.privateMember(a, name)
		}
		return in.liveMember(a, name)
	case functionKind:
		return in.staticMember(a, name)
	case undefinedKind, nullKind:
		return nil
	default:
		return unknown
	}
}

func isIndex(name string) (int, bool) {
	if name == "" || name[0] < '0' || name[0] > '9' {
		return 0, false
	}
	index, err := strconv.Atoi(name)
	return index, err == nil
}

// loadedMember returns what loading left in a property of an object on the heap.
func (in *interpreter) loadedMember(a *atom, name string) value {
	if strings.HasPrefix(name, "#") {
		return hidden
	}
	return in.property(a.liveObject(), name).value.or(stale)
}

func (in *interpreter) liveMember(a *atom, name string) value {
	object := a.liveObject()
	if _, isElement := isIndex(name); isElement || name == "length" || name == "size" {
		if r := in.collection(a); r != nil {
			return in.collectionMember(a, r, name, nil)
		}
	}
	if name == "_zod" && in.zodType(object) != nil {
		return asSchema(in.zodType(object))
	}
	p, named := in.property(object, name), cell{object: object, name: name}
	switch {
	case p.getter != nil:
		return in.invoke(p.getter, value{a}, nil, nil)
	case p.isAbsent && !in.isChanged(named):
		return join(in.readCell(named, p.value), in.readCell(cell{object: object}, nil))
	case p.value.has(functionKind) && !in.properties().assigned[name] && !in.isChanged(named):
		return p.value
	default: // Object.assign and config[key] = value can change what no assignment names
		return join(in.readCell(named, p.value), in.readCell(cell{object: object, name: chosenKey}, nil))
	}
}

func (in *interpreter) textMember(a *atom, name string, at ast.Node) value {
	t := a.taint()
	_, isElement := isIndex(name)
	switch {
	case a.isURL:
		return in.urlMember(a, name, at)
	case name == "length" && a.isTainted() && !a.isAllArguments():
		return value{{identity: identity{kind: numberKind}, parts: a.parts}}
	case isElement:
		return in.elementOfText(a, at)
	case t == nil:
		return unknown
	}
	member := in.argumentMember(t, name)
	if t.members.isParsed() { // a parser may add keys
		return member
	}
	if a.isAllArguments() && !t.is(unnamed) {
		in.read(&behavior.Read{Of: behavior.Arguments, Name: name}, at)
		if member.isTainted() {
			member[0].parts[0].later = &splice{at: at, isTaking: true} // it is new, and shared with nothing yet
		}
	}
	return member.inForm(behavior.AsSent)
}

// elementOfText is a character, or an element of a list of arguments.
func (in *interpreter) elementOfText(a *atom, at ast.Node) value {
	if a.mayHaveMembers() {
		return value{a}
	}
	return a.pieces(at, 0, short)
}

// anyCharacter is the one at an index that is not known. A loop goes through all of them, except in a
// resolved path, where it is the one after the root: file[root.length].
func anyCharacter(a *atom, at ast.Node) value {
	if a.hasTrait(normalised) {
		return a.pieces(at, 0, 0)
	}
	return a.pieces(nil, 0, character)
}

func (in *interpreter) recordMember(a *atom, name string, at ast.Node) value {
	r := in.content(a)
	f := r.field(name)
	switch {
	case f == nil && r.isList, r.class == "Map":
		return in.collectionMember(a, r, name, at)
	case f != nil && f.isGetter:
		return in.invoke(f.value, value{a}, nil, at)
	case f != nil && len(f.value) > 1:
		return f.value.possible(location{a.record.id, name, &f.value[0]}, a.given)
	case f != nil:
		return f.value
	}
	if inherited := in.inherited(r.prototype, name, a, at); inherited != nil {
		return inherited
	}
	first := len(in.frame.body.Reads)
	found := in.member(r.spread, name, at)
	for _, read := range in.frame.body.Reads[first:] {
		read.Merged = read.Merged || len(r.spread) > 1 || len(r.rest) > 0
	}
	if len(r.rest) > 0 {
		found = join(found, join(in.named(r.rest, name), undefined))
	}
	return found.or(undefined)
}

func (in *interpreter) collectionMember(a *atom, r *record, name string, at ast.Node) value {
	index, isElement := isIndex(name)
	switch {
	case isElement && index < len(r.items):
		return r.items[index]
	case isElement:
		return in.oneOf(r.rest, at).or(undefined)
	case name != "length" && name != "size":
		return unknown
	case r.ifSingle != nil:
		return join(number(1).assuming(r.ifSingle), positive.with(func(a *atom) { a.number = 2 }))
	case len(r.items)+len(r.fields) > 0 && a.kind == recordKind && r.ifEmpty == nil:
		return positive
	case len(r.items)+len(r.fields)+len(r.rest) == 0:
		return number(0)
	}
	// If there is no complaint, no guard has failed whose failure is given with one.
	complaints := join(joinAll(r.items[:min(len(r.items), maxItems)]), r.rest).common()
	ifEmpty := r.ifEmpty.and(complaints.ofFailures(func(failure fact) assurance { return proved(failure.failed) }))
	switch {
	case ifEmpty != nil:
		return join(number(0).assuming(ifEmpty), positive.assuming(complaints.withSettings(nil)))
	case a.kind == liveKind: // if (roots.length > 0) check(file)
		return anyNumber.with(func(a *atom) { a.isSetting = true })
	default:
		return anyNumber
	}
}

// elementsFrom is list.slice(first).
func (in *interpreter) elementsFrom(list value, first int) value {
	return list.or(unknown).each(func(a *atom) value {
		items, rest := in.sequence(value{a})
		return in.allocate(record{isList: true, items: from(items, first), rest: rest}, nil)
	})
}

// named reads a key of an object into which the arguments were copied key by key.
func (in *interpreter) named(copied value, key string) value {
	return copied.each(func(a *atom) value {
		if a.mayHaveMembers() && a.taint().subject == (subject{form: everyMember}) {
			all := *a.taint()
			all.form = asSent
			return in.argumentMember(&all, key)
		}
		return value{a}
	})
}

// oneOf marks an element as a piece of its argument, so that a test of it is not one of the others.
func (in *interpreter) oneOf(elements value, at ast.Node) value {
	var traits trait
	if slices.ContainsFunc(elements, func(a *atom) bool { return a.kind == textKind && !a.isTainted() }) {
		traits = unplaced
	}
	return elements.each(func(a *atom) value {
		a = a.retaint(func(_ int, t *taint) { t.traits |= traits })
		if a.isArgument() && !a.mayHaveMembers() && a.taint().form != decoded {
			return a.pieces(at, 0, picked)
		}
		return value{a}
	})
}

func (in *interpreter) computedMember(object, key value, at ast.Node) value {
	return key.each(func(k *atom) value {
		if name, ok := k.key(); ok {
			return in.lookedUp(k, in.member(object, name, at), at)
		}
		return object.each(func(a *atom) value { return in.anyMember(a, k, at) })
	})
}

// lookedUp notes that a table has a case for the tool that is asked for.
func (in *interpreter) lookedUp(key *atom, found value, at ast.Node) value {
	if key.isRequested && (found.has(functionKind) || found.has(liveKind) || found.has(recordKind)) {
		in.noteComparison(behavior.RequestedName, key, true, at)
	}
	return found
}

// anyMember reads a key that is not known. If an argument is the key, to find something is to have
// found it on an allow-list.
func (in *interpreter) anyMember(a, key *atom, at ast.Node) value {
	switch a.kind {
	case opaqueKind:
		found := in.opaqueMember(a, behavior.Unknown, at)
		if a.api.path == behavior.Environment && in.mayBeAnyName(key) {
			found = opaque(behavior.ChosenVariable).placed(at)
		}
		if key.isTainted() {
			return join(found.assuming(harmless(key)), undefined)
		}
		return found
	case textKind:
		if a.mayHaveMembers() {
			return in.unnamedMember(a.taint())
		}
		return anyCharacter(a, at)
	case recordKind, liveKind:
		if key.isAPI(behavior.HookTool) || key.isRequested {
			in.contains(in.keysOf(value{a}), value{key}, at)
		}
		if key.isRequested {
			return undefined
		}
		r := in.reachableBy(key, in.ownProperties(a))
		in.steps += len(r.fields) + len(r.items)
		found := join(r.values(), r.spread.each(func(copied *atom) value { return in.anyMember(copied, key, at) }))
		if r.isList {
			return found
		}
		if a.kind == liveKind && a.at == nil && r.class != "Map" { // a class may have more
			found = join(found, stale)
		}
		return join(found.assuming(harmless(key)), undefined)
	case undefinedKind, nullKind:
		return nil
	default:
		return unknown
	}
}

// mayBeAnyName reports whether an atom is an argument that nothing has compared with a list or a prefix.
func (in *interpreter) mayBeAnyName(key *atom) bool {
	if !key.isArgument() {
		return false
	}
	t := in.known(key).settle(key.taint())
	return (t.hazards &^ t.doubted).Has(hazard.Letter) && t.hazards.Has(hazard.Dash)
}

// reachableBy returns a record without the fields whose names an argument is known to differ from:
//
//	if (step.name === "batch") throw error;
//	tools.get(step.name)(step.arguments);
func (in *interpreter) reachableBy(key *atom, r *record) *record {
	t := key.taint()
	if t == nil || t.subject != (subject{name: t.name}) || t.traits != 0 {
		return r
	}
	conditions, reachable := in.known(key).orNone().conditions, *r
	reachable.fields = without(r.fields, func(f field) bool {
		return f.name != "" && slices.Contains(conditions, condition{argument: t.name, equals: f.name})
	})
	return &reachable
}

// entries calls visit with each key of an object and its value, and returns the list of the results.
func (in *interpreter) entries(object value, visit func(key, v value) value) value {
	return object.each(func(a *atom) value {
		list := record{isList: true}
		if a.kind != recordKind && a.kind != liveKind {
			key := anyText
			if a.mayHaveMembers() && a.taint().name != "" {
				key = in.argumentMember(a.taint(), schema.AnyKey)
			}
			list.rest = visit(key, in.anyMember(a, unknown[0], nil))
			return in.allocate(list, nil)
		}
		r := in.ownProperties(a)
		list.ifEmpty = r.ifEmpty
		if len(r.fields) > 0 && !slices.ContainsFunc(r.fields, func(f field) bool { return !f.value.has(undefinedKind) }) {
			list.ifEmpty = r.ifEmpty.orNone() // each key was set on only some ways, so there may be none
		}
		for _, f := range r.fields {
			list.push(visit(constant(f.name).placed(f.key), f.value))
		}
		for _, item := range slices.Concat(r.items, []value{r.rest, r.spread.each(func(copied *atom) value { return in.anyMember(copied, unknown[0], nil) })}) {
			if len(item) > 0 {
				list.rest = join(list.rest, visit(anyText, item))
			}
		}
		return in.allocate(list, nil)
	})
}

func (in *interpreter) keysOf(object value) value {
	return in.entries(object, func(key, _ value) value { return key })
}
