package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// maxSettings bounds the tests of settings that are remembered at one time.
const maxSettings = 12

// split sorts the alternatives of a value by how a test of it goes.
func (in *interpreter) split(v value, at ast.Node) (whenTrue, whenFalse value) {
	for _, a := range v.or(unknown) {
		switch a.truth {
		case truthy:
			whenTrue = append(whenTrue, a)
		case falsy:
			whenFalse = append(whenFalse, a)
		default:
			whenTrue = append(whenTrue, a.with(func(t *atom) { t.truth, t.given = truthy, a.given.and(in.side(a, at, truthy)) }))
			empty := &atom{api: unknown[0].api, truth: falsy, at: a.at, given: a.given.and(in.side(a, at, falsy)).and(emptied(a))}
			if a.kind == booleanKind {
				empty.kind, empty.api = booleanKind, nil
			}
			whenFalse = append(whenFalse, empty)
		}
	}
	if len(whenTrue) > 0 && len(whenFalse) > 0 && !isUnderstood(v, whenTrue, whenFalse) {
		in.mayStop()
	}
	return whenTrue, whenFalse
}

func (in *interpreter) side(a *atom, at ast.Node, side truth) checks {
	if !a.setting {
		return nil
	}
	var settings int
	for _, entry := range in.state.checks {
		if entry.name == settingName {
			settings++
		}
	}
	if settings > maxSettings {
		return nil
	}
	return checks{{subject: subject{settingName, at}, cleared: hazard.Set(side)}}
}

// emptied is what is known of the arguments in a text when it is missing, empty or no text at all.
func emptied(a *atom) (known checks) {
	for _, p := range a.parts {
		if p.isTaint() && p.hazards.Has(hazard.Any) {
			known = known.and(checks{{subject: p.subject, cleared: p.hazards & hazard.Any}})
		}
	}
	return known
}

// vacuous is what is known of the arguments in some elements when there are none.
func (v value) vacuous() (known checks) {
	for _, a := range v {
		known = known.and(emptied(a))
	}
	return known
}

// when returns the current state, given that a value is one of some alternatives.
func (in *interpreter) when(alternatives value) state {
	if len(alternatives) == 0 || !in.state.reached {
		return state{}
	}
	narrowed := in.state
	narrowed.checks = narrowed.checks.and(alternatives.common())
	return narrowed
}

func (in *interpreter) branches(v value, at ast.Node) (whenTrue, whenFalse state) {
	return in.sides(in.split(v, at))
}

// sides returns the states in which a test has gone either way.
func (in *interpreter) sides(t, f value) (whenTrue, whenFalse state) {
	whenTrue, whenFalse = in.when(t), in.when(f)
	if len(t) == 0 || len(f) == 0 {
		in.frame.decided++
		return whenTrue, whenFalse
	}
	whenTrue.checks = whenTrue.checks.and(otherSetting(whenFalse.checks, whenTrue.checks))
	whenFalse.checks = whenFalse.checks.and(otherSetting(whenTrue.checks, whenFalse.checks))
	return whenTrue, whenFalse
}

// otherSetting covers a test such as a && b, where several settings lead to one side, and no single one
// leads to the other. That other side is then a choice of the user's as well.
func otherSetting(side, other checks) checks {
	own := side.since(other)
	if len(own) < 2 || len(own.without(check.isSetting)) > 0 || other.find(own[0].subject) >= 0 {
		return nil
	}
	return checks{{subject: own[0].subject, cleared: hazard.Set(truthy|falsy) &^ own[0].cleared}}
}

func (in *interpreter) test(condition ast.Expression) (whenTrue, whenFalse state) {
	return in.branches(in.condition(condition), condition)
}

// condition evaluates an expression for its truth. The call of an async function is true, whatever
// guard it makes.
func (in *interpreter) condition(expression ast.Expression) value {
	v := in.probe(expression)
	if in.promised != expression {
		return v
	}
	_, denied := in.split(v, expression)
	if ignored := denied.common().blamed(flaw{behavior.Unawaited, expression}); ignored != nil {
		return yes.assuming(ignored.and(denied.failures()))
	}
	return v
}

func (in *interpreter) choose(condition ast.Expression, isDiscarded bool, consequent, alternate func() value) value {
	var after exit
	whenTrue, whenFalse := in.split(in.condition(condition), condition)
	var otherwise state
	in.state, otherwise = in.sides(whenTrue, whenFalse)
	before := in.activity()
	result := consequent()
	after.add(in.state, result)
	in.state = otherwise
	result = alternate()
	after.add(in.state, result)
	in.state = after.state
	in.afterArms(guardsBehind(whenTrue, whenFalse), isDiscarded && in.activity() == before)
	return after.value
}

