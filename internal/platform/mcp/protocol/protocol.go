// Package protocol is what MCP and its TypeScript SDK demand of a server: one schema of the messages, a
// check of partly known values against it, and tables of the SDK's exports.
package protocol

import (
	_ "embed"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

//go:embed protocol.schema.json
var schemaText string

var document = sync.OnceValue(func() *jsontree.Value { return manifest.Parse(&source.File{Text: schemaText}).Get() })

// A Type is the name of a definition in protocol.schema.json.
type Type string

// What a server sends.
const (
	Greeting        Type = "InitializeResult"
	Tool            Type = "Tool"
	ToolResult      Type = "CallToolResult"
	ToolResult1     Type = "CallToolResult1" // under version 1 of the SDK
	Content         Type = "Content"         // a result of which only the blocks are passed on
	PromptResult    Type = "GetPromptResult"
	ResourceResult  Type = "ReadResourceResult"
	ResourceList    Type = "ListResourcesResult"
	ElicitRequest   Type = "ElicitRequest"
	SamplingRequest Type = "CreateMessageRequest"
	Notification    Type = "Notification"
)

// ResultOf returns the type of what a definition's handler returns, under a major version of the SDK.
func ResultOf(kind model.Kind, major int) Type {
	switch {
	case kind == model.Prompt:
		return PromptResult
	case kind == model.Resource:
		return ResourceResult
	case major == 1:
		return ToolResult1
	default:
		return ToolResult
	}
}

// What the SDK is given, and makes those from.
const (
	ServerOptions   Type = "ServerOptions"
	ToolOptions     Type = "ToolOptions"
	ToolOptions1    Type = "ToolOptions1" // under version 1 of the SDK
	PromptOptions   Type = "PromptOptions"
	PromptOptions1  Type = "PromptOptions1"
	ResourceOptions Type = "ResourceOptions"
)

// Lists gives the type of the answer to each request for a list.
var Lists = map[string]Type{
	"tools/list": "ListToolsResult", "prompts/list": "ListPromptsResult",
	"resources/list": ResourceList, "resources/templates/list": "ListResourceTemplatesResult",
}

// Check returns what is wrong with a value that evaluation found, which may be absent.
func (t Type) Check(value *jsontree.Value) []Violation {
	c := checker{root: document(), isBuiltIn: true, isExact: true}
	return c.value(t.schema(), behavior.Value{lift(value, maxDepth)}, place{})
}

// CheckShape returns what is wrong with something that a handler may return or send.
func (t Type) CheckShape(shape behavior.Shape) []Violation { return Call{}.Check(t, shape) }

// Check is CheckShape for the result of a call.
func (call Call) Check(t Type, shape behavior.Shape) []Violation {
	c := checker{Call: call, root: document(), isBuiltIn: true}
	return c.value(t.schema(), behavior.Value{shape}, place{})
}

func (t Type) schema() *jsontree.Value { return document().Get("$defs", string(t)) }

// An Extension is the protocol's types together with those of a host that builds on them.
type Extension struct{ root *jsontree.Value }

// Extend reads a schema that is written like protocol.schema.json, and may refer to its definitions.
func Extend(text string) Extension {
	root := manifest.Parse(&source.File{Text: text}).Get()
	types := root.Get("$defs")
	types.Members = append(types.Members, document().Get("$defs").Members...)
	return Extension{root}
}

// CheckShape is Type.CheckShape for one of the extension's types.
func (e Extension) CheckShape(name string, shape behavior.Shape) []Violation {
	c := checker{root: e.root, isBuiltIn: true}
	return c.value(e.root.Get("$defs", name), behavior.Value{shape}, place{})
}

// CheckOutput returns what a tool's own output schema refuses in its structured content.
func (call Call) CheckOutput(schema *jsontree.Value, content behavior.Value) []Violation {
	c := checker{Call: call, root: schema}
	return c.value(schema, content, place{path: []string{"structuredContent"}})
}

// CheckStructured is CheckOutput for the whole result of a trial, as the client gets it. The schema may be nil.
func CheckStructured(schema, result *jsontree.Value) []Violation {
	content := result.Get("structuredContent")
	if content == nil && schema.Type() == jsontree.Object && !result.Get("isError").Truthy() {
		return []Violation{Unstructured()}
	}
	if content == nil {
		return nil
	}
	c, value := checker{root: schema, isExact: true}, behavior.Value{lift(content, maxDepth)}
	return append(c.value(schema, value, place{path: []string{"structuredContent"}}), CheckJSON(value)...)
}

// Unstructured is the violation of a result that lacks what its tool's output schema promises.
func Unstructured() Violation {
	return Violation{
		Path: []string{"structuredContent"}, Found: `no "structuredContent"`, IsOfMissing: true,
		Help: "return { content, structuredContent }, as its outputSchema promises, or set isError",
	}
}

// maxDepth is as deep as the protocol's types go.
const maxDepth = 6

var nativeForms = map[string]behavior.Form{
	jsontree.Promise: behavior.AsPromise, jsontree.BigInt: behavior.AsBigInt, jsontree.Date: behavior.AsDate,
	jsontree.Set: behavior.AsSet, jsontree.Map: behavior.AsMap,
	jsontree.Buffer: behavior.AsBuffer, jsontree.URL: behavior.AsURL, jsontree.NotFinite: behavior.AsNotFinite,
}

// lift states a value as flow analysis would, so that one check serves both.
func lift(value *jsontree.Value, depth int) behavior.Shape {
	shape := behavior.Shape{Site: value.Where, Known: true}
	switch kind := value.Type(); {
	case kind == jsontree.Absent:
		shape.Kind = behavior.Undefined
	case kind == jsontree.Unknown:
		shape.Form = nativeForms[value.Text]
	case kind == jsontree.Null:
		shape.Kind = behavior.Null
	case kind == jsontree.Function:
		shape.Kind = behavior.Function
	case kind == jsontree.Bool:
		shape.Kind, shape.Truth = behavior.Boolean, value.Bool
	case kind == jsontree.Number:
		shape.Kind, shape.Number = behavior.Number, value.Number
	case kind == jsontree.String:
		shape.Kind, shape.Pieces = behavior.Text, []behavior.Piece{{Constant: value.Text}}
	case kind == jsontree.Array && depth > 0:
		shape.Kind = behavior.List
		for _, item := range value.Items {
			shape.Items = append(shape.Items, lift(item, depth-1))
		}
	case kind == jsontree.Object && depth > 0:
		shape.Kind, shape.Open = behavior.Record, value.HidesKeys()
		for _, member := range value.Entries() {
			inner := depth - 1
			if member.Key == "inputSchema" || member.Key == "outputSchema" {
				inner = min(inner, 2) // the protocol says nothing of a property's schema
			}
			key := func() source.Span { return member.KeySpan }
			shape.Fields = append(shape.Fields, behavior.Field{Name: member.Key, Key: key, Value: behavior.Value{lift(member.Value, inner)}})
		}
	}
	return shape
}
