package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// maxTurns bounds the passes over a loop's body. Each must add a feature, so real code needs two or three.
const maxTurns = 12

func (in *interpreter) executeLoop(statement ast.Statement) {
	switch s := statement.(type) {
	case *ast.WhileStatement:
		in.loop(s.Test, s.Body, nil, true)
	case *ast.DoWhileStatement:
		in.loop(s.Test, s.Body, nil, false)
	case *ast.ForStatement:
		in.initialise(s.Initializer)
		if counter, ok := s.Update.(*ast.UnaryExpression); ok { // i++ is widened at once, which saves a pass
			before := in.state
			in.evaluate(counter)
			in.state = in.merge(before, in.state)
		}
		in.loop(s.Test, s.Body, s.Update, true)
	case *ast.ForOfStatement:
		if s.Await {
			in.loopOver(in.allSettled(in.evaluate(s.Source)), s.Into, s.Body)
		} else {
			in.loopOver(in.evaluateIterable(s.Source), s.Into, s.Body)
		}
	case *ast.ForInStatement:
		in.loopOver(in.keysOf(in.evaluate(s.Source)), s.Into, s.Body)
	}
}

func (in *interpreter) initialise(initializer ast.ForLoopInitializer) {
	switch i := initializer.(type) {
	case *ast.ForLoopInitializerExpression:
		in.evaluate(i.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		in.declare(i.List, false)
	case *ast.ForLoopInitializerLexicalDecl:
		in.declare(i.LexicalDeclaration.List, true)
	}
}

func (in *interpreter) turn(t *target, body ast.Statement) {
	in.execute(body)
	in.state, t.resumed = in.merge(in.state, t.resumed.state), exit{}
}

func (in *interpreter) loop(test ast.Expression, body ast.Statement, update ast.Expression, testsFirst bool) {
	t := &target{isLoop: true}
	check := func(ended *state) {
		if test != nil && in.state.reached {
			var fails state
			in.state, fails = in.sides(in.test(test))
			*ended = in.merge(*ended, fails)
		}
	}
	in.within(t, func() {
		var skipped, ended state
		if testsFirst {
			check(&skipped)
		}
		in.fixpoint(func() {
			in.turn(t, body)
			in.evaluateOr(update, nil)
			check(&ended)
		})
		// A counting loop that checks each element has nothing to check when it is skipped.
		if update != nil {
			skipped.facts = skipped.facts.and(ended.facts)
		}
		in.state = in.merge(skipped, ended)
	})
}

// fixpoint runs a pass until the state at its end adds no feature to that at its start:
//
//	for (...) { exec("ls " + a); a = b; b = name; } // the third pass finds the injection
func (in *interpreter) fixpoint(pass func()) {
	head, firstSlot, seen := in.state, in.slots, map[int][]feature{}
	in.loops++
	defer func() { in.loops-- }()
	for range maxTurns {
		decisions := in.decisions
		pass()
		if !in.state.reached || !in.grows(head, firstSlot, seen, in.decisions != decisions) {
			return
		}
		head = in.merge(head, in.state)
		in.state = head
	}
	in.isIncomplete = true
}

// A feature is something in a value by which another pass can find more. There are finitely many.
type feature struct {
	argument string
	hazards  hazard.Set
	function ast.Node
	api      behavior.Path
	// The sort of a value matters only if a test in the loop has gone one way because of it.
	word  string
	kind  kind
	truth truth
}

// addsFeature reports whether some features have one that others lack. Each hazard of an argument counts by itself.
func addsFeature(features, known []feature) bool {
	return slices.ContainsFunc(missing(features, known), func(f feature) bool {
		added := f.hazards
		for _, other := range known {
			if other.argument == f.argument {
				added &^= other.hazards
			}
		}
		return added != 0 || f.hazards == 0
	})
}

// grows reports whether a variable or a record from before a loop has a feature that it lacked at the head.
// Seen holds those of earlier passes, by slot, since widening can drop one that the next pass brings back.
func (in *interpreter) grows(head state, firstSlot int, seen map[int][]feature, isSortOfNote bool) (isGrown bool) {
	compare := func(slot int, before, after []value, withSorts bool) {
		known, found := union(seen[slot], in.features(head, before, withSorts)), in.features(in.state, after, withSorts)
		isGrown, seen[slot] = isGrown || addsFeature(found, known), union(known, found)
	}
	head.variables.merge(in.state.variables, false, func(slot int, before, after value) (value, bool) {
		if slot < firstSlot && before != nil && !identical(before, after) {
			compare(slot, []value{before}, []value{after}, isSortOfNote)
		}
		return after, true
	})
	head.changed.merge(in.state.changed, true, func(id int, before, after *record) (*record, bool) {
		if after != nil && before != after && (id < firstSlot || after.isCell) {
			compare(id, slices.Collect(head.content(after.first).members), slices.Collect(after.members), isSortOfNote && !after.isList)
		}
		return after, true
	})
	return isGrown
}

func (in *interpreter) features(s state, values []value, withSorts bool) (found []feature) {
	add := func(f feature) { found = union(found, []feature{f}) }
	for _, v := range values {
		for _, a := range v {
			if withSorts {
				add(feature{kind: a.kind, truth: a.truth})
			}
		}
	}
	in.reach(s, values, func(a *atom) {
		for _, p := range a.parts {
			if p.isHarmful() {
				key, _, _ := strings.Cut(p.taint.name, ".")
				add(feature{argument: key, hazards: p.taint.hazards & hazard.Any})
			}
		}
		switch {
		case a.kind == functionKind:
			add(feature{function: a.function.node})
		case a.kind == opaqueKind && isHosted(a.api.path):
			add(feature{api: a.api.path})
		}
	})
	return found
}

func (in *interpreter) loopOver(iterable value, into ast.ForInto, body ast.Statement) {
	var variable ast.Expression
	switch i := into.(type) {
	case *ast.ForIntoVar:
		variable = i.Binding.Target
	case *ast.ForDeclaration:
		variable = i.Target
	case *ast.ForIntoExpression:
		variable = i.Expression
	}
	t := &target{isLoop: true}
	in.within(t, func() {
		in.iterate(iterable, func(element value, _ bool) {
			in.assign(variable, element)
			in.turn(t, body)
		})
	})
}

// iterate visits the elements of a sequence: one by one while they are known and that is cheap, and
// then the others as one. What visiting establishes about them holds afterwards even if there were none.
func (in *interpreter) iterate(iterable value, visit func(element value, isPlaced bool)) {
	items, rest := in.sequence(iterable)
	start := in.steps
	for i, item := range items {
		if in.steps-start > rootBudget.allowance && in.steps-start > cheapVisit*i {
			rest = join(joinAll(items[i:]), rest)
			break
		}
		if in.state.reached {
			visit(item, true)
		}
	}
	if len(rest) == 0 || !in.state.reached {
		return
	}
	skipped := in.state
	if a := iterable.only(); a != nil && len(items) == 0 && in.isList(a) {
		skipped.facts = skipped.facts.and(in.collection(a).ifEmpty)
	}
	in.fixpoint(func() { visit(rest, false) })
	skipped.facts = skipped.facts.and(in.state.facts).and(rest.harmless())
	in.state = in.merge(skipped, in.state)
}

// cheapVisit is in steps, and is enough for a search of a long list: tools.find((tool) => tool.name === name).
const cheapVisit = 24
