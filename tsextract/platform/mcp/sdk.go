package mcp

import (
	_ "embed"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/zod"
)

const (
	sdk1     = "@modelcontextprotocol/sdk"
	sdk2     = "@modelcontextprotocol/server"
	sdk2Node = "@modelcontextprotocol/node"
	sdk2Core = "@modelcontextprotocol/core"
)

var (
	//go:embed glue/sdk.js
	sdkScript string
	sdkGlue   = sandbox.NewGlue("mcp:sdk", sdkScript)
)

// requestMethods gives the method that each of the SDK's exported schemas stands for.
var requestMethods = map[string]string{
	"InitializeRequestSchema": "initialize", "InitializedNotificationSchema": "notifications/initialized",
	"ListToolsRequestSchema": "tools/list", "CallToolRequestSchema": "tools/call",
	"ListPromptsRequestSchema": "prompts/list", "GetPromptRequestSchema": "prompts/get",
	"ListResourcesRequestSchema": "resources/list", "ListResourceTemplatesRequestSchema": "resources/templates/list",
	"ReadResourceRequestSchema": "resources/read",
}

func (l *loader) provideSDK(specifier string) goja.Value {
	var classes goja.Value
	switch bundle.PackageName(specifier) {
	case sdk1:
		classes = l.sdk(l.converterOfSDK1())
	case sdk2, sdk2Node, sdk2Core:
		classes = l.sdk(schema.MCP2)
	default:
		return nil
	}
	members := sandbox.Members{"LATEST_PROTOCOL_VERSION": protocolVersion}
	for _, key := range l.Keys(classes) {
		members[key] = l.Get(classes, key)
	}
	return l.StandIn(specifier, members)
}

// sdk returns the classes of the SDK that lists schemas with a given converter.
func (l *loader) sdk(converter schema.Converter) goja.Value {
	if l.copies[converter] == nil {
		l.copies[converter] = l.Run(sdkGlue,
			l.VM.ToValue(func(call goja.FunctionCall) goja.Value {
				arguments, _ := l.Items(call.Argument(2))
				method, observed := call.Argument(0).String(), goja.FunctionCall{This: call.Argument(1), Arguments: arguments}
				l.checkCapability(method, observed)
				return l.observe(converter, method, observed)
			}),
			l.VM.ToValue(func(call goja.FunctionCall) goja.Value { return l.VM.ToValue(l.methodOf(call.Argument(0))) }),
			l.VM.ToValue(func(call goja.FunctionCall) goja.Value {
				return l.toJSONSchema(converter, call.Argument(0), call.Argument(1).ToBoolean())
			}),
			l.VM.ToValue(l.toObject),
			l.VM.ToValue(func(call goja.FunctionCall) goja.Value { return l.Unknown(call.Argument(0).String()) }),
		)
	}
	return l.copies[converter]
}

// converterOfSDK1 takes a range to mean the newest release that it admits, as a fresh install does.
func (l *loader) converterOfSDK1() schema.Converter {
	if isBelow(l.version(sdk1), "1.23.0") {
		return schema.MCPLegacy
	}
	return schema.MCP1
}

// methodOf names the request that a handler is set for: by a string, one of the stand-in's schemas, or
// a Zod object with a literal method.
func (l *loader) methodOf(request goja.Value) string {
	if goja.IsString(request) {
		return request.String()
	}
	if unknown := l.AsUnknown(request); unknown != nil {
		for step := range strings.SplitSeq(unknown.Path, ".") {
			if method, ok := requestMethods[step]; ok {
				return method
			}
		}
		return ""
	}
	if literal := l.Get(l.Get(request, "shape"), "method"); zod.IsType(l.Realm, literal) {
		if values := zod.Read(l.Realm, literal, source.Span{}).Values; len(values) > 0 {
			return values[0].Str()
		}
	}
	return ""
}

func (l *loader) toJSONSchema(converter schema.Converter, value goja.Value, isInput bool) goja.Value {
	node, converter := l.readSchema(value, source.Span{}, converter)
	served := converter.Output(node)
	if isInput {
		served = converter.Input(node)
	}
	if served.JSON == nil {
		return l.Unknown("a schema that cannot be listed")
	}
	return zod.ToValue(l.Realm, served.JSON)
}

// readSchema also returns the converter that applies, which is none for what fromJsonSchema wraps.
func (l *loader) readSchema(value goja.Value, at source.Span, converter schema.Converter) (*schema.Node, schema.Converter) {
	if !value.ToBoolean() {
		return nil, converter
	}
	if wrapped := l.Get(value, "~jsonSchema"); !goja.IsUndefined(wrapped) && !l.IsUnknown(wrapped) {
		value, converter = wrapped, schema.AsWritten
	}
	return zod.Read(l.Realm, value, at), converter
}

// toObject wraps a raw shape in an object of the Zod version that its fields have.
func (l *loader) toObject(call goja.FunctionCall) goja.Value {
	shape := call.Argument(0)
	keys := l.Keys(shape)
	if len(keys) == 0 || zod.IsType(l.Realm, shape) {
		return shape
	}
	l.Demand(shape, keys...) // the SDK looks at every value to tell a shape from a schema
	if !zod.IsType(l.Realm, l.Get(shape, keys[0])) {
		return shape
	}
	library := "zod/v3"
	if l.Get(l.Get(shape, keys[0]), "_zod").ToBoolean() {
		library = "zod/v4"
	}
	object, _ := goja.AssertFunction(l.Get(l.Require(library), "object"))
	return l.Must(object(goja.Undefined(), shape))
}

func isBelow(versions, limit string) bool {
	admitted, ok := npm.ParseRange(versions)
	later, _ := npm.ParseRange(">=" + limit)
	return versions != "" && ok && !admitted.Overlaps(later)
}
