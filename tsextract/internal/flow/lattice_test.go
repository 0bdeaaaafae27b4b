package flow

import (
	"fmt"
	"slices"
	"testing"

	"github.com/dop251/goja/ast"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

var (
	places   = []ast.Node{&ast.Identifier{Name: "a", Idx: 1}, &ast.Identifier{Name: "b", Idx: 5}, &ast.Identifier{Name: "c", Idx: 9}}
	subjects = []subject{{name: "file"}, {name: "file", cut: places[0]}, {name: "file", form: decoded}, {name: "url"}, {form: everyMember}}
)

var assurances = rapid.Custom(func(t *rapid.T) (a assurance) {
	some := rapid.SampledFrom([]hazard.Set{0, hazard.Parent, hazard.Path, hazard.Shell, hazard.Host | hazard.Absolute, hazard.Any})
	at := rapid.SampledFrom(places)
	kind := rapid.SampledFrom([]behavior.Flaw{behavior.Insufficient, behavior.BarePrefix, behavior.Swallowed})
	failure := assurance{failedAt: at.Draw(t, "failed at")}.withFailed(some.Draw(t, "failed"))
	return proved(some.Draw(t, "proved")).and(undecided(some.Draw(t, "undecided"), at.Draw(t, "doubted at"))).
		and(refuted(flaw{kind.Draw(t, "flaw"), at.Draw(t, "blamed at"), some.Draw(t, "refuted")})).and(failure)
})

// checkLaws holds an operation to those of a semilattice.
func checkLaws[T any](t *testing.T, elements *rapid.Generator[T], combine func(a, b T) T, meaning func(T) any) {
	t.Helper()
	seeded.Check(t, func(t *rapid.T) {
		a, b, c := elements.Draw(t, "a"), elements.Draw(t, "b"), elements.Draw(t, "c")
		for law, sides := range map[string][2]T{
			"idempotent":  {combine(a, a), a},
			"commutative": {combine(a, b), combine(b, a)},
			"associative": {combine(combine(a, b), c), combine(a, combine(b, c))},
		} {
			if left, right := meaning(sides[0]), meaning(sides[1]); left != right {
				t.Fatalf("not %s: %+v, and %+v", law, left, right)
			}
		}
	})
}

func TestAssurancesAreALattice(t *testing.T) {
	itself := func(a assurance) any { return a }
	checkLaws(t, assurances, assurance.join, itself)
	checkLaws(t, assurances, assurance.and, itself)
	seeded.Check(t, func(t *rapid.T) {
		a, b := assurances.Draw(t, "a"), assurances.Draw(t, "b")
		outcomes := func(a assurance) [3]hazard.Set { return [...]hazard.Set{a.cleared, a.doubted, a.tested} }
		if outcomes(a.join(a.and(b))) != outcomes(a) || outcomes(a.and(a.join(b))) != outcomes(a) {
			t.Fatal("they do not absorb each other")
		}
		if either := a.join(b); either.cleared&^either.doubted != 0 || either.doubted&^either.tested != 0 {
			t.Fatalf("the sets of %+v are not nested", either)
		}
	})
}

var someFacts = rapid.Custom(func(t *rapid.T) (known *facts) {
	for range rapid.IntRange(0, 4).Draw(t, "count") {
		known = known.and(knowing(rapid.SampledFrom(subjects).Draw(t, "subject"), assurances.Draw(t, "assurance")))
	}
	return known
})

// outcomesOf tells what is proved, undecided and tested of each subject.
func outcomesOf(known *facts) any {
	var outcomes [][3]hazard.Set
	for _, s := range subjects {
		a := known.on(s)
		outcomes = append(outcomes, [...]hazard.Set{a.cleared, a.doubted, a.tested})
	}
	return fmt.Sprint(outcomes)
}

func TestFactsAreALattice(t *testing.T) {
	checkLaws(t, someFacts, (*facts).join, outcomesOf)
	checkLaws(t, someFacts, (*facts).and, outcomesOf)
}

func TestAJoinProvesOnlyWhatBothWaysDo(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		saves := condition{argument: "action", equals: "save", holds: true}
		other := condition{argument: "action", equals: "save"}
		x, y := someFacts.Draw(t, "x"), someFacts.Draw(t, "y")
		either := x.and(supposing(saves)).join(y.and(supposing(other)))
		for _, s := range subjects {
			onX, onY := x.on(s).cleared, y.on(s).cleared
			if either.on(s).cleared != onX&onY || either.and(supposing(saves)).on(s).cleared&^onX != 0 || either.and(supposing(other)).on(s).cleared&^onY != 0 {
				t.Fatalf("on %+v it proves more than the way that was taken", s)
			}
		}
	})
}

// Below the counts at which it widens, the join of values is the union of their alternatives.
func TestValuesAreASemilattice(t *testing.T) {
	atoms := slices.Concat(undefined, null, yes, no, number(0), number(2), constant("a"), constant("b"), anyText, opaque("fetch"),
		tainted(taint{subject: subjects[0], hazards: hazard.Any}), tainted(taint{subject: subject{name: "other"}, hazards: hazard.Shell}))
	values := rapid.Custom(func(t *rapid.T) (v value) {
		for _, a := range rapid.SliceOfN(rapid.SampledFrom(atoms), 0, 4).Draw(t, "atoms") {
			v = join(v, value{a}.assuming(someFacts.Draw(t, "given")))
		}
		return v
	})
	checkLaws(t, values, join, func(v value) any {
		meaning := make([]any, len(atoms))
		for _, a := range v {
			meaning[slices.IndexFunc(atoms, a.sameAs)] = outcomesOf(a.given)
		}
		return fmt.Sprint(meaning)
	})
}

// Taints that are alike are joined into one, which clears, doubts and blames nothing that one of them leaves live.
func TestAlikeTaintsAreASemilattice(t *testing.T) {
	taints := rapid.Custom(func(t *rapid.T) taint {
		set := func(name string) hazard.Set { return hazard.Set(rapid.Uint32Range(0, 15).Draw(t, name)) }
		return taint{hazards: set("hazards"), doubted: set("doubted"), tested: set("tested")}
	})
	meaning := func(x taint) [3]hazard.Set {
		return [...]hazard.Set{x.hazards, x.hazards &^ x.doubted, x.hazards &^ x.tested}
	}
	checkLaws(t, taints, taint.or, func(x taint) any { return meaning(x) })
	seeded.Check(t, func(t *rapid.T) {
		x, y := taints.Draw(t, "x"), taints.Draw(t, "y")
		for i, live := range meaning(x.or(y)) {
			if live != meaning(x)[i]|meaning(y)[i] {
				t.Fatalf("%+v or %+v is %+v", x, y, x.or(y))
			}
		}
	})
}
