package reach

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// How long a promise is awaited, in simulated time. One that waits for the package's own code gets longer,
// so that it is the innermost wait which is given up.
const (
	patience      = 10 * time.Second
	outerPatience = time.Hour
)

// Limits that count steps.
const (
	maxTurns = 10_000 // of one loop that counts nothing, in one visit
	// maxBlindTurns is for turns that make an unknown value and come no nearer to a tool, as when a loop goes
	// from a process to its unknown parent.
	maxBlindTurns = 200
	maxOpenings   = 5_000 // of one gate
)

func (t *Tour) installHooks() {
	for name, hook := range map[string]sandbox.Native{
		program.GateHook: t.gate, program.FilterHook: t.filter, program.MadeHook: t.made,
		program.OfferHook: t.offer, program.EnterHook: t.enter, program.RecoverHook: t.recover, program.AttemptHook: t.attempt,
		program.ReceiverHook: t.receiver, program.TurnHook: t.turn, program.AwaitHook: t.await,
	} {
		t.SetGlobal(name, hook)
	}
}

func (t *Tour) gate(call goja.FunctionCall) goja.Value {
	id, outcome := call.Argument(0).ToInteger(), call.Argument(1)
	gate := t.leads.Gates[id]
	if outcome.ToBoolean() == gate.Open {
		return outcome
	}
	t.Skipped = t.Skipped || gate.Hides
	if !t.opensGates || t.openings[id] == maxOpenings || t.isRecursing() {
		return outcome
	}
	t.openings[id]++
	t.Speculative = true
	return t.VM.ToValue(gate.Open)
}

// isRecursing reports whether a call is in progress twice over. A test there may be what ends that.
func (t *Tour) isRecursing() bool {
	trail := t.Trail()
	slices.Sort(trail)
	return len(slices.Compact(slices.Clone(trail))) < len(trail)
}

func (t *Tour) filter(call goja.FunctionCall) goja.Value {
	ofNames := t.leads.Filters[call.Argument(0).ToInteger()].OfNames
	predicate, ok := goja.AssertFunction(call.Argument(1))
	if !ok {
		return call.Argument(1)
	}
	return t.VM.ToValue(func(test goja.FunctionCall) goja.Value {
		item := test.Argument(0)
		mayBeTool := t.Object(item) != nil && !t.IsUnknown(item) || ofNames && goja.IsString(item)
		if mayBeTool && t.opensGates {
			t.Speculative = true
			return item
		}
		kept := t.Must(predicate(test.This, test.Arguments...))
		t.Skipped = t.Skipped || mayBeTool && !kept.ToBoolean()
		return kept
	})
}

// maxMade bounds the objects that are kept because they may be tools.
const maxMade = 50_000

func (t *Tour) made(call goja.FunctionCall) goja.Value {
	object := t.Object(call.Argument(0))
	if t.Makers[object] == nil && len(t.candidates) < maxMade && (t.Literal(object) != nil || t.noteInstance(object)) {
		t.Makers[object], t.candidates = t.Trail(), append(t.candidates, object)
		t.madeLiterals[t.Literal(object)] = true
	}
	return object
}

func (t *Tour) offer(call goja.FunctionCall) goja.Value {
	visited, value := &t.functions[call.Argument(0).ToInteger()], call.Argument(1)
	visited.latest = value
	if len(visited.waiting) < maxRevisits {
		visited.waiting = append(visited.waiting, closure{value, t.Visit, t.Guessing})
	}
	return value
}

func (t *Tour) enter(call goja.FunctionCall) goja.Value {
	t.functions[call.Argument(0).ToInteger()].entered = true
	return goja.Undefined()
}

