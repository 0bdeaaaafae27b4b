package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// A catcher collects what leaves a try block, or an interpreter's code, by an exception.
type catcher struct {
	thrown exit // by a throw in the package's own code
	// mayFail says that an API may throw. Only a try block needs the state in which it does.
	mayFail bool
	// The first and the last of those states are merged. Another is only if a variable from before the
	// block has been given an argument since: try { file = name; write(file); } catch { remove(file); }
	failed, lastFailure state
	isOutdated          bool
	// isDead is set for a try block, and tells the slots that were made within it.
	isDead func(slot int) bool
}

// outermost returns a catcher after which the code does not go on, so that only what is thrown matters.
func outermost() *catcher { return &catcher{thrown: exit{isDead: func(int) bool { return true }}} }

// maxThrown is how many errors that are no denials are told apart.
const maxThrown = 8

// throw leaves by an exception. The value takes along the guards that have failed, which makes it a denial.
func (in *interpreter) throw(v value) {
	if !in.state.reached {
		return
	}
	in.effects++
	thrown := &in.catcher.thrown
	if len(thrown.value) >= maxThrown {
		v = unknown.assuming(v.common())
	}
	in.leave(thrown, v.or(unknown).assuming(in.state.facts.failures()))
}

// mayFail notes that an exception can start here.
func (in *interpreter) mayFail() {
	c := in.catcher
	if c.isDead != nil && (!c.mayFail || c.isOutdated) {
		c.failed, c.isOutdated = in.mergeLive(c.failed, in.state, c.isDead), false
	}
	c.mayFail, c.lastFailure = true, in.state
}

func (in *interpreter) executeTry(s *ast.TryStatement) {
	before := in.state
	body := func() value { in.execute(s.Body); return nil }
	if s.Catch == nil || in.endsUsing(s.Finally) {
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
	default: // it runs on the way out
		in.state = in.frame.returned.state
		if !in.state.reached {
			in.state = in.catcher.thrown.state
			in.state.facts = before.facts
		}
		if !in.state.reached {
			in.state = before
		}
		in.execute(s.Finally)
		in.state = state{}
	}
}

// attempt is try and catch. The denial of a guard goes through the handler by itself, to see whether
// it comes out as anything but an exception.
func (in *interpreter) attempt(body func() value, handle func(caught value) value) value {
	before, outer, uses := in.state, in.catcher, len(in.frame.body.Uses)
	firstSlot := in.slots
	inner := &catcher{isDead: func(slot int) bool { return slot >= firstSlot }}
	inner.thrown.isDead = inner.isDead
	in.catcher = inner
	var after exit
	result := body()
	in.gather(&after, in.state, result)
	in.catcher = outer

	isDenial := func(a *atom) bool { return a.given.hasFailure() }
	denials, others := without(inner.thrown.value, func(a *atom) bool { return !isDenial(a) }), without(inner.thrown.value, isDenial)
	if len(denials) > 0 {
		in.state = inner.thrown.state
		in.learn(denials.common().and(denials.common().failedSince(before.facts).blamed(behavior.Swallowed)))
		in.runHandler(denials, handle, &after, swallowedLinks(in.state.facts, in.frame.body.Uses[uses:]))
	}

	var caught exit
	if len(others) > 0 {
		inner.thrown.state.facts = inner.thrown.state.facts.and(others.common())
		in.gather(&caught, inner.thrown.state, others)
	}
	failure := in.mergeLive(inner.failed, inner.lastFailure, inner.isDead)
	failure.facts = failure.facts.revised(func(entry fact) assurance { // what an API throws is no guard's denial
		return entry.withFailed(entry.failed & before.facts.on(entry.subject).failed)
	})
	in.gather(&caught, failure, unknown)
	if !caught.state.reached && len(denials) == 0 {
		// Nothing that is followed can fail, but the handler may still use something.
		before.facts = before.facts.and(after.state.facts)
		in.gather(&caught, before, unknown)
	}
	in.state = caught.state
	if in.state.reached {
		in.runHandler(caught.value, handle, &after, nil)
	}
	in.state = after.state
	return after.value
}

// runHandler runs a catch clause. What it makes known holds where it ends, and with what it returns.
func (in *interpreter) runHandler(caught value, handle func(value) value, after *exit, known *facts) {
	earlier := in.frame.returned
	in.frame.returned = exit{isDead: earlier.isDead}
	result := handle(caught)
	in.learn(known)
	in.gather(after, in.state, result)
	in.gather(&earlier, in.frame.returned.state, in.frame.returned.value.asCaught().assuming(known))
	in.frame.returned = earlier
}

func (v value) asCaught() value { return v.with(func(a *atom) { a.isCaught = true }) }

// swallowedLinks blames the test of a link whose denial is caught with the errors of its look-up:
//
//	try { if (!isInside(await realpath(file))) throw error; } catch { return file; }
func swallowedLinks(atThrow *facts, uses []*behavior.Use) (blamed *facts) {
	if !slices.ContainsFunc(uses, func(use *behavior.Use) bool { return strings.HasPrefix(use.Path, realPath) }) {
		return nil
	}
	return atThrow.ofFailures(func(failure fact) assurance {
		return refuted(flaw{behavior.SwallowedLink, failure.failedAt, failure.failed & hazard.Link})
	})
}
