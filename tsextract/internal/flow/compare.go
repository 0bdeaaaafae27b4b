package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

var typeNames = map[kind]string{
	undefinedKind: "undefined", nullKind: "object", booleanKind: "boolean", numberKind: "number", textKind: "string",
	patternKind: "object", recordKind: "object", functionKind: "function",
}

func typeOf(a *atom) value {
	name, isKnown := typeNames[a.kind]
	switch {
	case a.isAllArguments():
		return constant("object")
	case a.isArgument():
		return join(constant("string"), anyText.assuming(harmless(a)))
	case a.isAPI(behavior.HookResult):
		return constant("object")
	case isKnown && !a.isURL:
		return constant(name)
	default:
		return anyText.with(func(t *atom) { t.isSetting = a.isSetting })
	}
}

func (in *interpreter) equal(l, r value, strict bool, at ast.Node) value {
	return in.equalTested(l.asTested(), r.asTested(), strict, at)
}

func (in *interpreter) equalTested(l, r value, strict bool, at ast.Node) value {
	return in.pairs(l, r, func(a, b *atom) value {
		if b.isTainted() || b.isRequested || !a.isTainted() && !a.isRequested && (b.kind == opaqueKind || b.kind == numberKind && b.parts != nil) {
			a, b = b, a
		}
		switch {
		case a.isTainted():
			return equalArgument(a, b, at)
		case a.isRequested && b.kind == textKind:
			return in.equalRequested(a, b, at)
		case a.precision == characterCode && b.precision == exact:
			return equalArgument(text(a.parts...)[0], constant(string(rune(b.number)))[0], at)
		case a.kind == numberKind && a.parts != nil:
			return equalLength(a, b)
		case a.kind == opaqueKind:
			return in.equalOpaque(a, b, strict, at)
		case isTopFolder(a, b) || isTopFolder(b, a):
			return setting(falsy)
		case a.kind == b.kind && (a.isSetting || b.isSetting):
			return setting(equalKnown(a.asDefault(), b.asDefault(), strict)[0].truth)
		default:
			return equalKnown(a, b, strict)
		}
	})
}

// asDefault returns what a setting is while nothing is configured.
func (a *atom) asDefault() *atom {
	switch {
	case a.isSetting && a.kind == booleanKind:
		return simple(booleanKind, a.byDefault)[0]
	case a.isSetting && a.kind == textKind && a.byDefault == falsy:
		return emptyText[0]
	default:
		return a
	}
}

// isTopFolder recognises root === "/". It takes a setting to make that so, and every path is then allowed.
func isTopFolder(root, other *atom) bool {
	_, isKnown := root.constant()
	return root.kind == textKind && !isKnown && (value{other}).spelling() == "/"
}

// equalRequested compares the name that a handler of every tool is asked for. When that name is not
// known, the handler is being searched for the names that it has a case for.
func (in *interpreter) equalRequested(requested, other *atom, at ast.Node) value {
	if name, isKnown := requested.constant(); isKnown {
		if (value{other}).spelling() == name {
			in.noteComparison(behavior.RequestedName, other, true, at)
		}
		return equalKnown(requested, other, true)
	}
	in.noteComparison(behavior.RequestedName, other, true, at)
	return no
}

func (in *interpreter) noteComparison(subject behavior.Path, constant *atom, strict bool, at ast.Node) {
	comparison := &behavior.Comparison{Subject: subject, Constant: in.export(value{constant})[0], Strict: strict, Site: in.site(at)}
	in.frame.body.Comparisons = append(in.frame.body.Comparisons, comparison)
}

