package mcp

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

var (
	//go:embed glue/wire.js
	wireScript string
	wireGlue   = sandbox.NewGlue("mcp:wire", wireScript)
)

// greetOnStdin sends a client's first message. Code that answers it without an SDK is a server too.
func (l *loader) greetOnStdin() {
	client := l.Run(wireGlue, l.Get(l.Require("node:process"), "stdin"), l.VM.ToValue(initialize))
	greeting := sandbox.AsPromise(l.Call(l.Get(client, "greet"), goja.Undefined()))
	l.Advance(settleTime)
	if greeting == nil || l.Object(greeting.Result()) == nil || len(l.servers) > 0 {
		return
	}
	l.Call(l.Get(client, "adopt"), goja.Undefined(), l.sdk(schema.MCP1), greeting.Result())
	l.Gap(l.Program.Bundle.Sources[0].Top(), "this server speaks JSON-RPC without an SDK, so what its tools do with their arguments is not checked")
}
