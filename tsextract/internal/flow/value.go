package flow

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// A value is the alternatives that an expression may have. The empty one is the bottom of the lattice:
// evaluation cannot get there. Values and all that they point to are immutable.
type value []*atom

type kind uint8

const (
	opaqueKind kind = iota // something outside the package's own code, or not known at all
	undefinedKind
	nullKind
	booleanKind
	numberKind
	textKind
	patternKind
	recordKind // an object, array or collection that the analysed code made
	functionKind
	liveKind // an object that loading left on the heap
)

type truth uint8

const (
	maybe truth = iota
	truthy
	falsy
)

func truthOf(b bool) truth {
	if b {
		return truthy
	}
	return falsy
}

func (t truth) negated() truth { return [...]truth{maybe: maybe, truthy: falsy, falsy: truthy}[t] }

// precision is how much is known of a number.
type precision uint8

const (
	vague precision = iota
	exact
	atLeast
	notANumber
	characterCode // of any character of an argument
	lastSlash     // near the index of the last separator in an argument
)

// An atom is one alternative of a value.
type atom struct {
	identity
	guise
	// parts make up a text. On a number they are those of the text whose length or code it is.
	parts    []part
	api      *api
	record   *record
	function *function

	// given is what is known whenever the value is this alternative. It is how the result of a predicate,
	// a flag or an error message carries the outcome of a guard to a later test.
	given *facts
	// ifTested is what a test of it makes undecided, since it may be the answer of a guard that is not followed.
	ifTested *facts
	at       ast.Node

	// isComputed marks a text that the code has put together, and isWorded one that has white space too.
	isComputed, isWorded bool
	// quote is the one that a worded text leaves open, or 0.
	quote byte
	// isDoubtful and isCaught are behavior.Shape's.
	isDoubtful, isCaught bool
}

// An identity is the part of an atom that can be compared and hashed as it is.
type identity struct {
	kind      kind
	truth     truth
	precision precision
	// isSetting marks what may differ between machines or moments, so that a test of it can go either
	// way. Its text or number, and byDefault, are then what it is while nothing is configured.
	isSetting bool
	byDefault truth
	isURL     bool
	// isRequested marks the name that a handler of every tool is asked for.
	isRequested bool
	isLacking   bool
	number      float64
	pattern     *hazard.Pattern
	live        *goja.Object
}

// An api is how an opaque value was reached.
type api struct {
	path     behavior.Path
	receiver string
	made     []value      // the arguments of the call that returned it
	bound    []value      // the arguments that bind has fixed
	schema   *schema.Node // the Zod type that it is, if a handler has built one
	// mayReturn is what it is as a text, if a dependency may have made it of an argument: escape(name).
	mayReturn value
	// isOwn says that it is probably an object of the package's own, stored after loading.
	isOwn bool
	// isHidden says that the package's own code has made it, where that could not be followed.
	isHidden bool
}

var (
	undefined  = simple(undefinedKind, falsy)
	null       = simple(nullKind, falsy)
	yes        = simple(booleanKind, truthy)
	no         = simple(booleanKind, falsy)
	anyBoolean = simple(booleanKind, maybe)
	anyNumber  = simple(numberKind, maybe)
	positive   = value{{identity: identity{kind: numberKind, precision: atLeast, truth: truthy, number: 1}}}
	anyText    = text(part{from: behavior.Unknown})
	emptyText  = constant("")
	unknown    = opaque(behavior.Unknown)
	// lacking is a key that an object on the heap lacks. Tests of its other keys go both ways, so the code may
	// not really read it: if (rule.kind === "all") check(rule.keys);
	lacking = undefined.with(func(a *atom) { a.isLacking = true })
	// stale is what a variable or a property may have become since loading, and what widening leaves of data.
	stale  = value{{identity: identity{isSetting: true}, api: &api{path: behavior.Unknown, isOwn: true}}}
	hidden = value{{identity: identity{isSetting: true}, api: &api{path: behavior.Unknown, isOwn: true, isHidden: true}}}
)

func simple(k kind, t truth) value { return value{{identity: identity{kind: k, truth: t}}} }

func opaque(path behavior.Path) value { return value{{api: &api{path: path}}} }

// object returns an opaque value that is known to exist.
func object(reached *api) value { return value{{identity: identity{truth: truthy}, api: reached}} }

func boolean(b bool) value {
	if b {
		return yes
	}
	return no
}