func (in *interpreter) equalOpaque(a, b *atom, strict bool, at ast.Node) value {
	name, isConstant := b.constant()
	if !isUntraced(a.api.path) && (isConstant || b.isNullish() || b.kind == booleanKind) {
		in.noteComparison(a.api.path, b, strict, at)
	}
	switch {
	case a.api.path == behavior.HookTool && isConstant:
		return either(&facts{tools: []string{name}}, nil)
	case a.truth != maybe && b.truth != maybe && a.truth != b.truth:
		return no
	case a.api.path == "process.platform":
		return setting(truthOf(name == "linux")) // paths and shells are judged as on POSIX
	case a.isSetting && a.byDefault == falsy:
		return setting(truthOf(b.isNullish()))
	case a.isSetting || b.isSetting:
		return setting(maybe)
	default:
		return anyBoolean
	}
}

func equalKnown(a, b *atom, strict bool) value {
	x, isKey := a.key()
	y, isOtherKey := b.key()
	switch {
	case a.isNullish() || b.isNullish():
		return boolean(a.kind == b.kind || !strict && a.isNullish() && b.isNullish())
	case a.kind != b.kind && strict:
		return no
	case isKey && isOtherKey:
		return boolean(x == y)
	case a.kind == booleanKind && b.kind == booleanKind && a.truth != maybe && b.truth != maybe:
		return boolean(a.truth == b.truth)
	case a.precision == atLeast && isOtherKey && b.number < a.number, b.precision == atLeast && isKey && a.number < b.number:
		return no
	default:
		return anyBoolean
	}
}

// less is a < b, or its negation.
func less(a, b *atom, negated bool, at ast.Node) value {
	if passes, ok := characterBound(a, b, func(character, bound string) bool { return character < bound != negated }); ok {
		return guard(text(a.parts...)[0], at, passes)
	}
	if passes, ok := characterBound(b, a, func(character, bound string) bool { return bound < character != negated }); ok {
		return guard(text(b.parts...)[0], at, passes)
	}
	switch {
	case a.precision == notANumber || b.precision == notANumber:
		return no
	case a.isTainted() && b.kind == numberKind, b.isTainted() && a.kind == numberKind:
		return either(harmless(a).and(harmless(b)), nil) // no comparison holds for text that is no number
	case a.isSetting && b.precision == exact, b.isSetting && a.precision == exact:
		return setting(maybe)
	case a.isSetting || b.isSetting:
		return anyBoolean
	case a.precision == exact && b.precision == exact:
		return boolean(a.number < b.number != negated)
	case a.precision == atLeast && b.precision == exact && b.number <= a.number:
		return boolean(negated)
	case a.precision == exact && b.precision == atLeast && a.number < b.number:
		return boolean(!negated)
	case a.isExactly(0) && b.parts != nil && negated: // name.length <= 0
		return either(harmless(b), nil)
	case a.isExactly(0) && b.parts != nil: // name.length > 0
		return either(nil, harmless(b))
	default:
		return anyBoolean
	}
}

// characterBound returns the rule for a test such as c >= "a", or code >= 97.
func characterBound(a, b *atom, passes func(character, bound string) bool) (rule, bool) {
	bound, isKnown := b.constant()
	if a.precision == characterCode {
		bound, isKnown = string(rune(b.number)), b.precision == exact
	}
	if !isKnown || !a.hasTrait(character) {
		return nil, false
	}
	return func(*taint, []part) (ruling, ruling) {
		return sorted(func(character string) bool { return passes(character, bound) })
	}, true
}

// hasKey is the in operator, and its kin.
func (in *interpreter) hasKey(object, key value, at ast.Node) value {
	return in.pairs(object, key.asTested(), func(o, k *atom) value {
		name, isKnown := k.key()
		switch {
		case k.isTainted():
			return listed(k, at)
		case k.isAPI(behavior.HookTool), k.isRequested && (o.kind == recordKind || o.kind == liveKind):
			return in.contains(in.keysOf(value{o}), value{k}, at)
		case o.kind == opaqueKind && isKnown:
			in.noteProbed(in.opaqueMember(o, name, nil))
			return anyBoolean
		case o.mayHaveMembers() && isKnown: // if ("file" in args) check(args.file)
			return either(nil, in.argumentMember(o.taint(), name).harmless())
		case o.kind != recordKind || !isKnown:
			return anyBoolean
		}
		r := in.content(o)
		switch f := r.field(name); {
		case f != nil && !f.value.has(undefinedKind):
			return yes
		case f != nil, r.isList, r.prototype != nil, r.class != "", len(r.rest)+len(r.spread) > 0:
			return anyBoolean
		default:
			return no
		}
	})
}

