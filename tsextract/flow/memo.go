package flow

import (
	"math"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// What keeps the cost linear. A function is followed with the very arguments of each call until it has
// used up its allowance of steps. From then on it gets widened ones, of which there are few.
const (
	allowance = 2000
	// longAllowance is for a function of which more would be lost: one that changes its caller's objects,
	// since widening hands it copies, or a dependency's, which is not followed at all after that.
	longAllowance = 4 * allowance
	// cheapSteps is the cost of a call that is not worth widening, such as that of a wrapper or a guard.
	cheapSteps = 150
	// maxActive is how often a function may be on the stack at once. A costly one may be once less.
	maxActive = 3
)

func (l *layout) exceeds(allowed int) bool { return l.spent > allowed && l.cost > cheapSteps }

func (l *layout) isCostly() bool {
	return l.exceeds(longAllowance) || !l.mutates && l.exceeds(allowance)
}

// A summary is the outcome of one call, which later calls with the same signature reuse.
type summary struct {
	body      *behavior.Body
	consulted map[string]hazard.Set
	entry     state
	// firstSlot divides what existed before the call from what it made.
	firstSlot                int
	returned, thrown, failed exit
	// hasEffects says that it changes what existed before, or may see such a change.
	hasEffects bool
	// acts says that it adds to the activity of its caller.
	acts    bool
	mayStop bool
	pending bool
}

// call analyses a call of one of the package's own functions, unless it has been already.
func (in *interpreter) call(f *function, this value, arguments []value, at ast.Node) value {
	if !in.follows(f) {
		return in.callAPI(unknown[0], arguments, at)
	}
	l, caller := in.layoutOf(f.node), in.state
	if !l.usesThis() {
		this = nil
	}
	firstSlot := in.slots
	signed := in.sign(f, this, arguments, firstSlot)
	carries, past := signed.carries, signed.past
	s := in.recall(signed, l)
	var aliases map[string]string
	if s == nil && (l.isCostly() || l.active > 1) {
		dataDepth := maxDataDepth
		if l.exceeds(longAllowance) && !signed.isHarmful {
			dataDepth = 0 // however its objects differ, it cannot take an argument to a sink
		}
		arguments, aliases = in.widen(append([]value{this}, arguments...), !signed.hasClosure, dataDepth)
		this, arguments = arguments[0], arguments[1:]
		signed = in.sign(f, this, arguments, firstSlot)
		signed.isolate()
		s = in.recall(signed, l)
	}
	isFresh := s == nil
	switch {
	case isFresh && in.depth >= maxDepth:
		in.cutShort = true
		fallthrough
	case isFresh && (l.active >= maxActive || l.active > 1 && l.isCostly()):
		in.state = caller
		in.mayStop()
		return unknown
	case isFresh:
		s = in.summarise(f, this, arguments, signed)
	}
	if in.state = caller; s.mayStop || s.pending {
		in.mayStop()
	}
	if s.pending || !s.body.IsEmpty() {
		call := &behavior.Call{Site: in.calleeSite(at), Body: s.body, Carries: carries, Aliases: aliases, Closes: signed.hasClosure, Awaited: in.awaited == at}
		for _, node := range past {
			call.Past = append(call.Past, in.site(node))
		}
		in.frame.body.Calls = append(in.frame.body.Calls, call)
	}
	if s.pending {
		return unknown
	}
	if s.acts {
		in.signals++
	}
	if l.isAsync {
		in.promised = at
	}
	for name, allowed := range s.consulted {
		in.frame.consult(name, allowed)
	}
	in.catcher.throw(in.resume(s, s.thrown, isFresh, aliases))
	failed, _ := in.resume(s, s.failed, isFresh, aliases)
	in.fail(failed)
	var result value
	in.state, result = in.resume(s, s.returned, isFresh, aliases)
	return result
}

// recall returns a summary that holds for a call, or nil. A summary does not repeat side effects, so
// it stands for a call that has any only when that is costly, and has been made on the very same objects.
func (in *interpreter) recall(signed signature, l *layout) *summary {
	for _, s := range in.summaries[signed.hash] {
		if s.pending || in.agreesWith(s) && (!s.hasEffects || l.isCostly() && in.followed[signed.identity]) {
			return s
		}
	}
	return nil
}

// agreesWith reports whether the root's schema says the same as that for which a summary was made.
func (in *interpreter) agreesWith(s *summary) bool {
	for name, allowed := range s.consulted {
		if in.steps++; in.allowed(name) != allowed {
			return false
		}
	}
	return true
}

func (in *interpreter) summarise(f *function, this value, arguments []value, signed signature) *summary {
	// The callers' tests of settings would only crowd out the callee's own.
	in.state.checks = in.state.checks.without(check.isSetting)
	s := &summary{body: &behavior.Body{}, entry: in.state, firstSlot: signed.firstSlot, pending: true}
	var others []*summary
	for _, other := range in.summaries[signed.hash] {
		if !other.hasEffects {
			others = append(others, other)
		}
	}
	in.summaries[signed.hash] = append([]*summary{s}, others...)

	l := in.layoutOf(f.node)
	outerFrame, outerCatcher, outerWrite, outerProbed, steps, assignments := in.frame, in.catcher, in.oldestWrite, in.probed, in.steps, in.assignments
	in.frame, in.catcher, in.oldestWrite, in.probed = &frame{body: s.body}, &catcher{call: s}, math.MaxInt, nil
	if l.foreign {
		in.frame.foreignDepth = outerFrame.foreignDepth + 1
	}
	signals := in.signals
	l.active, in.depth = l.active+1, in.depth+1
	cellUses := in.cellUses
	if signed.isIsolated {
		in.enterIsolated(f, this, arguments)
	} else {
		in.enter(f, this, arguments)
	}
	l.active, l.cost, in.depth = l.active-1, in.steps-steps, in.depth-1
	l.spent += l.cost

	s.returned, s.thrown, s.failed, s.consulted = in.frame.returned, in.catcher.thrown, in.catcher.failed, in.frame.consulted
	s.pending, s.hasEffects = false, in.oldestWrite < s.firstSlot || signed.hasClosure || in.cellUses != cellUses
	if in.oldestWrite >= s.firstSlot {
		in.assignments = assignments
	} else {
		l.mutates = true
	}
	s.mayStop = in.frame.mayStop
	s.acts = in.assignments.all+in.signals != assignments.all+signals || s.thrown.state.reached
	in.frame, in.catcher, in.oldestWrite, in.probed = outerFrame, outerCatcher, min(outerWrite, in.oldestWrite), outerProbed
	if in.steps > in.limit {
		in.summaries[signed.hash] = others
	} else if s.hasEffects {
		in.followed[signed.identity] = true
	}
	return s
}

// enterIsolated is enter for a call that neither sees what the root has stored, nor leaves it anything.
func (in *interpreter) enterIsolated(f *function, this value, arguments []value) {
	kept, recorded, cellUses := in.kept, in.recorded, in.cellUses
	in.kept, in.recorded = map[cell]value{}, map[cell]checks{}
	in.enter(f, this, arguments)
	in.kept, in.recorded, in.cellUses, in.oldestWrite = kept, recorded, cellUses, math.MaxInt
}

// resume returns the caller's state and value after one of a call's ways out.
func (in *interpreter) resume(s *summary, way exit, isFresh bool, aliases map[string]string) (state, value) {
	if !way.state.reached {
		return state{}, nil
	}
	after := in.state
	after.checks = after.checks.and(renamed(way.state.checks.beyond(s.entry.checks), aliases))
	keepBelow := 0
	if isFresh {
		keepBelow = s.firstSlot
	}
	// Going on from the callee's state shows its effects, and spares copying records that it has not changed.
	if isFresh && (s.hasEffects || len(aliases) == 0 && way.value.has(recordKind) && way.state.changed == after.changed) {
		after.variables, after.changed, keepBelow = way.state.variables, way.state.changed, math.MaxInt
	}
	return after, in.detachFrom(way.state, way.value, keepBelow, func(a *atom) value {
		if len(aliases) > 0 {
			a = a.retaint(func(_ int, t *taint) { t.name = behavior.Unalias(t.name, aliases) })
		}
		if given := renamed(a.given.beyond(s.entry.checks), aliases); !identical(given, a.given) {
			a = a.with(func(a *atom) { a.given = given })
		}
		return value{a}
	})
}

func renamed(c checks, aliases map[string]string) checks {
	if len(aliases) == 0 {
		return c
	}
	result := make(checks, len(c))
	for i, entry := range c {
		entry.name = behavior.Unalias(entry.name, aliases)
		result[i] = entry
	}
	return result
}
