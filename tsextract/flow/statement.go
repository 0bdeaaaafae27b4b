package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

func (in *interpreter) executeAll(statements []ast.Statement) {
	for _, statement := range statements {
		if in.execute(statement); !in.state.reached {
			return
		}
	}
}

func (in *interpreter) execute(statement ast.Statement) {
	if statement == nil || !in.step() {
		return
	}
	switch s := statement.(type) {
	case *ast.BlockStatement:
		in.executeAll(s.List)
	case *ast.ExpressionStatement:
		in.discard(s.Expression)
	case *ast.VariableStatement:
		in.declare(s.List, false)
	case *ast.LexicalDeclaration:
		in.declare(s.List, true)
	case *ast.ClassDeclaration:
		in.store(s.Class.Name.Name.String(), in.closure(s.Class))
	case *ast.ReturnStatement:
		in.leave(&in.frame.returned, in.evaluateResult(s.Argument).placed(s))
	case *ast.ThrowStatement:
		thrown := in.evaluate(s.Argument).placed(s)
		in.signals++
		in.leave(&in.catcher.thrown, thrown)
	case *ast.IfStatement:
		in.choose(s.Test, true, func() value { in.execute(s.Consequent); return nil }, func() value { in.execute(s.Alternate); return nil })
	case *ast.TryStatement:
		in.executeTry(s)
	case *ast.WithStatement:
		in.execute(s.Body)
	default:
		in.executeJumping(statement)
	}
}

func (in *interpreter) leave(by *exit, v value) {
	if !v.isHandedOn() {
		in.frame.jumps++
	}
	by.add(in.state, v)
	in.state = state{}
}

func (in *interpreter) declare(bindings []*ast.Binding, lexical bool) {
	for _, binding := range bindings {
		if in.isLoadedSchema(binding) {
			continue
		}
		if binding.Initializer != nil {
			v := in.evaluate(binding.Initializer)
			in.assign(binding.Target, v)
			if len(v) > 1 && v.has(booleanKind) && in.isUnread(binding.Target) {
				in.dropped(v)
			}
		} else if name, ok := binding.Target.(*ast.Identifier); ok {
			// A var may repeat the declaration of a variable that has a value.
			if _, slot, isLocal := in.frame.scope.resolve(name.Name.String()); isLocal && (lexical || in.state.variables.get(slot) == nil) {
				in.setSlot(slot, undefined)
			}
		}
	}
}

// A target is a statement that break or continue can leave.
type target struct {
	labels           []string
	isLoop, isSwitch bool
	broken, resumed  exit
}

func (in *interpreter) jump(s *ast.BranchStatement) {
	for _, t := range slices.Backward(in.frame.targets) {
		matches := t.isLoop || t.isSwitch && s.Token == token.BREAK
		if s.Label != nil {
			matches = slices.Contains(t.labels, s.Label.Name.String())
		}
		switch {
		case matches && s.Token == token.BREAK:
			in.leave(&t.broken, nil)
		case matches:
			in.leave(&t.resumed, nil)
		}
	}
}

// within runs a statement that can be broken out of.
func (in *interpreter) within(t *target, run func()) {
	f := in.frame
	t.labels, f.labels = f.labels, nil
	f.targets = append(f.targets, t)
	run()
	f.targets = f.targets[:len(f.targets)-1]
	in.state = merge(in.state, t.broken.state)
}

func (in *interpreter) executeTry(s *ast.TryStatement) {
	before := in.state
	body := func() value { in.execute(s.Body); return nil }
	if s.Catch == nil {
		body()
	} else {
		in.attempt(body, func(caught value) value {
			in.assign(s.Catch.Parameter, caught)
			in.execute(s.Catch.Body)
			return nil
		})
	}
	switch {
	case s.Finally == nil:
	case in.state.reached:
		in.execute(s.Finally)
	default:
		in.state = in.frame.returned.state
		if !in.state.reached {
			in.state = before
		}
		in.execute(s.Finally)
		in.state = state{}
	}
}

