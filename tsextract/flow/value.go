package flow

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// A value is the alternatives that an expression may have. It is empty where evaluation cannot get.
// Values and all that they point to are immutable.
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
	liveKind // an object that loading left in the sandbox
)

type truth uint8

const (
	maybe truth = iota
	truthy
	falsy
)

// precision is how much is known of a number.
type precision uint8

const (
	vague precision = iota
	exact
	atLeast
	notANumber
	lastSlash // near the index of the last separator in an argument
)

// An atom is one alternative of a value.
type atom struct {
	kind      kind
	truth     truth
	precision precision
	// setting marks what may differ between machines or moments: a test of it can go either way.
	setting bool
	isURL   bool // of text
	// isWorded marks a text that the code has put together, and that has white space in it.
	isWorded bool
	// doubtful is behavior.Shape.Doubtful.
	doubtful bool

	number float64
	// parts make up a text. On a number they are those of the text whose length it is.
	parts    []part
	api      *api
	pattern  *hazard.Pattern
	record   *record
	function *function
	live     *goja.Object

	// given is what is known about the arguments whenever the value is this alternative. It is how a
	// predicate's result, a flag or an error message carries the outcome of a guard to a later test.
	given checks
	at    ast.Node
}

// An api is how an opaque value was reached.
type api struct {
	path     behavior.Path
	receiver string
	made     []value
	bound    []value // the arguments that bind has fixed
	// own says that it is probably an object of the package's own, stored after loading.
	own bool
}

var (
	undefined  = value{{kind: undefinedKind, truth: falsy}}
	null       = value{{kind: nullKind, truth: falsy}}
	yes        = value{{kind: booleanKind, truth: truthy}}
	no         = value{{kind: booleanKind, truth: falsy}}
	anyBoolean = value{{kind: booleanKind}}
	anyNumber  = value{{kind: numberKind}}
	anyText    = value{{kind: textKind, parts: []part{{from: behavior.Unknown}}}}
	emptyText  = constant("")
	unknown    = opaque(behavior.Unknown)
	// stale is what a variable or field may have become since loading.
	stale = value{{api: &api{path: behavior.Unknown, own: true}, setting: true}}
	// hidden is stale, and was made by the package's own code: a private field, or an element of a stale list.
	hidden = value{{api: &api{path: behavior.Unknown, own: true}, setting: true}}
)

func opaque(path behavior.Path) value { return value{{api: &api{path: path}}} }

func boolean(b bool) value {
	if b {
		return yes
	}
	return no
}

func number(n float64) value {
	return value{{kind: numberKind, precision: exact, number: n, truth: boolean(n != 0)[0].truth}}
}

// with returns a copy of the atom that has been changed.
func (a *atom) with(change func(*atom)) *atom {
	changed := *a
	change(&changed)
	return &changed
}

// isCount reports whether an atom is a number that is known not to be negative.
func (a *atom) isCount() bool {
	return (a.precision == exact || a.precision == atLeast) && a.number >= 0 && !a.setting
}

func (a *atom) isNullish() bool { return a.kind == undefinedKind || a.kind == nullKind }

// each joins what a function makes of every alternative, and passes on what was given with it.
func (v value) each(compute func(*atom) value) value {
	if len(v) == 1 {
		return compute(v[0]).assuming(v[0].given)
	}
	var result value
	for _, a := range v {
		result = join(result, compute(a).assuming(a.given))
	}
	return result
}

// assuming adds to what is given with every alternative.
func (v value) assuming(known checks) value {
	if len(known) == 0 {
		return v
	}
	result := v
	for i, a := range v {
		if both := a.given.and(known); !identical(both, a.given) {
			result = writable(result, v, 0)
			result[i] = a.with(func(a *atom) { a.given = both })
		}
	}
	return result
}

// placed gives a place to the alternatives that have none.
func (v value) placed(at ast.Node) value {
	result := slices.Clone(v)
	for i, a := range v {
		if a.at == nil {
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

// identical compares slices by address, which is how sharing is noticed in constant time.
func identical[S ~[]E, E any](a, b S) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// writable returns a slice that began as original, copied unless that has happened already.
func writable[S ~[]E, E any](s, original S, room int) S {
	if identical(s, original) {
		return append(make(S, 0, len(s)+room), s...)
	}
	return s
}

func (a *atom) sameAs(b *atom) bool {
	return a == b || a.kind == b.kind && a.truth == b.truth && a.setting == b.setting && a.isURL == b.isURL &&
		a.precision == b.precision && a.number == b.number && a.pattern == b.pattern && a.live == b.live &&
		a.function == b.function && (a.record == b.record || a.record.id == b.record.id) &&
		(a.api == b.api || a.api.path == b.api.path && a.api.receiver == b.api.receiver && a.api.own == b.api.own &&
			identical(a.api.bound, b.api.bound)) && slices.Equal(a.parts, b.parts)
}

// argument returns the i-th of a call's arguments.
func argument(arguments []value, i int) value {
	if i < len(arguments) {
		return arguments[i]
	}
	return undefined
}

func from(arguments []value, i int) []value { return arguments[min(i, len(arguments)):] }
