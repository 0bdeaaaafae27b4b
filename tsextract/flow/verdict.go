package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// A verdict is what has become of the guards of one subject. Code can act on a guard's answer in more
// ways than are followed, so an error needs evidence: a hazard that no guard looks for, a failure that
// leads to the sink or is seen to change nothing, or no place after the guard where the code could stop.
type verdict struct {
	// presumed is what would be cleared if every way on which a guard fails ended before the sink.
	presumed hazard.Set
	// mayStop says that the code has since done something, not understood, that may end such a way.
	mayStop bool
	// failed says that a guard has failed on every way here.
	failed bool
	// unheeded says that a failure was seen to change nothing.
	unheeded bool
}

func (v verdict) and(other verdict) verdict {
	return verdict{v.presumed | other.presumed, v.mayStop || other.mayStop, v.failed || other.failed, v.unheeded || other.unheeded}
}

// failsAlone reports whether a guard has failed here that need not have failed in other.
func (c checks) failsAlone(other checks) bool {
	for _, entry := range c {
		if entry.failed {
			if i := other.find(entry.subject); i < 0 || !other[i].failed {
				return true
			}
		}
	}
	return false
}

// A way is one of two that meet.
type way struct {
	checks
	// refused says that it would have ended, if guards were heeded.
	refused bool
}

func (w way) verdictOn(s subject) (v verdict) {
	for _, entry := range w.checks {
		if entry.subject == s {
			v.mayStop, v.failed, v.unheeded = entry.mayStop, entry.failed, entry.unheeded
		}
		if entry.covers(s) {
			v.presumed |= entry.cleared | entry.presumed
		}
	}
	if w.refused || v.failed {
		v.presumed = hazard.All
	}
	return v
}

// meet returns the verdict on a subject where two ways come together.
func meet(s subject, a, b way) verdict {
	if strings.HasPrefix(s.name, "\x00") { // it is no argument
		return verdict{}
	}
	x, y := a.verdictOn(s), b.verdictOn(s)
	met := verdict{mayStop: x.mayStop || y.mayStop, unheeded: x.unheeded || y.unheeded}
	if met.failed = x.failed && y.failed || a.refused && b.refused && (x.failed || y.failed); x.presumed&y.presumed != hazard.All {
		met.presumed = x.presumed & y.presumed
	}
	return met
}

// verdictOn returns what has become of the guards of a taint.
func (c checks) verdictOn(t taint) (v verdict) {
	v = verdict{presumed: t.excused, mayStop: t.excused != 0}
	for _, entry := range c {
		if entry.speaksFor(t) {
			v = v.and(entry.verdict)
		}
	}
	return v
}

// imprint is settle for a taint that goes where the checks do not.
func (c checks) imprint(t taint) taint {
	v := c.verdictOn(t)
	if t = c.settle(t); v.mayStop && !v.failed && !v.unheeded {
		t.excused = v.presumed
	}
	return t
}

// presume notes that a test has been made, before anything is done with its result.
func (in *interpreter) presume(result value) {
	if !result.mayHaveFailed() {
		return
	}
	for _, entry := range result.common() {
		if entry.presumed == 0 {
			continue
		}
		// Failing an earlier test may have been a choice between cases, and this one be the guard.
		in.revise(entry.subject, func(v *verdict) { v.failed = false })
		in.learn(checks{{subject: entry.subject, flaw: flaw{behavior.Insufficient, entry.flaw.at}, verdict: verdict{presumed: entry.presumed}}})
	}
}

func (c check) asUnheeded() check {
	return check{subject: c.subject, flaw: c.flaw, verdict: verdict{unheeded: true}}
}

// failures returns the proof that a failure changes nothing, for each guard that has failed.
func (c checks) failures() (unheeded checks) {
	for _, entry := range c {
		if entry.failed {
			unheeded = append(unheeded, entry.asUnheeded())
		}
	}
	return unheeded
}

func (v value) failures() (unheeded checks) {
	for _, a := range v {
		unheeded = unheeded.and(a.given.failures())
	}
	return unheeded
}

// passing returns the alternatives of a guard's answer that let the code go on.
func (v value) passing() value {
	knowsFailure := v.failures() != nil
	return slices.DeleteFunc(slices.Clone(v), func(a *atom) bool { return a.given.failsAlone(nil) || !knowsFailure && a.truth == falsy })
}

// activity grows with everything by which code could pass a failure on: a change, a jump, or a call
// that is not followed.
func (in *interpreter) activity() int { return in.assignments.all + in.signals + in.frame.jumps }

// isHandedOn reports whether a result is an argument, or a path made of one, and so no sign of failure.
func (v value) isHandedOn() bool {
	return len(v) > 0 && !slices.ContainsFunc(v, func(a *atom) bool {
		_, isJoined := a.at.(*ast.CallExpression)
		return !a.isArgument() && (!isJoined || !a.isNormalised())
	})
}

// discard evaluates an expression whose value nothing reads.
func (in *interpreter) discard(expression ast.Expression) {
	outer, before := in.discarded, in.activity()
	in.discarded = expression
	result := in.evaluate(expression)
	if in.discarded = outer; len(result) > 1 && in.activity() == before {
		in.dropped(result)
	}
}

