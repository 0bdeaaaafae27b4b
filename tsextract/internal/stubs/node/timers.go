package node

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

func (p *Process) timersModule() goja.Value {
	tasks := map[*goja.Object]*sandbox.Task{}
	chain := func(call goja.FunctionCall) goja.Value { return call.This }
	prototype := p.NewObject(sandbox.Members{"ref": chain, "unref": chain, "refresh": chain, "hasRef": p.Returning(true)})
	start := func(call goja.FunctionCall, delay time.Duration, firstArgument int) goja.Value {
		timer := p.VM.CreateObject(prototype)
		tasks[timer] = p.Schedule(delay, call.Argument(0), slices.Clone(call.Arguments[min(firstArgument, len(call.Arguments)):])...)
		return timer
	}
	stop := func(call goja.FunctionCall) goja.Value {
		if task := tasks[p.Object(call.Argument(0))]; task != nil {
			p.Cancel(task)
		}
		return goja.Undefined()
	}
	return p.StandIn("node:timers", sandbox.Members{
		"setTimeout":   func(call goja.FunctionCall) goja.Value { return start(call, milliseconds(call.Argument(1)), 2) },
		"setImmediate": func(call goja.FunctionCall) goja.Value { return start(call, 0, 1) },
		// What repeats is upkeep, not start-up, so it never fires.
		"setInterval": func(goja.FunctionCall) goja.Value {
			p.MarkPartial()
			return p.VM.CreateObject(prototype)
		},
		"clearTimeout": stop, "clearImmediate": stop, "clearInterval": stop,
	})
}

func (p *Process) timersPromisesModule() goja.Value {
	return p.StandIn("node:timers/promises", sandbox.Members{
		"setTimeout": func(call goja.FunctionCall) goja.Value { return p.Sleep(call) },
		"setImmediate": func(call goja.FunctionCall) goja.Value {
			return p.Resolved(func() goja.Value { return call.Argument(0) })
		},
	})
}

// Sleep returns a promise of its second argument after as many milliseconds as its first.
func (p *Process) Sleep(call goja.FunctionCall) goja.Value {
	promise, resolve, _ := p.VM.NewPromise()
	value := call.Argument(1)
	p.Schedule(milliseconds(call.Argument(0)), p.VM.ToValue(func(goja.FunctionCall) goja.Value { return p.Must(value, resolve(value)) }))
	return p.VM.ToValue(promise)
}

// milliseconds reads a delay as Node does: one that is out of range is 1.
func milliseconds(value goja.Value) time.Duration {
	delay := value.ToInteger()
	if delay < 1 || delay >= 1<<31 {
		delay = 1
	}
	return time.Duration(delay) * time.Millisecond
}