// attempt is try and catch. The denial of a guard is followed through the handler by itself, to see
// whether it comes out as anything but an exception.
func (in *interpreter) attempt(body func() value, handle func(caught value) value) value {
	before, outer := in.state, in.catcher
	inner := &catcher{}
	in.catcher = inner
	var after exit
	result := body()
	after.add(in.state, result)
	in.catcher = outer

	caught := inner.thrown
	if denials := swallowed(caught.state.checks, in.frame.body); len(denials) > 0 {
		in.state = caught.state
		in.learn(denials)
		in.handleDenial(caught.value, handle, &after, inner.failed.state.reached)
		caught = exit{}
	} else if !caught.state.reached && !inner.failed.state.reached {
		// Nothing that is followed can fail, but the handler may still use something.
		before.checks = before.checks.and(after.state.checks)
		caught.add(before, unknown)
	}
	caught.add(inner.failed.state, unknown)
	if in.state = caught.state; in.state.reached {
		result = handle(caught.value)
		after.add(in.state, result)
	}
	in.state = after.state
	return after.value
}

// handleDenial takes a handler that may throw the denial again to do so.
func (in *interpreter) handleDenial(denial value, handle func(value) value, after *exit, runsAgain bool) {
	outer, returned, facts := in.catcher, in.frame.returned, *in.frame.body
	inner := &catcher{}
	in.catcher = inner
	before, failures := in.activity(), in.state.checks.failures()
	result := handle(denial)
	tells := func(a *atom) bool { return !a.isNullish() && (a.kind != opaqueKind || !isLogging(a.api.path)) }
	if in.catcher = outer; in.activity() == before && !slices.ContainsFunc(result, tells) {
		in.learn(failures)
		in.frame.returned.state.checks = in.frame.returned.state.checks.and(failures)
	}
	in.frame.forgetLinkDenials(&inner.thrown, &inner.failed)
	outer.thrown.add(inner.thrown.state, inner.thrown.value)
	outer.failed.add(inner.failed.state, nil)
	if !slices.ContainsFunc(denial, func(a *atom) bool { return slices.ContainsFunc(inner.thrown.value, a.sameAs) }) {
		after.add(in.state, result)
		return
	}
	in.frame.returned = returned
	if runsAgain {
		*in.frame.body = facts
	}
}

// swallowed returns the flaws that catching an exception gives to the guards which had failed.
// For a link, that takes a function which looks one up itself: any other is just handling an error.
func swallowed(atThrow checks, catching *behavior.Body) (flaws checks) {
	isLookUp := func(use *behavior.Use) bool { return strings.HasPrefix(use.Path, realPath) }
	for _, entry := range atThrow {
		if entry.flaw.kind != behavior.Ignored || entry.cleared.Has(hazard.Parent) {
			continue
		}
		if entry.cut != linkTarget {
			flaws = append(flaws, check{subject: entry.subject, flaw: flaw{behavior.Swallowed, entry.flaw.at}})
		} else if slices.ContainsFunc(catching.Uses, isLookUp) {
			flaws = append(flaws, check{subject: subject{name: entry.name}, flaw: flaw{behavior.SwallowedLink, entry.flaw.at}})
		}
	}
	return flaws
}

// forgetLinkDenials takes the blame off the ways by which a handler has jumped away. It stays with
// the value that the handler returned.
func (f *frame) forgetLinkDenials(exits ...*exit) {
	exits = append(exits, &f.returned)
	for _, t := range f.targets {
		exits = append(exits, &t.broken, &t.resumed)
	}
	for _, e := range exits {
		e.value, e.state.checks = e.value.assuming(e.state.checks), slices.Clone(e.state.checks)
		for i, entry := range e.state.checks {
			if entry.flaw.kind == behavior.SwallowedLink {
				e.state.checks[i].flaw = flaw{}
			}
		}
	}
}
