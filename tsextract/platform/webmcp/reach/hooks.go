package reach

import (
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
)

// patience is how long a promise is awaited, in simulated time.
const patience = 10 * time.Second

// idIn checks its argument, since the linted code can call the hooks too.
func (t *Tour) idIn(call goja.FunctionCall) int64 {
	id := call.Argument(0).ToInteger()
	if id < 0 || id >= int64(len(t.latest)) {
		t.Throw("", "no such function")
	}
	return id
}

func (t *Tour) offer(call goja.FunctionCall) goja.Value {
	id, value := t.idIn(call), call.Argument(1)
	if t.latest[id] = value; len(t.waiting[id]) < maxRevisits {
		t.waiting[id] = append(t.waiting[id], closure{value, t.Visit, t.Guessing})
	}
	return value
}

func (t *Tour) enter(call goja.FunctionCall) goja.Value {
	t.entered[t.idIn(call)] = true
	return goja.Undefined()
}

func (t *Tour) made(call goja.FunctionCall) goja.Value {
	t.Makers[t.Object(call.Argument(0))] = t.Trail()
	return call.Argument(0)
}

func (t *Tour) recover(call goja.FunctionCall) goja.Value {
	if site := int(call.Argument(1).ToInteger()); site >= 0 && site < len(t.Program.Bundle.Script.Text) && !t.Guessing {
		t.Gap(t.SpanAt(site), "what this registers is not checked: outside a browser it throws %q", t.Readable(t.Get(call.Argument(0), "message").String()))
	}
	return t.Unknown("code that needs a browser")
}

func (t *Tour) receiver(call goja.FunctionCall) goja.Value {
	value, method := call.Argument(0), call.Argument(1).String()
	switch unknown := t.AsUnknown(value); {
	case unknown == nil:
		return value
	case method == "then":
		return t.Resolved(func() goja.Value { return value })
	default:
		return t.Receiver(unknown, method)
	}
}

// await gives up on a promise that waits for an event, and goes on with an unknown value.
func (t *Tour) await(call goja.FunctionCall) goja.Value {
	value := call.Argument(0)
	then, ok := goja.AssertFunction(t.Get(value, "then"))
	if promise := sandbox.AsPromise(value); promise == nil || promise.State() != goja.PromiseStatePending || !ok {
		return value
	}
	raced, resolve, reject := t.VM.NewPromise()
	settling := func(settle func(any) error) goja.Value {
		return t.VM.ToValue(func(call goja.FunctionCall) goja.Value { return t.Must(goja.Undefined(), settle(call.Argument(0))) })
	}
	t.Must(then(value, settling(resolve), settling(reject)))
	t.Schedule(patience, settling(resolve), t.Unknown("an event"))
	return t.VM.ToValue(raced)
}

func (t *Tour) turn(call goja.FunctionCall) goja.Value {
	loop := call.Argument(0).ToInteger()
	// While the missing page cannot be to blame, the loop is left to the sandbox's own limit.
	if t.turns[loop]++; t.turns[loop] > maxTurns && (t.Visit != 0 || !t.IsCertain()) {
		t.Throw("", "a loop does not end")
	}
	return goja.Undefined()
}
