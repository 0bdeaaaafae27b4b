package node

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// Runtimes are the globals of Bun and Deno. One exists only if it is among Launch.Constants, since code
// that runs on Node too asks whether it does.
var Runtimes = []string{"Bun", "Deno"}

// constant returns the value of one of Launch.Constants.
func (p *Process) constant(name string) goja.Value {
	process := p.Require("node:process")
	env := p.Get(process, "env")
	switch name {
	case "Bun":
		bun := p.StandIn(name, sandbox.Members{"env": env, "main": absolute(p.Launch.Entry)})
		p.SetLazy(bun, "argv", func() goja.Value { return p.Get(process, "argv") })
		return bun
	case "Deno":
		read := func(call goja.FunctionCall) goja.Value { return p.Get(env, call.Argument(0).String()) }
		readText := func(call goja.FunctionCall) goja.Value {
			return p.readFile(goja.FunctionCall{Arguments: []goja.Value{call.Argument(0), p.VM.ToValue("utf8")}})
		}
		deno := p.StandIn(name, sandbox.Members{
			"cwd": p.Returning(Root), "exit": p.exit, "mainModule": fileURL(absolute(p.Launch.Entry)),
			"env": p.StandIn("Deno.env", sandbox.Members{
				"get": read, "toObject": p.Returning(env), "set": sandbox.Nothing,
				"has": func(call goja.FunctionCall) goja.Value { return p.VM.ToValue(!goja.IsUndefined(read(call))) },
			}),
			"readTextFileSync": readText,
			"readTextFile": func(call goja.FunctionCall) goja.Value {
				return p.Resolved(func() goja.Value { return readText(call) })
			},
		})
		p.SetLazy(deno, "args", func() goja.Value {
			p.NoteArguments()
			arguments := make([]any, len(p.Launch.Args))
			for i, argument := range p.Launch.Args {
				arguments[i] = argument
			}
			return p.VM.NewArray(arguments...)
		})
		return deno
	}
	return p.Unknown(name)
}
