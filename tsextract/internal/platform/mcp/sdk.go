package mcp

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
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

// A release is what one copy of the stand-in imitates.
type release struct {
	converter schema.Converter
	// major is 0 for the copy under a framework, which refuses nothing: its caller is not the linted code.
	major int
}

// standIns is the state of the SDK's stand-ins during one run.
type standIns struct {
	copies   map[release]goja.Value
	refusals []refusal
	// isRevisiting says that the definitions are settled, and servers are made only to be watched.
	isRevisiting bool
	// isUnconnected says that a server has been made or added to since the last connect().
	isUnconnected bool
	// exchange is the latest HTTP request, or nil.
	exchange *exchange
	expressApps
}

// definitionSchemas are the exports with which code checks its own definitions.
var definitionSchemas = []string{"ToolSchema", "PromptSchema", "ResourceSchema", "ResourceTemplateSchema"}

// errorCodes are those of JSON-RPC, and the one that MCP adds for resources.
var errorCodes = sandbox.Members{"InvalidRequest": -32600, "MethodNotFound": -32601, "InvalidParams": -32602, "InternalError": -32603, "ResourceNotFound": -32002}

func (l *loader) provideSDK(specifier string) goja.Value {
	var classes goja.Value
	switch npm.PackageName(specifier) {
	case sdk1:
		classes = l.classesOf(release{l.converterOfSDK1(), 1})
	case sdk2, sdk2Node, sdk2Core:
		classes = l.classesOf(release{schema.MCP2, 2})
	default:
		return nil
	}
	members := sandbox.Members{"LATEST_PROTOCOL_VERSION": protocolVersion}
	for _, key := range l.Keys(classes) {
		members[key] = l.Get(classes, key)
	}
	members["isInitializeRequest"] = l.isInitializeRequest
	for _, name := range []string{"ErrorCode", "ProtocolErrorCode"} {
		members[name] = l.StandIn(specifier+"."+name, errorCodes)
	}
	for _, name := range definitionSchemas {
		members[name] = l.StandIn(specifier+"."+name, sandbox.Members{"parse": sandbox.Identity, "safeParse": func(call goja.FunctionCall) goja.Value {
			return l.NewObject(sandbox.Members{"success": true, "data": call.Argument(0)})
		}})
	}
	return l.StandIn(specifier, members)
}

// sdk returns the classes on which a framework is built, which list schemas with a given converter.
func (l *loader) sdk(converter schema.Converter) goja.Value {
	return l.classesOf(release{converter: converter})
}

func (l *loader) classesOf(r release) goja.Value {
	if l.copies[r] != nil {
		return l.copies[r]
	}
	classes := l.Run(sdkGlue, l.NewObject(sandbox.Members{
		"major": r.major,
		"observe": func(call goja.FunctionCall) goja.Value {
			l.isUnconnected = call.Argument(0).String() != "connect"
			l.noteChange()
			if l.isRevisiting || l.IsOnTrial() { // the definitions are settled
				return goja.Undefined()
			}
			arguments, _ := l.Items(call.Argument(2))
			return l.observe(r.converter, call.Argument(0).String(), goja.FunctionCall{This: call.Argument(1), Arguments: arguments})
		},
		"refuse": func(call goja.FunctionCall) goja.Value {
			if r.major > 0 {
				l.refuseCall(l.Object(call.Argument(0)), call.Argument(1))
			}
			return goja.Undefined()
		},
		"passToSDK": func(call goja.FunctionCall) goja.Value {
			l.passToSDK(call.Arguments, true)
			return goja.Undefined()
		},
		"isSince":      func(version string) bool { return r.major != 1 || !isBelow(l.version(sdk1), version) },
		"methodOf":     func(call goja.FunctionCall) goja.Value { return l.VM.ToValue(l.methodOf(call.Argument(0))) },
		"noteChange":   l.noteChange,
		"isRequest":    protocol.IsRequest,
		"capabilityOf": protocol.CapabilityOf,
		"toJSONSchema": func(call goja.FunctionCall) goja.Value {
			return l.toJSONSchema(r.converter, call.Argument(0), call.Argument(1).ToBoolean())
		},
		"toObject": l.toObject,
		"isZod":    func(call goja.FunctionCall) goja.Value { return l.VM.ToValue(zod.IsType(l.Realm, call.Argument(0))) },
		"unknown":  l.Unknown,
		"isKnown":  func(call goja.FunctionCall) goja.Value { return l.VM.ToValue(l.isKnown(call.Argument(0))) },
	}))
	for _, method := range protocol.Senders {
		l.NameAPI(l.Object(l.Get(l.Get(l.Get(classes, "Server"), "prototype"), method)), protocol.ServerPath+"."+method)
	}
	if l.copies == nil {
		l.copies = map[release]goja.Value{}
	}
	l.copies[r] = classes
	return classes
}

// noteChange ends a trial that changes what the server offers. A later one may call a tool that is switched off by then.
func (l *loader) noteChange() {
	if l.IsOnTrial() {
		l.MarkPartial()
		l.Doubt()
	}
}

// isKnown reports whether a value is known, and its keys too.
func (l *loader) isKnown(value goja.Value) bool {
	if goja.IsString(value) {
		return !l.HasUnknownText(value.String())
	}
	return !l.IsUnknown(value) && !slices.ContainsFunc(l.Keys(value), l.HasUnknownText)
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
			if method := protocol.MethodOf(step); method != "" {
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
		node := zod.Read(l.Realm, wrapped, at)
		if root := node.Value; node.Kind == schema.JSON && (root.HasKnownKeys() || root.Type() == jsontree.Array) && root.Get("type") == nil {
			// The SDK spreads it into an object that has the type.
			node.Value = (&jsontree.Value{Kind: jsontree.Object, Members: root.Members, Span: root.Span}).Set("type", jsontree.NewString("object"))
		}
		return node, schema.AsWritten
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
