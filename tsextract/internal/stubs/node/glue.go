package node

import (
	_ "embed"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja_nodejs/buffer"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

var (
	//go:embed glue/async_hooks.js
	asyncHooksScript string
	//go:embed glue/buffer.js
	bufferScript string
	//go:embed glue/events.js
	eventsScript string
	//go:embed glue/language.js
	languageScript string
	//go:embed glue/stdin.js
	stdinScript string
	//go:embed glue/url.js
	urlScript string
	//go:embed glue/util.js
	utilScript string

	asyncHooksGlue = sandbox.NewGlue("node:async_hooks", asyncHooksScript)
	bufferGlue     = sandbox.NewGlue("node:buffer", bufferScript)
	eventsGlue     = sandbox.NewGlue("node:events", eventsScript)
	languageGlue   = sandbox.NewGlue("node:language", languageScript)
	stdinGlue      = sandbox.NewGlue("node:stdin", stdinScript)
	urlGlue        = sandbox.NewGlue("node:url", urlScript)
	utilGlue       = sandbox.NewGlue("node:util", utilScript)
)

// fromGlue makes a module of the object that some glue returns.
func (p *Process) fromGlue(apiPath string, glue sandbox.Glue, arguments ...goja.Value) *goja.Object {
	exports, members := p.Run(glue, arguments...), sandbox.Members{}
	for _, key := range p.Keys(exports) {
		members[key] = p.Get(exports, key)
	}
	return p.StandIn(apiPath, members)
}

func (p *Process) bufferModule() goja.Value {
	return p.fromGlue("node:buffer", bufferGlue, p.exportsOf(buffer.Require).Get("Buffer"), p.isUnknownFunction(), p.VM.ToValue(p.HasUnknownText),
		p.VM.ToValue(p.Checked("node:buffer.Buffer.from", sandbox.Nothing)), p.VM.ToValue(p.Doubt))
}

func (p *Process) utilModule() goja.Value {
	if slices.ContainsFunc([]string{"format", "inspect", "parseArgs", "decode"}, p.Program.Reads) { // which are only imitated
		p.MarkPartial()
	}
	return p.fromGlue("node:util", utilGlue, p.isUnknownFunction())
}

func (p *Process) eventsModule() goja.Value {
	emitter := p.Object(p.Run(eventsGlue))
	p.NameAPI(emitter, "node:events")
	return emitter
}

func (p *Process) newInput() goja.Value {
	return p.Run(stdinGlue, p.Require("node:events"), p.VM.ToValue(text(p, func(a ...string) goja.Value { return p.Unknown(a[0]) })))
}

func (p *Process) isUnknownFunction() goja.Value {
	return p.VM.ToValue(func(call goja.FunctionCall) goja.Value { return p.VM.ToValue(p.IsUnknown(call.Argument(0))) })
}
