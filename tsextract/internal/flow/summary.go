package flow

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// A summary is the outcome of a function for one widened input. An interpreter of its own works it
// out, so it is the same whichever root asks first, and all roots share it.
type summary struct {
	input            *input
	body             *behavior.Body
	returned, thrown exit
	cells            cells
	// The rest of its outcome is as in an interpreter.
	mayFail, acts, escapes, exposesUnknown, isIncomplete bool

	isPending bool
	// isInCycle says that it rests on a summary that was pending, other than itself. It then depends on
	// where the cycle of calls was entered, and is kept for one root alone.
	isInCycle bool
}

// A callStack is how far the root in hand has got with its summaries.
type callStack struct {
	// local holds those that are pending or in a cycle.
	local map[uint64]*summary
	// history is a hash of the outermost calls that have added to local, and so tells what is in it.
	history uint64
	// begun lists what the outermost call in progress has worked out.
	begun []*summary
	// pending are those being worked out, the innermost last.
	pending   []*summary
	pendingOf map[ast.Node][]*summary
}

func newCallStack() callStack {
	return callStack{local: map[uint64]*summary{}, pendingOf: map[ast.Node][]*summary{}}
}

// maxPending keeps nested summaries well within the stack of a goroutine.
const maxPending = 2000

// callBySummary is a call whose input is widened.
func (in *interpreter) callBySummary(f *function, this value, arguments []value, at ast.Node) value {
	var passed []cell
	var given *input
	var s *summary
	// A cell that the caller has changed is input too, once a summary turns out to use it.
	for seesStored, isShort := false, true; isShort; {
		given = in.widenCall(f, this, arguments, passed, seesStored)
		if len(in.stack.pending) == 0 {
			s = in.outermostSummary(given)
		} else {
			s = in.summaryOf(given)
		}
		used := without(in.cells.order, func(c cell) bool {
			return !s.cells.used[c] || !in.holdsNews(in.cells.copies[c])
		})
		needsStored := in.cells.seesStored && !seesStored && usesAny(s.cells.used, in.stored)
		isShort = len(missing(used, passed)) > 0 || needsStored
		passed, seesStored = union(passed, used), seesStored || needsStored
	}
	if s.input.key == given.key && (s.isPending || !s.body.IsEmpty()) {
		call := in.noteCall(s.body, f, this, arguments, at)
		call.Aliases = in.exportAliases(given.aliases)
	}
	if s.isPending { // a recursive call may return anything that it is given
		held := in.harmfulIn(arguments...)
		if held == nil || at != nil && in.returned == at && in.frame.scope.owner.Node == f.node { // what a tail call returns, the other calls return too
			return unknown
		}
		return in.mayReturn(unknown, held, at)
	}
	return in.apply(s, given)
}

func usesAny(used map[cell]bool, stored map[cell]*record) bool {
	for c := range used {
		if stored[c] != nil {
			return true
		}
	}
	return false
}

// outermostSummary is for a call that a root makes itself. Summaries in a cycle depend on those that the
// root has already, so roots with the same history share them: tools that one factory makes, for one.
func (in *interpreter) outermostSummary(given *input) *summary {
	w := &in.stack
	if s := w.local[given.key]; s != nil {
		return s
	}
	history := w.history
	mix(&history, given.key)
	if known, ok := in.cycles[history]; ok {
		for _, s := range known {
			w.local[s.input.key] = s
		}
		w.history = history
		return w.local[given.key]
	}
	w.begun = nil
	s := in.summaryOf(given)
	if s.isInCycle && !in.isSpent() {
		in.cycles[history] = without(w.begun, func(begun *summary) bool { return !begun.isInCycle })
		w.history = history
	}
	return s
}