func (in *interpreter) not(v value, at ast.Node) value {
	if a := v.only(); a != nil && a.truth == maybe && a.setting {
		return value{{kind: booleanKind, setting: true, given: a.given}}
	}
	t, f := in.split(v, at)
	return join(f.each(func(*atom) value { return yes }), t.each(func(*atom) value { return no }))
}

func (in *interpreter) shortCircuit(operator token.Token, left, right ast.Expression, isDiscarded bool) value {
	if operator != token.LOGICAL_AND {
		defer in.groupReads(len(in.frame.body.Reads), left)
	}
	var kept, passed value
	switch operator {
	case token.LOGICAL_AND:
		passed, kept = in.split(in.condition(left), left)
	case token.LOGICAL_OR:
		kept, passed = in.split(in.condition(left), left)
	default:
		kept, passed = splitNullish(in.probe(left))
	}
	var after exit
	after.add(in.when(kept), nil)
	in.state = in.when(passed)
	var result value
	before := in.activity()
	if in.probed != nil && operator == token.LOGICAL_AND {
		result = in.probe(right)
	} else {
		result = in.evaluate(right)
	}
	after.add(in.state, result)
	if in.state = after.state; isDiscarded {
		in.afterArms(guardsBehind(kept, passed), in.activity() == before)
	}
	return join(kept, after.value)
}

// splitNullish sorts alternatives as ?? and default values do. An argument may be missing.
func splitNullish(v value) (present, missing value) {
	for _, a := range v.or(unknown) {
		if !a.isNullish() {
			present = append(present, a)
		}
		if a.isNullish() || a.truth != truthy && (a.kind == opaqueKind || a.isArgument()) {
			missing = append(missing, &atom{kind: undefinedKind, truth: falsy, given: a.given.and(emptied(a))})
		}
	}
	return present, missing
}

var typeNames = map[kind]string{
	undefinedKind: "undefined", nullKind: "object", booleanKind: "boolean", numberKind: "number", textKind: "string",
	patternKind: "object", recordKind: "object", functionKind: "function",
}

func typeOf(a *atom) value {
	if a.isArgument() {
		return join(constant("string"), anyText.assuming(emptied(a)))
	}
	if name, ok := typeNames[a.kind]; ok && !a.isURL {
		return constant(name)
	}
	return value{anyText[0].with(func(t *atom) { t.setting = a.setting })}
}

func either(whenTrue, whenFalse checks) value {
	return value{{kind: booleanKind, truth: truthy, given: whenTrue}, {kind: booleanKind, truth: falsy, given: whenFalse}}
}

func (in *interpreter) equal(l, r value, strict bool, at ast.Node) value {
	return pairs(l.asTested(), r.asTested(), func(a, b *atom) value {
		if b.isTainted() || b.kind == opaqueKind && !a.isTainted() || b.kind == numberKind && b.parts != nil {
			a, b = b, a
		}
		switch {
		case a.isTainted():
			return equalArgument(a, b, at)
		case a.kind == numberKind && a.parts != nil:
			return equalLength(a, b)
		case a.kind == opaqueKind:
			return in.equalOpaque(a, b, strict, at)
		}
		if isTopFolder(a, b) || isTopFolder(b, a) {
			return either(checks{{subject: subject{cut: everyArgument}, cleared: hazard.Path}}, nil)
		}
		result := equalKnown(a, b, strict)
		if a.kind == b.kind && (a.setting || b.setting) && !in.isSelector(a) && !in.isSelector(b) {
			return value{{kind: booleanKind, setting: true}}
		}
		return result
	})
}

// isTopFolder recognises the test of whether a root is "/", below which every path is meant to be allowed.
func isTopFolder(root, other *atom) bool {
	_, isKnown := root.constant()
	separator, _ := other.constant()
	return separator == "/" && root.kind == textKind && (!isKnown || root.setting)
}

