package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// split sorts the alternatives of a value by how a test of it goes.
func (in *interpreter) split(v value, at ast.Node) (whenTrue, whenFalse value) {
	for _, a := range v.or(unknown) {
		switch a.truth {
		case truthy:
			whenTrue = append(whenTrue, a)
		case falsy:
			whenFalse = append(whenFalse, a)
		default:
			whenTrue, whenFalse = append(whenTrue, a.narrowed(truthy, at)), append(whenFalse, a.narrowed(falsy, at))
			if !a.isSetting && !a.isTainted() && in.state.facts.hasFailure() {
				in.escape() // if (word.startsWith("-")) { if (FORBIDDEN.has(nameOf(word))) throw error; }
			}
		}
	}
	return whenTrue, whenFalse.assuming(v.ifMissing())
}

// ifMissing is what is known when a value is empty: it is none of the arguments that it may be. One that
// a guard has chosen does not count, since the value may be empty because that guard has failed:
//
//	const file = args.file ?? args.path;
//	if (file && file.includes("..")) throw error;
func (v value) ifMissing() *facts {
	if len(v) < 2 {
		return nil
	}
	return without(v, func(a *atom) bool {
		return !a.isArgument() || a.taint().cut != nil || a.given.on(a.taint().subject).blame.at != nil
	}).harmless()
}

// narrowed returns an atom whose truth was not known, on one side of a test.
func (a *atom) narrowed(side truth, at ast.Node) *atom {
	given := a.given.and(a.ifTested)
	switch {
	case a.isSetting:
		given = given.and(&facts{settings: []settingTest{{at, side == truthy, a.byDefault == side}}})
	case a.isArgument():
		given = given.and(a.taint().supposed("", side == truthy))
	case !a.isTainted():
		// It depends on a guard in a way that was not worked out: risk * weight > limit.
		given = given.and(a.given.undecidedFailures())
	}
	if side == truthy {
		return a.with(func(a *atom) { a.truth, a.given, a.ifTested = truthy, given, nil })
	}
	empty := &atom{identity: identity{truth: falsy}, api: unknown[0].api, at: a.at, given: given.and(lacked(a))}
	if a.kind == booleanKind {
		empty.kind, empty.api = booleanKind, nil
	}
	return empty
}

// supposed returns the condition that a test of an argument has gone one way.
func (t *taint) supposed(equals string, holds bool) *facts {
	if t.name == "" || t.subject != (subject{name: t.name}) {
		return nil
	}
	return supposing(condition{argument: t.name, equals: equals, holds: holds})
}

func (in *interpreter) branches(v value, at ast.Node) (whenTrue, whenFalse state) {
	return in.sides(in.split(v, at))
}

// sides returns the states in which a test has gone either way.
func (in *interpreter) sides(t, f value) (whenTrue, whenFalse state) {
	if len(t) == 0 || len(f) == 0 {
		in.decisions++
	}
	ifTrue, ifFalse := t.common(), f.common()
	if len(t) > 0 {
		whenTrue = in.state
		whenTrue.facts = whenTrue.facts.and(ifTrue.opposedTo(ifFalse))
	}
	if len(f) > 0 {
		whenFalse = in.state
		whenFalse.facts = whenFalse.facts.and(ifFalse.opposedTo(ifTrue))
	}
	return whenTrue, whenFalse
}

// opposedTo returns what one side of a test establishes, given what the other does. A guard has failed
// here only if it has passed there. And in "if (a && b)", where both are settings, no single one leads
// to the false side: yet that is the default if the true side is not.
func (f *facts) opposedTo(other *facts) *facts {
	f = f.revised(func(entry fact) assurance {
		if entry.failed == 0 {
			return entry.assurance
		}
		return entry.withFailed(entry.failed & other.on(entry.subject).doubted)
	})
	// With a test of an argument among them, the false side is not the user's choice: if (file === "." && !root).
	if len(f.orNone().settings) > 0 || slices.ContainsFunc(other.orNone().guards, func(entry fact) bool { return entry.blame.at != nil }) {
		return f
	}
	for _, test := range other.orNone().settings {
		if !test.isDefault {
			return f.withSettings([]settingTest{{test.at, !test.holds, len(other.guards) == 0}})
		}
	}
	return f
}

// test evaluates an expression for its truth.
func (in *interpreter) test(expression ast.Expression) (whenTrue, whenFalse value) {
	tester := in.tester
	in.tester = in.frame
	v := in.probe(expression)
	in.tester = tester
	whenTrue, whenFalse = in.split(v, expression)
	if (in.promised == expression || v.areAllPromises()) && !v.isTainted() {
		if blamed := unawaited(v, expression); len(blamed) > 0 && v.has(booleanKind) {
			return yes.assuming(&facts{guards: blamed}), nil // a promise is true, whatever its guard says
		}
	}
	if len(whenTrue) == 0 || len(whenFalse) == 0 || v.isTainted() {
		return whenTrue, whenFalse
	}
	if held := in.locationOf(expression); held.slot != 0 {
		return whenTrue.assuming(supposing(condition{held: held, holds: true})), whenFalse.assuming(supposing(condition{held: held}))
	}
	return whenTrue, whenFalse
}

