package flow

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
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

func (in *interpreter) memberOf(a *atom, name string, at ast.Node) value {
	switch a.kind {
	case opaqueKind:
		return in.opaqueMember(a, name, at)
	case textKind:
		return in.textMember(a, name, at)
	case recordKind:
		return in.recordMember(a, name, at)
	case liveKind:
		if name[:min(len(name), 1)] == "#" {
			return in.privateMember(a, name)
		}
		return in.liveMember(a.live, name)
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

func (in *interpreter) textMember(a *atom, name string, at ast.Node) value {
	t, isArgument := a.taint()
	_, isElement := isIndex(name)
	switch {
	case a.isURL:
		return in.urlMember(a, name, at)
	case name == "length" && a.isTainted() && (!isArgument || t.name != ""):
		return value{{kind: numberKind, parts: a.parts}}
	case isElement:
		return in.elementOfText(a, at)
	case !isArgument:
		return unknown
	}
	if t.name == "" && !t.is(unnamed|decoded) && t.parsed == nil { // a parser may add keys
		in.read(&behavior.Read{Of: behavior.Arguments, Name: name}, at)
	}
	return in.argumentMember(t, name)
}

// elementOfText is a character, or an element of a list of arguments.
func (in *interpreter) elementOfText(a *atom, at ast.Node) value {
	if a.mayHaveMembers() {
		return value{a}
	}
	return a.pieces(at, 0, short)
}

// anyCharacter is the one at an index that is not known. A loop goes through all of them, except in a
// resolved path, where it is the one after the root.
func (in *interpreter) anyCharacter(a *atom, at ast.Node) value {
	if a.isNormalised() {
		return in.pastRoot(a, a.pieces(at, 0, 0))
	}
	return a.pieces(nil, 0, character)
}

func (in *interpreter) recordMember(a *atom, name string, at ast.Node) value {
	r := in.content(a)
	if f := r.field(name); f != nil && r.class != "Map" {
		if f.getter {
			return in.invoke(f.value, value{a}, nil, at)
		}
		return f.value
	}
	if index, ok := isIndex(name); ok && r.isList {
		if index < len(r.items) {
			return r.items[index]
		}
		return in.oneOf(r.rest, at).or(undefined)
	}
	if r.isList || r.class == "Map" {
		if name != "length" && name != "size" {
			return unknown
		}
		switch ifEmpty := r.ifEmpty.and(a.withoutComplaints(r)); {
		case len(r.ifSingle) > 0:
			return join(number(1).assuming(r.ifSingle), value{{kind: numberKind, precision: atLeast, truth: truthy, number: 2}})
		case len(ifEmpty) > 0, len(r.items) == 0 && slices.ContainsFunc(r.rest, func(e *atom) bool { return len(e.given) > 0 }):
			return join(number(0).assuming(ifEmpty), later.assuming(r.ifFilled()))
		default:
			return anyNumber
		}
	}
	if inherited := in.inherited(r.prototype, name, a, at); inherited != nil {
		return inherited
	}
	found := in.member(r.spread, name, at)
	if len(r.rest) > 0 {
		found = join(found, join(in.named(r.rest, name), undefined))
	}
	return found.or(undefined)
}

// named reads a key of an object into which the arguments were copied key by key.
func (in *interpreter) named(copied value, key string) value {
	return copied.each(func(a *atom) value {
		if t, ok := a.taint(); ok && t.cut == everyArgument && t.name == "" && a.mayHaveMembers() {
			t.cut = nil
			return in.argumentMember(t, key)
		}
		return value{a}
	})
}

// withoutComplaints is what is known if a list is empty: no guard has failed whose failure is given
// with one of its elements.
func (a *atom) withoutComplaints(content *record) (known checks) {
	for _, elements := range append(slices.Clip(content.items), content.rest) {
		for _, element := range elements {
			for _, failed := range a.given.and(element.given).blamed(flaw{}) {
				known = known.and(checks{{subject: failed.subject, cleared: hazard.Any}})
			}
		}
	}
	return known
}

// ifFilled is what is known if a list has an element: the guards that put one there have failed, and
// what is given with all of them holds.
func (r *record) ifFilled() checks {
	elements := r.values()
	known := elements.common().beyond(nil)
	for _, entry := range elements.failures() {
		known = known.and(checks{{subject: entry.subject, flaw: entry.flaw, verdict: verdict{failed: true}}})
	}
	return known
}

// oneOf marks an element as a piece of its argument, so that a test of it is not one of the others.
func (in *interpreter) oneOf(elements value, at ast.Node) value {
	var traits trait
	if slices.ContainsFunc(elements, func(a *atom) bool { return a.kind == textKind && !a.isTainted() }) {
		traits = unplaced
	}
	return elements.each(func(a *atom) value {
		a = a.retaint(func(_ int, t *taint) { t.traits |= traits })
		if t, ok := a.taint(); ok && !t.hazards.Has(hazard.Members) && !t.is(decoded) {
			return a.pieces(at, 0, 0)
		}
		return value{a}
	})
}

func (in *interpreter) computedMember(object, key value, at ast.Node) value {
	return key.each(func(k *atom) value {
		if name, ok := k.key(); ok {
			return in.member(object, name, at)
		}
		return object.each(func(a *atom) value { return in.anyMember(a, k, at) })
	})
}

// everyArgument is the cut of an argument whose key is not known. A test of it is a test of them all.
var everyArgument ast.Node = &ast.BadExpression{}

// anyMember reads a key that is not known. If an argument is the key, to find something is to have
// found it on an allow-list.
func (in *interpreter) anyMember(a, key *atom, at ast.Node) value {
	switch a.kind {
	case opaqueKind:
		found := in.opaqueMember(a, behavior.Unknown, at)
		if key.isTainted() {
			return join(found.assuming(emptied(key)), undefined)
		}
		return found
	case textKind:
		if t, ok := a.taint(); ok && t.hazards.Has(hazard.Members) {
			t.hazards, t.traits = in.allowedIn(t)|hazard.Members, t.traits|unnamed
			if t.name == "" {
				t.cut = everyArgument
			}
			return tainted(t)
		}
		return in.anyCharacter(a, at)
	case recordKind, liveKind:
		r := in.properties(a)
		in.steps += len(r.fields) + len(r.items)
		found := join(r.values(), r.spread.each(func(copied *atom) value { return in.anyMember(copied, key, at) }))
		if r.isList {
			return found
		}
		if key.kind == opaqueKind && key.api.path == behavior.HookTool {
			in.contains(in.keysOf(value{a}), value{key}, at)
		}
		if a.kind == liveKind && in.realm.Literal(a.live) == nil && r.class != "Map" {
			found = join(found, stale)
		}
		return join(found.assuming(emptied(key)), undefined)
	case undefinedKind, nullKind:
		return nil
	default:
		return unknown
	}
}

// entries calls visit with each key of an object and its value, and returns the list of the results.
func (in *interpreter) entries(object value, visit func(key, v value) value) value {
	return object.each(func(a *atom) value {
		list := record{isList: true}
		if a.kind != recordKind && a.kind != liveKind {
			key := anyText
			if t, _ := a.taint(); a.mayHaveMembers() && t.name != "" {
				key = in.argumentMember(t, schema.AnyKey)
			}
			list.rest = visit(key, in.anyMember(a, unknown[0], nil))
			return in.allocate(list, nil)
		}
		r := in.properties(a)
		list.ifEmpty = r.ifEmpty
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

func (in *interpreter) read(read *behavior.Read, at ast.Node) {
	if at != nil {
		read.Site, read.Optional, read.Tools = in.site(at), in.probed == at, in.state.checks.tools()
		read.Guarded, read.Conditional = in.isGuarded(read.Of), in.state.checks.hasSetting()
		in.frame.body.Reads = append(in.frame.body.Reads, read)
	}
}

func (in *interpreter) write(of behavior.Path, name string, at ast.Node) {
	in.frame.body.Writes = append(in.frame.body.Writes, &behavior.Read{Of: of, Name: name, Site: in.site(at), Tools: in.state.checks.tools()})
}
