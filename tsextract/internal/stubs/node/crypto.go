package node

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// maxRandomBytes is what getRandomValues allows. Anything longer keeps its zeros.
const maxRandomBytes = 65536

// cryptoModule gives random values that are the same in every run. They cannot be unknown, because code
// that makes an identifier draws bytes until it has enough that it likes.
func (p *Process) cryptoModule(apiPath string) goja.Value {
	random := rand.New(rand.NewPCG(3, 4))
	fill := func(call goja.FunctionCall) goja.Value {
		if bytes := p.Object(call.Argument(0)); bytes != nil {
			for i := range min(p.Get(bytes, "length").ToInteger(), maxRandomBytes) {
				p.Must(nil, bytes.Set(strconv.FormatInt(i, 10), random.Uint32()))
			}
		}
		return call.Argument(0)
	}
	module := p.StandIn(apiPath, sandbox.Members{
		"getRandomValues": fill,
		"randomFillSync":  fill,
		"createHash":      p.createHash(false),
		"createHmac":      p.createHash(true),
		"randomBytes": func(call goja.FunctionCall) goja.Value {
			buffer := p.Get(p.Require("node:buffer"), "Buffer")
			allocate, _ := goja.AssertFunction(p.Get(buffer, "alloc"))
			size := p.VM.ToValue(max(0, min(call.Argument(0).ToInteger(), maxRandomBytes)))
			return fill(goja.FunctionCall{Arguments: []goja.Value{p.Must(allocate(buffer, size))}})
		},
		"randomInt": func(call goja.FunctionCall) goja.Value {
			low, high := int64(0), call.Argument(0).ToInteger()
			if goja.IsNumber(call.Argument(1)) {
				low, high = high, call.Argument(1).ToInteger()
			}
			if high-low <= 0 || sandbox.IsFunction(call.Argument(max(len(call.Arguments)-1, 0))) { // Node throws, or calls back
				p.Doubt()
				return p.Unknown(apiPath + ".randomInt()")
			}
			return p.VM.ToValue(low + random.Int64N(high-low))
		},
		"randomUUID": func(goja.FunctionCall) goja.Value {
			return p.VM.ToValue(fmt.Sprintf("%08x-0000-4000-8000-%012x", random.Uint32(), random.Uint32()))
		},
	})
	p.Set(module, "webcrypto", module)
	return module
}