// either is the result of a test, with what each outcome establishes.
func either(whenTrue, whenFalse *facts) value {
	return slices.Concat(yes.assuming(whenTrue), no.assuming(whenFalse))
}

// setting is the result of a test that the user's settings decide.
func setting(byDefault truth) value {
	return value{{identity: identity{kind: booleanKind, isSetting: true, byDefault: byDefault}}}
}

func number(n float64) value {
	return value{{identity: identity{kind: numberKind, precision: exact, number: n, truth: truthOf(n != 0)}}}
}

// with returns a copy of the atom that has been changed.
func (a *atom) with(change func(*atom)) *atom {
	changed := *a
	change(&changed)
	return &changed
}

// with returns a copy of the value in which each alternative has been changed.
func (v value) with(change func(*atom)) value {
	changed := make(value, len(v))
	for i, a := range v {
		changed[i] = a.with(change)
	}
	return changed
}

// isCount reports whether an atom is a number that is known not to be negative.
func (a *atom) isCount() bool {
	return (a.precision == exact || a.precision == atLeast) && a.number >= 0 && !a.isSetting
}

func (a *atom) isExactly(n float64) bool { return a != nil && a.precision == exact && a.number == n }

func (a *atom) isNullish() bool { return a.kind == undefinedKind || a.kind == nullKind }

func (a *atom) isAPI(path behavior.Path) bool { return a.kind == opaqueKind && a.api.path == path }

// each joins what a function makes of every alternative, and passes on what was given with it.
func (v value) each(compute func(*atom) value) (result value) {
	for _, a := range v {
		result = join(result, compute(a).assuming(a.given).revealing(a.ifTested))
	}
	return result
}

// becomes returns another value, given that this one is one of its alternatives.
func (v value) becomes(other value) value { return v.each(func(*atom) value { return other }) }

// assuming adds to what is given with every alternative.
func (v value) assuming(known *facts) value {
	if known == nil {
		return v
	}
	result := v
	for i, a := range v {
		if both := a.given.and(known.bearingOn(a)); both != a.given {
			result = writable(result, v, 0)
			result[i] = a.with(func(a *atom) { a.given = both })
		}
	}
	return result
}

// revealing adds to what a test of the value makes undecided.
func (v value) revealing(doubts *facts) value {
	if doubts == nil {
		return v
	}
	return v.with(func(a *atom) {
		if a.truth == maybe && !a.isTainted() {
			a.ifTested = a.ifTested.and(doubts)
		}
	})
}

// placed gives a place to the alternatives that have none.
func (v value) placed(at ast.Node) value {
	result := v
	for i, a := range v {
		if a.at == nil {
			result = writable(result, v, 0)
			result[i] = a.with(func(a *atom) { a.at = at })
		}
	}
	return result
}

// or returns a fallback in place of the empty value.
func (v value) or(fallback value) value {
	if len(v) == 0 {
		return fallback
	}
	return v
}

// only returns the single alternative of a value, or nil.
func (v value) only() *atom {
	if len(v) != 1 {
		return nil
	}
	return v[0]
}

func (v value) has(k kind) bool {
	return slices.ContainsFunc(v, func(a *atom) bool { return a.kind == k })
}

func (v value) mayBeText() bool { return v.has(textKind) || v.has(opaqueKind) }

func (v value) withoutNullish() value { return without(v, (*atom).isNullish) }

// sameAs reports whether two atoms differ only in what is given with them, and in where they are from.
func (a *atom) sameAs(b *atom) bool {
	return a == b || len(a.parts) == len(b.parts) && a.identity == b.identity && (a.function == b.function || a.function.sameAs(b.function)) && (a.record == b.record || a.record.id == b.record.id) &&
		(a.api == b.api || a.api.sameAs(b.api)) && slices.EqualFunc(a.parts, b.parts, part.equals)
}

func (a *api) sameAs(b *api) bool {
	return a.path == b.path && a.receiver == b.receiver && a.isOwn == b.isOwn && a.schema == b.schema && identical(a.bound, b.bound) &&
		identical(a.mayReturn, b.mayReturn) && (identical(a.made, b.made) || !isClient(a.path))
}

// argument returns the i-th of a call's arguments.
func argument(arguments []value, i int) value {
	if i < len(arguments) {
		return arguments[i]
	}
	return undefined
}

func from(arguments []value, i int) []value { return arguments[min(i, len(arguments)):] }
