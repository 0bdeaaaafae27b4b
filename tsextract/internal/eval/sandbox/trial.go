package sandbox

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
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
	// Raised holds the exceptions that rejected a promise, or that a catch clause gave a name to.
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

// Doubt ends a trial, if one is under way: the code has used something that a real run may find otherwise.
func (r *Realm) Doubt() {
	if r.trial != nil {
		r.record(&Failure{Cause: model.Undetermined})
		r.VM.Interrupt(r.Failure)
	}
}

func (r *Realm) noteRaised(thrown goja.Value) {
	r.LastRaised = thrown
	if r.trial != nil && !slices.ContainsFunc(r.trial.Raised, thrown.SameAs) {
		r.trial.Raised = append(r.trial.Raised, thrown)
	}
}

// noteThrow tells an error of the code's own from one that it has caught and throws on.
func (r *Realm) noteThrow(thrown goja.Value) {
	if object := r.Object(thrown); object != nil && thrown != r.LastRaised {
		r.isMeant[object] = true
	}
}

// IsMeant reports whether a throw statement of the package's own was the first to raise an error.
func (r *Realm) IsMeant(thrown goja.Value) bool { return r.isMeant[r.Object(thrown)] }

// reporting names a logger, and those of its methods and of a request's context that only tell of something.
var reporting = strings.Fields("logger log trace debug verbose info notice warn warning error fatal child sendNotification notify reportProgress")

// use records that the code reads a member of an unknown value, or calls one of that name.
func (r *Realm) use(name string) {
	r.usedUnknown = true
	if !slices.Contains(reporting, name) {
		r.Doubt()
	}
}

// doubtMisses makes it a doubt to read a member that a class of some glue lacks, since the real one has more.
func (r *Realm) doubtMisses() {
	for _, made := range r.glued {
		prototypes := r.rootPrototypes(made)
		for _, prototype := range prototypes {
			holder := node.Holder(r.Text(prototype.Get("constructor"), "name") + "()")
			r.OnMiss(prototype, func(_ goja.Value, key string) {
				// A method of its neighbour is a mistake: mcpServer.elicitInput(), for mcpServer.server.elicitInput().
				isNeighbours := slices.ContainsFunc(prototypes, func(other *goja.Object) bool { return slices.Contains(other.GetOwnPropertyNames(), key) })
				if !isNeighbours && !holder.Lacks(key) {
					r.doubtMiss(key)
				}
			})
		}
	}
	r.glued = nil
}

// doubtMiss passes over what awaiting a value and writing it as JSON look for.
func (r *Realm) doubtMiss(key string) {
	if key != "then" && key != "toJSON" {
		r.Doubt()
	}
}

// rootPrototypes returns those of the classes that some glue has made, unless they inherit from another.
func (r *Realm) rootPrototypes(made goja.Value) (prototypes []*goja.Object) {
	classes := []goja.Value{made}
	for _, key := range r.Keys(made) {
		classes = append(classes, r.Get(made, key))
	}
	for _, class := range classes {
		if IsFunction(class) && !r.IsUnknown(class) {
			if prototype := r.Object(r.Get(class, "prototype")); prototype != nil && prototype.Prototype() == r.objectPrototype && !slices.Contains(prototypes, prototype) {
				prototypes = append(prototypes, prototype)
			}
		}
	}
	return prototypes
}