func (in *interpreter) summaryOf(given *input) *summary {
	w, s := &in.stack, in.stack.local[given.key]
	// Recursion can make up inputs without end. It is followed into one more, if that brings something new.
	recurring := w.pendingOf[given.function.node]
	if s == nil && (len(recurring) > 1 || len(recurring) == 1 && !in.addsTo(recurring[0].input, given)) {
		s = recurring[len(recurring)-1]
	}
	if shared := in.summaries[given.key]; s == nil && shared != nil {
		return shared
	}
	if s == nil {
		s = &summary{input: given, body: given.callee.frame.body, isPending: true, isInCycle: len(recurring) > 0}
		w.local[given.key], w.pending, w.begun = s, append(w.pending, s), append(w.begun, s)
		w.pendingOf[given.function.node] = append(recurring, s)
		s.compute()
		w.pending, w.pendingOf[given.function.node] = w.pending[:len(w.pending)-1], recurring
	}
	switch caller := len(w.pending) - 1; {
	case in.isSpent(): // it may have been cut short
	case !s.isPending && !s.isInCycle:
		delete(w.local, given.key)
		in.summaries[given.key] = s
	case caller >= 0 && w.pending[caller] != s:
		w.pending[caller].isInCycle = true
	}
	return s
}

func (s *summary) compute() {
	in := s.input.callee
	if len(in.stack.pending) > maxPending {
		in.budget.steps = 0
	}
	in.costs[s.input.function.node] = &cost{active: 1}
	in.enter(s.input.function, s.input.this, s.input.arguments)
	s.returned, s.thrown, s.cells, s.isPending = in.frame.returned, in.catcher.thrown, in.cells, false
	s.mayFail, s.acts, s.escapes, s.isIncomplete = in.catcher.mayFail, in.effects > 0, in.escapes > 0, in.isIncomplete
	s.exposesUnknown = in.exposesUnknown
	if s.isIncomplete { // the caller goes on
		in.gather(&s.returned, s.input.entry, unknown)
	}
	in.finish()
	s.input.callee = nil
}

// apply makes the outcome of a summary that of a call.
func (in *interpreter) apply(s *summary, given *input) value {
	in.steps += len(s.cells.used) / 8
	for c := range s.cells.used {
		in.cells.use(c)
	}
	in.isIncomplete, in.exposesUnknown = in.isIncomplete || s.isIncomplete, in.exposesUnknown || s.exposesUnknown
	switch {
	case s.escapes:
		in.escape()
	case s.acts:
		in.act()
	}
	if s.mayFail {
		in.mayFail()
	}
	before := in.state
	in.throw(in.resume(s, s.thrown, given))
	in.state = before
	return in.resume(s, s.returned, given)
}

// resume goes on from one of a summary's exits, and returns its value in the caller's terms.
func (in *interpreter) resume(s *summary, way exit, given *input) value {
	if !way.state.reached {
		in.state = state{}
		return nil
	}
	t := newTransfer(in, way.state)
	t.translate = func(known *facts) *facts { return given.aliases.restore(known.since(s.input.entry.facts)) }
	t.convert = func(a *atom, _ *facts) value {
		return value{a.retaint(func(_ int, t *taint) { given.aliases.restoreTaint(t) })}
	}
	for i, copied := range s.input.records {
		t.records[copied.copy.id] = given.records[i].original
	}
	for i, copied := range s.input.scopes {
		t.scopes[copied.copy] = given.scopes[i].original
	}
	for _, copied := range s.input.slots {
		t.slots[copied.copy] = true
	}

	in.learn(t.translate(way.state.facts).withSettings(nil))
	for i, copied := range s.input.slots {
		if final := way.state.variables.get(copied.copy); !identical(final, s.input.entry.variables.get(copied.copy)) {
			in.setSlot(given.slots[i].original, t.value(final, nil))
		}
	}
	for i, copied := range s.input.records {
		if final := way.state.changed.get(copied.copy.id); final != nil {
			change := func(r *record) { t.changes(r, copied.copy, final) }
			in.mutateRecord(given.records[i].original, change)
			for _, twin := range given.twins {
				if twin.copy == given.records[i].copy {
					in.mutateRecord(twin.original, change)
				}
			}
		}
	}
	for _, c := range s.cells.order {
		copied := s.cells.copies[c]
		first := copied.holder.record
		if entered := s.input.entry.changed.get(first.id); entered != nil {
			first = entered
		}
		if final := way.state.changed.get(first.id); final != nil && final != first {
			in.changeCell(c, copied.loaded, func(r *record) { t.changes(r, first, final) })
		}
	}
	return t.value(way.value, nil)
}

// finish adds the work of an interpreter to that of the package.
func (in *interpreter) finish() { in.analysis.steps += in.steps }