// listed is the search for an argument among keys or elements that the caller does not choose.
func listed(sought *atom, at ast.Node) value {
	return either(sought.assured(checked), sought.assured(func(held hazard.Set) assurance { return assurance{failed: held, failedAt: at} }))
}

// contains is a search of a list for a value.
func (in *interpreter) contains(list, sought value, at ast.Node) value {
	items, rest := in.sequence(list)
	in.steps += len(items) / 8
	isPlain := func(a *atom) bool { return a.isArgument() && !a.hasTrait(hostname|segment|character|short|head) }
	if slices.ContainsFunc(items, value.isTainted) || rest.isTainted() {
		return in.compareWithEach(items, rest, sought.asTested(), at)
	}
	isItem := isAmong(slices.Concat(slices.Concat(items...), rest))
	plain, others := without(sought, func(a *atom) bool { return !isPlain(a) }), without(sought, isPlain)
	result := plain.each(func(a *atom) value { return listed(a, at).ofFirstWord(a, at, isItem) })
	if len(others) == 0 {
		return result
	}
	return join(result, in.compareWithEach(items, rest, others.asTested(), at))
}

func (in *interpreter) compareWithEach(items []value, rest, sought value, at ast.Node) (found value) {
	absent := no
	for _, item := range append(slices.Clip(items), rest) {
		if len(item) == 0 {
			continue
		}
		same, different := in.split(in.equalTested(item.asTested(), sought, true, at), at)
		found = join(found, same.becomes(yes))
		if len(different) == 0 && !identical(item, rest) {
			return found
		}
		absent = absent.assuming(different.common().withSettings(nil))
	}
	for _, a := range sought {
		absent = absent.assuming(listed(a, at)[1].given)
	}
	return join(found, absent)
}

// asTested prepares a value for a test. A test of one alternative speaks for the value, which is then
// none of the others. So each is given that the others are harmless:
//
//	const wanted = alias ?? name;
//	if (wanted.includes("..")) throw error;
func (v value) asTested() value {
	if len(v) < 2 || !slices.ContainsFunc(v, func(a *atom) bool { return a.isHarmful() && !a.isWorded }) {
		return v
	}
	all := v.harmless().orNone().guards
	tested := make(value, len(v))
	for i, a := range v {
		others := &facts{guards: make([]fact, 0, len(all))}
		for _, rival := range all {
			cleared := rival.cleared & hazard.Any
			for j, p := range a.parts {
				switch {
				case !p.isTaint() || p.taint.subject != rival.subject:
				case j > 0: // where it does not begin the text, it starts no option
					cleared &^= p.taint.hazards &^ hazard.Dash
				default:
					cleared &^= p.taint.hazards
				}
			}
			known := fact{subject: rival.subject, assurance: proved(cleared)}
			if !(value{a}).holds(rival.name) && (rival.form == asSent || rival.form == hostOf) {
				known.subject = rival.whole()
			}
			if cleared != 0 && indexOfKey(others.guards, &known) < 0 {
				others.guards = append(others.guards, known)
			}
		}
		tested[i] = a.with(func(a *atom) { a.given = a.given.and(noFacts.unlessChanged(*others)) })
	}
	return tested
}

// testMethods are those whose receiver or first argument is being judged.
var testMethods = []string{"includes", "startsWith", "endsWith", "indexOf", "search", "match", "test", "exec", "has", "isAbsolute"}