// unawaited refutes the guards, sound or not, that the answers of a promise rest on.
func unawaited(answers value, at ast.Node) []fact {
	var blamed *facts
	for _, answer := range answers {
		blamed = blamed.and(answer.given.revised(func(guard fact) assurance {
			if guard.blame.at == nil && guard.failedAt == nil {
				return assurance{}
			}
			return refuted(flaw{behavior.Unawaited, at, (guard.tested | guard.failed) & hazard.Any})
		}))
	}
	return blamed.orNone().guards
}

// choose runs the arms of an if or a ?:, and merges them.
func (in *interpreter) choose(condition ast.Expression, isDiscarded bool, consequent, alternate func() value) value {
	whenTrue, whenFalse := in.test(condition)
	before, actions := in.state.facts, in.actions

	var after exit
	var otherwise state
	in.state, otherwise = in.sides(whenTrue, whenFalse)
	result := consequent()
	in.gather(&after, in.state, result)
	in.state = otherwise
	result = alternate()
	in.gather(&after, in.state, result)
	in.state = after.state
	if isDiscarded && in.actions == actions {
		in.ignore(before, whenTrue, whenFalse)
	}
	return after.value
}

// ignore is for a test on which nothing but logging depends. It is a guard, since it chooses nothing, and
// is refuted:
//
//	if (name.includes("..")) console.warn("odd name");
func (in *interpreter) ignore(before *facts, whenTrue, whenFalse value) {
	// A path may carry the outcome of an earlier test. To ask whether there is one is not to test that.
	isPresence := slices.ContainsFunc(whenTrue, func(a *atom) bool { return a.isHarmful() && !a.isWorded })
	if len(whenTrue) > 0 && len(whenFalse) > 0 && !isPresence && !in.isIncomplete {
		blamed := slices.Concat(whenTrue, whenFalse).common().blamed(behavior.Ignored)
		in.state.facts = before.and(blamed.revised(func(entry fact) assurance {
			if entry.tested.Concerns() == 0 {
				return assurance{}
			}
			return entry.assurance
		}))
	}
}

// discard evaluates an expression whose value nothing reads, as in "isSafe(name);".
func (in *interpreter) discard(expression ast.Expression) {
	outer, actions := in.discarded, in.actions
	in.discarded = expression
	result := in.evaluate(expression)
	in.discarded = outer
	if _, isCall := expression.(*ast.CallExpression); isCall && in.actions == actions && result.has(booleanKind) {
		whenTrue, whenFalse := in.split(result, expression)
		in.ignore(in.state.facts, whenTrue, whenFalse)
	}
}

func not(whenTrue, whenFalse value) value { return join(whenFalse.becomes(yes), whenTrue.becomes(no)) }

func (in *interpreter) not(v value, at ast.Node) value {
	if a := v.only(); a != nil && a.truth == maybe && a.isSetting {
		return setting(a.byDefault.negated()).assuming(a.given)
	}
	return not(in.split(v, at))
}

// shortCircuit is &&, || and ??.
func (in *interpreter) shortCircuit(operator token.Token, left, right ast.Expression, isDiscarded bool) value {
	if operator != token.LOGICAL_AND {
		defer in.groupReads(len(in.frame.body.Reads), left)
	}
	var kept, passed value
	switch operator {
	case token.LOGICAL_AND:
		passed, kept = in.test(left)
	case token.LOGICAL_OR:
		kept, passed = in.test(left)
	default:
		kept, passed = splitNullish(in.probe(left), left)
	}
	before, actions := in.state.facts, in.actions

	var after exit
	after.state, in.state = in.sides(kept, passed)
	evaluate := in.evaluate
	if in.probed != nil && operator == token.LOGICAL_AND {
		evaluate = in.probe
	}
	result := evaluate(right)
	in.gather(&after, in.state, result)
	in.state = after.state
	if isDiscarded && in.actions == actions {
		in.ignore(before, kept, passed)
	}
	return join(kept, after.value)
}

// splitNullish sorts alternatives as ?? and default values do. An argument may be missing.
func splitNullish(v value, at ast.Node) (present, absent value) {
	for _, a := range v.or(unknown) {
		switch {
		case a.isNullish():
			absent = append(absent, a)
		case a.truth == maybe && a.kind == opaqueKind && a.byDefault == falsy: // process.env.STRICT ?? "on"
			present = append(present, value{a}.assuming(&facts{settings: []settingTest{{at: at, holds: true}}})...)
			absent = append(absent, undefined.assuming(a.given.and(&facts{settings: []settingTest{{at: at, isDefault: true}}}))...)
		case a.truth != truthy && (a.kind == opaqueKind || a.isArgument()):
			present, absent = append(present, a), append(absent, undefined.assuming(a.given.and(lacked(a)))...)
		default:
			present = append(present, a)
		}
	}
	return present, absent
}