func (t *Tour) recover(call goja.FunctionCall) goja.Value {
	if id := call.Argument(1).ToInteger(); id >= 0 && !t.Guessing && !t.leads.Sites[id].Optional {
		t.Gap(t.Program.CalleeSpan(t.leads.Sites[id].Callee), "what this registers is not checked: without a real host it throws %q",
			t.Readable(t.Get(call.Argument(0), "message").String()))
	}
	if t.Visit == 0 {
		t.Obstacle = t.Describe(call.Argument(0))
	}
	return t.lost()
}

// lost returns what stands for the result of code that has thrown.
func (t *Tour) lost() goja.Value {
	t.Speculative = true
	return t.Unknown("code that fails without a real host")
}

// attempt calls a function, or, given a second argument, waits for a promise. If that fails, the result is unknown.
func (t *Tour) attempt(call goja.FunctionCall) (result goja.Value) {
	value := call.Argument(0)
	if call.Argument(1).ToBoolean() {
		if onRejection, ok := goja.AssertFunction(t.Get(value, "catch")); ok && sandbox.AsPromise(value) != nil {
			return t.Must(onRejection(value, t.VM.ToValue(func(goja.FunctionCall) goja.Value { return t.lost() })))
		}
		return value
	}
	compute, _ := goja.AssertFunction(value)
	if !t.Try(func() { result = t.Must(compute(goja.Undefined())) }) {
		return t.lost()
	}
	return result
}

func (t *Tour) receiver(call goja.FunctionCall) goja.Value {
	if unknown, method := t.AsUnknown(call.Argument(0)), call.Argument(1).String(); unknown != nil && method != "then" && t.Receiver != nil {
		return t.Receiver(unknown, method)
	}
	return t.Thenable(call)
}

// await gives up on a promise that waits for an event, and goes on with an unknown value. It is called
// without arguments before the promise is made, to tell whether making that began another wait.
func (t *Tour) await(call goja.FunctionCall) goja.Value {
	if len(call.Arguments) == 0 {
		return t.VM.ToValue(t.waits)
	}
	value, limit := call.Argument(1), patience
	if call.Argument(0).ToInteger() != t.waits {
		limit = outerPatience
	}
	t.waits++
	promise := sandbox.AsPromise(value)
	if promise == nil || promise.State() != goja.PromiseStatePending {
		return value
	}
	then, ok := goja.AssertFunction(t.Get(value, "then"))
	if !ok {
		return value
	}
	raced, resolve, reject := t.VM.NewPromise()
	timeout := t.Schedule(limit, t.VM.ToValue(func(goja.FunctionCall) goja.Value {
		t.Speculative = true
		return t.Must(goja.Undefined(), resolve(t.Unknown("an event")))
	}))
	settling := func(settle func(any) error) goja.Value {
		return t.VM.ToValue(func(call goja.FunctionCall) goja.Value {
			t.Cancel(timeout)
			return t.Must(goja.Undefined(), settle(call.Argument(0)))
		})
	}
	t.Must(then(value, settling(resolve), settling(reject)))
	return t.VM.ToValue(raced)
}

// A loop is what a visit has seen of one loop that counts nothing.
type loop struct {
	turns, blindTurns  int
	progress, unknowns int // at its last turn
}

func (t *Tour) turn(call goja.FunctionCall) goja.Value {
	offset := call.Argument(0).ToInteger()
	last := t.loops[offset]
	now := loop{turns: last.turns + 1, progress: t.progress(), unknowns: t.UnknownCount()}
	if now.progress == last.progress && now.unknowns > last.unknowns {
		now.blindTurns = last.blindTurns + 1
	}
	t.loops[offset] = now
	// While nothing unknown can be to blame, the loop is left to the sandbox's own limit.
	if now.blindTurns > maxBlindTurns || now.turns > maxTurns && (t.Visit != 0 || !t.IsCertain()) {
		t.Throw("", "a loop does not end")
	}
	return goja.Undefined()
}

// progress grows whenever the run registers something, or makes what may be a tool.
func (t *Tour) progress() int { return t.SiteRuns + len(t.candidates) }
