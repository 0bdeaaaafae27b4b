package sandbox

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// A trial is a call that is made once loading is over. Unlike loading, it stops at the first thing that may
// be otherwise under Node, so what it shows in the end is so.
type trial struct {
	// raised holds the exceptions so far, whether or not they were caught.
	raised      []goja.Value
	readSetting bool
}

// refuse throws, as Node would.
func (t *trial) refuse(r *Realm, refused model.Thrown) {
	thrown := r.VM.NewTypeError(refused.Message)
	r.refusals[thrown] = refused
	panic(thrown)
}

type trials struct {
	trial *trial // nil unless one is under way
	// refusals holds the errors that stand for Node's.
	refusals map[*goja.Object]model.Thrown
	// glued holds what glue has returned, until DoubtMisses has seen to it.
	glued        []goja.Value
	doubtsMisses bool
}

func (t *trials) hasHadTrial() bool { return t.refusals != nil }

// An Outcome is how a trial ended.
type Outcome struct {
	// Value is what was returned or thrown.
	Value goja.Value
	Threw bool
	// Raised holds every exception on the way, the last too.
	Raised []goja.Value
	// Unhandled is a rejection that nothing waited for, which ends a real process. It is nil for none.
	Unhandled goja.Value
	// ReadSetting says that the call has read something that differs between machines.
	ReadSetting bool
}

// maxTrialTasks is how many timers a trial waits for.
const maxTrialTasks = 100

// OnTrial runs a call for at most so many steps, and waits for its promise. It reports whether that came to a
// certain end. It changes the heap, so it must come after all that reads a Frozen.
func (r *Realm) OnTrial(steps int, call func() goja.Value) (outcome Outcome, isCertain bool) {
	r.trial, r.Failure, r.refusals = &trial{}, nil, map[*goja.Object]model.Thrown{}
	r.loop.tasks, r.loop.rejected, r.loop.finished = nil, nil, maxTasks-maxTrialTasks
	r.Allow(steps)
	defer func() {
		r.trial, r.Failure, r.stepLimit = nil, nil, 0
		r.VM.ClearInterrupt()
	}()
	// Promise jobs run when the outermost call returns, so the rest is done in one.
	promise := AsPromise(r.Call(r.VM.ToValue(func(goja.FunctionCall) goja.Value { return r.Resolved(call) }), goja.Undefined()))
	for promise != nil && promise.State() == goja.PromiseStatePending && r.step() {
	}
	r.Advance(time.Millisecond)
	if r.Failure != nil || promise == nil || promise.State() == goja.PromiseStatePending {
		return Outcome{}, false
	}
	outcome = Outcome{Value: promise.Result(), Threw: promise.State() == goja.PromiseStateRejected, Raised: r.trial.raised, ReadSetting: r.trial.readSetting}
	for _, rejected := range r.loop.rejected {
		if rejected != promise {
			outcome.Unhandled = rejected.Result()
		}
	}
	return outcome, true
}

// RunWaiting lets the timers fire that are left, and calls each function that was handed to unknown code, for at most
// so many steps each. What fails is passed over.
func (r *Realm) RunWaiting(steps int) {
	run := func(body func()) {
		r.Failure = nil
		r.Allow(steps)
		r.Host(body)
	}
	defer func(had bool) { r.HasPartialData = had }(r.HasPartialData) // a route goes through its request
	for i := 0; i < min(len(r.Handovers()), maxTrialTasks); i++ {
		handover := r.Handovers()[i]
		// One that is given an error first, and one that is given data first.
		for _, first := range []goja.Value{goja.Null(), r.Unknown("an argument")} {
			run(func() {
				r.Call(handover.Function, goja.Undefined(), first, r.Unknown("an argument"), r.Unknown("an argument"))
			})
		}
	}
	run(func() { r.Settle(maxTrialTasks) })
}

// Doubt ends a trial, if one is under way: the code has used something that a real run may find otherwise.
func (r *Realm) Doubt() {
	if r.trial != nil {
		r.record(&Failure{Cause: model.Undetermined})
		r.VM.Interrupt(r.Failure)
	}
}

func (r *Realm) noteRaised(thrown goja.Value) {
	r.LastRaised = thrown
	if r.trial != nil {
		r.trial.raised = append(r.trial.raised, thrown)
	}
}

// reporting names a logger, and those of its methods and of a request's context that only tell of something.
var reporting = strings.Fields("logger log trace debug verbose info notice warn warning error fatal child sendNotification notify reportProgress")

// use records that the code reads a member of an unknown value, or calls one of that name.
func (r *Realm) use(name string) {
	r.usedUnknown = true
	if !slices.Contains(reporting, name) {
		r.Doubt()
	}
}

// DoubtMisses makes it a doubt to read a member that a class of some glue lacks, since the real one has more.
func (r *Realm) DoubtMisses() {
	for _, made := range r.glued {
		classes := []goja.Value{made}
		for _, key := range r.Keys(made) {
			classes = append(classes, r.Get(made, key))
		}
		for _, class := range classes {
			if IsFunction(class) && !r.IsUnknown(class) {
				if prototype := r.Object(r.Get(class, "prototype")); prototype != nil && prototype.Prototype() == r.objectPrototype {
					r.NoteMisses(prototype, func(*goja.Object, string) *Absence { return nil })
				}
			}
		}
	}
	r.glued, r.doubtsMisses = nil, true
}