func (in *interpreter) isUnread(declared ast.Expression) bool {
	variable, ok := declared.(*ast.Identifier)
	l := in.frame.scope.layout
	return ok && l != nil && l.body != nil && l.mentionsOf(variable.Name.String()) == 1
}

func (c check) mayHaveFailed() bool { return c.failed || c.flaw.kind == behavior.Ignored }

func (v value) mayHaveFailed() bool {
	return slices.ContainsFunc(v, func(a *atom) bool { return slices.ContainsFunc(a.given, check.mayHaveFailed) })
}

// guardsBehind returns the failures of the guards whose answer a value is, given its alternatives on
// either side of a test.
func guardsBehind(whenTrue, whenFalse value) (unheeded checks) {
	if len(whenTrue) == 0 || len(whenFalse) == 0 || !whenTrue.mayHaveFailed() && !whenFalse.mayHaveFailed() {
		return nil
	}
	sides := [2]checks{whenTrue.common(), whenFalse.common()}
	for i, side := range sides {
		other := way{checks: sides[1-i]}
		for _, entry := range side {
			if entry.failed && !other.verdictOn(entry.subject).failed ||
				entry.flaw.kind == behavior.Ignored && other.clears(entry.subject)&^side.clears(entry.subject) != 0 {
				unheeded = unheeded.and(checks{entry.asUnheeded()})
			}
		}
	}
	return unheeded
}

// dropped notes that nothing reads a value, which may be a guard's answer.
func (in *interpreter) dropped(v value) {
	var whenTrue, whenFalse value
	for _, a := range v {
		if a.truth == falsy {
			whenFalse = append(whenFalse, a)
		} else {
			whenTrue = append(whenTrue, a)
		}
	}
	in.learn(v.failures().and(guardsBehind(whenTrue, whenFalse)))
}

// afterArms is called where the arms of a choice have met. A guard that chose between them is
// unheeded unless one of them has done something.
func (in *interpreter) afterArms(failures checks, areIdle bool) {
	if areIdle {
		in.learn(failures)
		return
	}
	for _, entry := range failures {
		in.revise(entry.subject, func(v *verdict) { v.unheeded = false })
	}
}

func (in *interpreter) revise(s subject, change func(*verdict)) {
	if i := in.state.checks.find(s); i >= 0 {
		revised := in.state.checks[i].verdict
		if change(&revised); revised != in.state.checks[i].verdict {
			in.state.checks = slices.Clone(in.state.checks)
			in.state.checks[i].verdict = revised
		}
	}
}

// mayStop notes a place where the code may turn back for a reason that is not understood.
func (in *interpreter) mayStop() {
	in.frame.mayStop = true
	for _, entry := range in.state.checks {
		if entry.presumed != 0 && !entry.mayStop {
			in.revise(entry.subject, func(v *verdict) { v.mayStop = true })
		}
	}
}

// isUnderstood reports whether a test that can go either way is known not to hide a guard's answer:
// it is that answer, or it asks about an argument or the outside.
func isUnderstood(tested, whenTrue, whenFalse value) bool {
	hasFailed := func(a *atom) bool { return a.given.failsAlone(nil) }
	if slices.ContainsFunc(whenTrue, hasFailed) != slices.ContainsFunc(whenFalse, hasFailed) {
		return true
	}
	return !slices.ContainsFunc(tested, func(a *atom) bool {
		return !a.isArgument() && (a.kind != opaqueKind || !isKnownAPI(a.api.path))
	})
}

// presuming is the benefit of the doubt for the arguments in a text, whose test is not understood.
func presuming(a *atom, cleared hazard.Set) (presumed checks) {
	for _, entry := range emptied(a) {
		presumed = presumed.and(checks{{subject: entry.subject, verdict: verdict{presumed: cleared, mayStop: true}}})
	}
	return presumed
}

// derived returns a result that is not worked out, but may tell whether some arguments are harmless.
func (in *interpreter) derived(result value, sources ...value) value {
	in.eachHanded(sources, func(a *atom) { result = result.assuming(presuming(a, hazard.Any)) })
	return result
}

// pastRoot returns something read from a resolved path at a place that is not known. A test of it may
// be the search for a separator that a prefix test has left out.
func (in *interpreter) pastRoot(path *atom, read value) value {
	followsBarePrefix := func(p part) bool {
		return p.isTaint() && in.state.checks.settle(p.taint).flaw.kind == behavior.BarePrefix
	}
	if slices.ContainsFunc(path.parts, followsBarePrefix) {
		return read.assuming(presuming(path, hazard.Path))
	}
	return read
}

// isLogging reports whether an API only tells someone, and so cannot stop the code.
func isLogging(path behavior.Path) bool {
	return behavior.RootOf(path) == "console" || slices.Contains(logMethods, path[strings.LastIndexByte(path, '.')+1:])
}

// callsLogger reports whether a call is written as one of a logger, whatever that keeps for itself.
func callsLogger(call *ast.CallExpression) bool {
	name := syntax.LastName(call.Callee)
	if method, ok := call.Callee.(*ast.DotExpression); ok && slices.Contains(logMethods, name) {
		name = syntax.LastName(method.Left)
	}
	return name == "log" || strings.HasSuffix(name, "ogger") || slices.Contains(logFunctions, name)
}
