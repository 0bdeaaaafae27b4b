package mcp

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

const fastMCP = "fastmcp"

var (
	//go:embed glue/fastmcp.js
	fastMCPScript string
	fastMCPGlue   = sandbox.NewGlue("mcp:fastmcp", fastMCPScript)
)

var fastMCPMethods = []string{"addTool", "addTools", "addPrompt", "addPrompts", "addResource", "addResources", "addResourceTemplate", "addResourceTemplates"}

// fastMCPForms are by the noun in the method's name.
var fastMCPForms = map[string]record.Form{
	"Tool":             {Kind: model.Tool, SchemaKeys: []string{"parameters"}, HandlerKey: "execute"},
	"Prompt":           {Kind: model.Prompt, HandlerKey: "load"},
	"Resource":         {Kind: model.Resource, HandlerKey: "load"},
	"ResourceTemplate": {Kind: model.Resource, HandlerKey: "load"},
}

func (l *loader) provideFastMCP(specifier string) goja.Value {
	if specifier != fastMCP {
		return nil
	}
	converter := schema.FastMCP4
	if isBelow(l.version(fastMCP), "4.0.0") {
		converter = schema.FastMCP3
	}
	add := func(call goja.FunctionCall) goja.Value {
		s, noun, value := l.serverOf(l.Object(call.Argument(0))), call.Argument(1).String(), call.Argument(2)
		d := l.Read(fastMCPForms[noun], value)
		d.Via, d.Converter, l.Trails[d] = "add"+noun, converter, append(l.Trails[d], l.Trail()...)
		if !l.IsUnknown(value) {
			d.Output, _ = l.readSchema(l.Get(value, "outputSchema"), d.Fields.Get("outputSchema").Where(), converter)
		}
		if d.Kind == model.Tool && d.Schema == nil || noun == "Resource" {
			d.Passing = model.AsNothing
		}
		s.add(&registration{Definition: d, filing: filing{noun, l.Get(value, "name").String()}, at: l.Callee()}, false)
		return goja.Undefined()
	}
	remove := func(call goja.FunctionCall) goja.Value {
		delete(l.serverOf(l.Object(call.Argument(0))).latest, filing{call.Argument(1).String(), call.Argument(2).String()})
		return goja.Undefined()
	}
	classes := l.Run(fastMCPGlue, l.sdk(schema.MCP1), l.VM.ToValue(add), l.VM.ToValue(remove), l.Require("node:events"), l.Unknown("fastmcp.FastMCP()"))
	return l.StandIn(fastMCP, sandbox.Members{"FastMCP": l.Get(classes, "FastMCP"), "UserError": l.Get(classes, "UserError")})
}
