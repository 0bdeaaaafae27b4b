package sandbox

import (
	"time"

	"github.com/dop251/goja"
)

// A trial is a call that is made once loading is over. Unlike loading, it stops at the first thing that may
// be otherwise under Node.

type trials struct {
	// trial is what the one under way has come to so far, or nil.
	trial *Outcome
	// refusals holds the errors that stand for Node's.
	refusals map[*goja.Object]*Slip
	// isMeant holds the errors that a throw statement was the first to raise.
	isMeant map[*goja.Object]bool
	// glued holds what glue has returned, until doubtMisses has seen to it.
	glued []goja.Value
}

// An Outcome is how a trial ended.
type Outcome struct {
	// Value is what was returned or thrown.
	Value goja.Value
	Threw bool
	// Raised holds the exceptions that rejected a promise, or that were caught by name.
	Raised []goja.Value
	// Unhandled is a rejection that nothing waited for, which ends a real process. It is nil for none.
	Unhandled goja.Value
	// UsedFigure says that a made-up value stood for one of a real machine, and UsedClock that the time was read.
	UsedFigure, UsedClock bool
}

// maxTrialTasks is how many timers a trial waits for.
const maxTrialTasks = 100

// OnTrial runs a call for at most so many steps, waits for its promise, and has judge look at the outcome within the same
// limit. It reports whether all that came to a certain end. It changes the heap, so it must follow all that reads a Frozen.
func (r *Realm) OnTrial(steps int, call func() goja.Value, judge func(Outcome)) (isCertain bool) {
	r.doubtMisses()
	r.trial, r.refusals = &Outcome{}, map[*goja.Object]*Slip{}
	r.isPartial = r.isPartial || len(r.loop.tasks) > 0
	r.loop.tasks, r.loop.rejected, r.loop.finished = nil, nil, maxTasks-maxTrialTasks
	r.loop.elapsed += time.Second // a real client is not as quick
	r.Allow(steps)
	defer func() {
		r.trial, r.Failure, r.stepLimit = nil, nil, 0
		r.VM.ClearInterrupt()
	}()
	// Promise jobs run when the outermost call returns.
	promise := AsPromise(r.Call(r.VM.ToValue(func(goja.FunctionCall) goja.Value { return r.Resolved(call) }), goja.Undefined()))
	isPending := func() bool { return promise == nil || promise.State() == goja.PromiseStatePending }
	for hasTasks := true; hasTasks && isPending(); {
		hasTasks = r.step()
	}
	r.Advance(time.Millisecond)
	if r.Failure != nil || isPending() {
		r.isPartial = r.isPartial || r.Program.HasLatch()
		return false
	}
	outcome := *r.trial
	outcome.Value, outcome.Threw = promise.Result(), promise.State() == goja.PromiseStateRejected
	for _, rejected := range r.loop.rejected {
		if rejected != promise {
			outcome.Unhandled = rejected.Result()
		}
	}
	return r.Try(func() { judge(outcome) }) && r.Failure == nil
}

// IsOnTrial reports whether one is under way.
func (r *Realm) IsOnTrial() bool { return r.trial != nil }