func (in *interpreter) equalOpaque(a, b *atom, strict bool, at ast.Node) value {
	name, isConstant := b.constant()
	if !isUntraced(a.api.path) && (isConstant || b.isNullish() || b.kind == booleanKind) {
		comparison := &behavior.Comparison{Subject: a.api.path, Constant: in.export(value{b})[0], Strict: strict, Site: in.site(at)}
		in.frame.body.Comparisons = append(in.frame.body.Comparisons, comparison)
	}
	switch {
	case a.api.path == behavior.HookTool && isConstant:
		return either(checks{{subject: subject{name: hookToolName}, tools: []string{name}}}, nil)
	case a.truth != maybe && b.truth != maybe && a.truth != b.truth:
		return no
	default:
		return value{{kind: booleanKind, setting: a.setting || b.setting}}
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
func less(a, b *atom, negated bool) value {
	if bound, ok := b.constant(); ok && a.isCharacter() {
		return guard(a, nil, func(taint, []part) (ruling, ruling) {
			return sorted(func(character string) bool { return character < bound != negated })
		})
	}
	if bound, ok := a.constant(); ok && b.isCharacter() {
		return guard(b, nil, func(taint, []part) (ruling, ruling) {
			return sorted(func(character string) bool { return bound < character != negated })
		})
	}
	switch {
	case a.precision == notANumber || b.precision == notANumber:
		return no
	case a.isTainted() && b.kind == numberKind, b.isTainted() && a.kind == numberKind:
		return either(emptied(a).and(emptied(b)), nil) // no comparison holds for text that is no number
	case a.setting || b.setting:
		return anyBoolean
	case a.precision == exact && b.precision == exact:
		return boolean(a.number < b.number != negated)
	case a.precision == atLeast && b.precision == exact && b.number <= a.number:
		return boolean(negated)
	case a.precision == exact && b.precision == atLeast && a.number < b.number:
		return boolean(!negated)
	case a.precision == exact && a.number == 0 && b.parts != nil: // the length of an argument
		if negated {
			return either(emptied(b), nil)
		}
		return either(nil, emptied(b))
	default:
		return anyBoolean
	}
}

// hasKey is the in operator, and its kin.
func (in *interpreter) hasKey(object, key value, at ast.Node) value {
	return pairs(object, key.asTested(), func(o, k *atom) value {
		name, isKnown := k.key()
		switch {
		case k.isTainted():
			return either(emptied(k), nil)
		case k.kind == opaqueKind && k.api.path == behavior.HookTool:
			return in.contains(in.keysOf(value{o}), value{k}, at)
		case o.kind == opaqueKind && isKnown:
			in.noteExistence(in.opaqueMember(o, name, nil))
			return anyBoolean
		case o.kind != recordKind || !isKnown:
			return anyBoolean
		}
		r := in.content(o)
		if f := r.field(name); f != nil {
			return f.value.each(func(a *atom) value {
				if a.kind == undefinedKind {
					return anyBoolean
				}
				return yes
			})
		}
		if r.isList || r.prototype != nil || r.class != "" || len(r.rest)+len(r.spread) > 0 {
			return anyBoolean
		}
		return no
	})
}

// contains is a search of a list for a value.
func (in *interpreter) contains(list, sought value, at ast.Node) value {
	items, rest := in.sequence(list)
	in.steps += len(items)
	var found value
	missing := no
	for _, item := range append(slices.Clip(items), rest) {
		if len(item) == 0 {
			continue
		}
		t, f := in.split(in.equal(item, sought, true, at), at)
		found = join(found, t.each(func(*atom) value { return yes }))
		if len(f) == 0 && !identical(item, rest) {
			return found
		}
		missing = missing.assuming(f.common().beyond(nil))
	}
	return join(found, missing)
}

// asTested prepares a value for a test. A test of one alternative speaks for the value, since it is
// then none of the others, so each is given that the others are harmless.
func (v value) asTested() value {
	if len(v) < 2 || !v.isTainted() {
		return v
	}
	all := v.vacuous()
	tested := make(value, len(v))
	for i, a := range v {
		var others checks
		for _, rival := range all {
			for _, p := range a.parts {
				if p.isTaint() && p.subject == rival.subject {
					rival.cleared &^= p.hazards
				}
			}
			if !(value{a}).holds(rival.name) {
				others = others.and(checks{{subject: subject{name: rival.name}, cleared: rival.cleared}})
			}
			others = others.and(checks{rival})
		}
		tested[i] = value{a}.assuming(others.without(func(entry check) bool { return entry.cleared == 0 }))[0]
	}
	return tested
}

// testMethods are those whose receiver or first argument is being judged.
var testMethods = []string{"includes", "startsWith", "endsWith", "indexOf", "search", "match", "test", "exec", "has", "isAbsolute"}
