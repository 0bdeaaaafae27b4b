package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Converter is the code that stands between a definition and tools/list.
type Converter uint8

// The converters.
const (
	AsWritten Converter = iota // low-level request handlers and pages, which list JSON Schema themselves
	MCPLegacy                  // McpServer of @modelcontextprotocol/sdk before 1.23, which knows only Zod 3
	MCP1                       // McpServer of @modelcontextprotocol/sdk from 1.23
	MCP2                       // McpServer of @modelcontextprotocol/server
	FastMCP3                   // fastmcp up to 3
	FastMCP4                   // fastmcp from 4, which closes every object
	ZodOutput                  // toJSONSchema with its defaults, as the WebMCP kit calls it
)

// Served is what becomes of a schema.
type Served struct {
	// JSON is what is listed. It is nil when the failure prevents that, and any part may be unknown.
	JSON    *jsontree.Value
	Failure *Failure
	Losses  []Loss
	// Checked validates the arguments before the handler gets them. It is nil when nothing does.
	Checked *Node
}

// A Failure is an exception that a schema causes.
type Failure struct {
	Stage  Stage
	Span   source.Span
	Reason string
	Remedy string
}

// A Stage is when a failure happens.
type Stage uint8

// The stages.
const (
	Listing Stage = iota
	Registering
	Calling
	Describing // nothing throws, but the agent is told of no field
)

// A Loss is something that a conversion changes with no warning.
type Loss struct {
	Kind  LossKind
	Span  source.Span
	Field string // the parameter's name; "" for the schema as a whole
	What  string // the cause or the victim, such as ".refine()" or `"pattern"`
}

// A LossKind is what is lost.
type LossKind uint8

// The kinds of loss.
const (
	Emptied     LossKind = iota // every parameter, because of What
	Stringified                 // the field's type, which becomes string
	Dropped                     // the constraint What
)

const oneZod = "make every field a type of one version of Zod"

func failed(stage Stage, span source.Span, reason, remedy string) Served {
	return Served{Failure: &Failure{Stage: stage, Span: span, Reason: reason, Remedy: remedy}}
}

// Input returns what the converter makes of an input schema, which is nil when none is given.
func (c Converter) Input(n *Node) Served { return c.serve(n, true) }

// Output is Input for an output schema.
func (c Converter) Output(n *Node) Served {
	if n == nil {
		return Served{}
	}
	return c.serve(n, false)
}

// Results is Output, with the failure of every call when the SDK leaves a schema out of the list and
// still tries to check results against it.
func (c Converter) Results(n *Node) Served {
	served := c.Output(n)
	if c == MCP1 && n != nil && served.JSON == nil && served.Failure == nil {
		return failed(Calling, n.Span, "version 1 of the MCP SDK cannot check a result against "+n.Written(), "make the root of the output schema a plain z.object()")
	}
	return served
}

func (c Converter) serve(n *Node, input bool) Served {
	switch {
	case n != nil && n.Kind == JSON && n.Inner != nil && slices.Contains([]Converter{MCP2, FastMCP3, FastMCP4}, c):
		return c.serve(n.Inner, input) // what toJSONSchema returns is a Standard Schema too
	case n == nil && c == AsWritten:
		return Served{}
	case n == nil && (c == FastMCP3 || c == FastMCP4):
		return Served{JSON: noParameters(source.Span{}).Set("additionalProperties", jsontree.NewBool(false))}
	case n == nil:
		return Served{JSON: noParameters(source.Span{})}
	case n.Kind == Standard && c != AsWritten:
		return Served{JSON: n.Value, Checked: n.Inner}
	case n.Kind == Undetermined, n.Kind == Standard:
		return Served{JSON: unknownAt(n.Span), Checked: n}
	}
	switch c {
	case MCPLegacy:
		return mcpLegacy(n, input)
	case MCP1:
		return mcp1(n, input)
	case MCP2:
		return mcp2(n, input)
	case FastMCP3, FastMCP4:
		return fastMCP(n, c == FastMCP4 && input)
	case ZodOutput:
		return byZod4(n, Zod4Options{})
	default:
		return asWritten(n)
	}
}

func asWritten(n *Node) Served {
	stage := Listing
	switch {
	case n.Kind == JSON:
		return Served{JSON: n.Value}
	case n.Kind != Object || !n.Library.IsZod4() || n.Minor() == 0:
	case len(n.Fields) == 0: // from Zod 4.1 an object's own "type" is "object", which is all that clients ask for
		return Served{JSON: noParameters(n.Span)}
	default:
		stage = Describing
	}
	return failed(stage, n.Span, "a Zod schema is listed as it is, with no conversion to JSON Schema", "convert it with z.toJSONSchema() or zod-to-json-schema")
}

func byZod4(n *Node, options Zod4Options) Served {
	json, failure := ToJSONSchema(n, options)
	return Served{JSON: json, Failure: failure, Checked: n}
}

// byZod3 calls zod-to-json-schema as the MCP SDK does.
func byZod3(n *Node, input bool) Served {
	side := map[bool]string{true: "input", false: "output"}[input]
	options := only("strictUnions", jsontree.NewBool(true)).Set("pipeStrategy", text(side))
	served := Served{JSON: ZodToJSONSchema(n, options), Checked: n}
	if field, found := n.findField(func(field *Node) bool { return field.Library != Zod3 }); found {
		served.Failure = &Failure{Stage: Calling, Span: field.Span, Reason: quoted(field.Name) + " is not a Zod 3 type", Remedy: oneZod}
	}
	return served
}

func quoted(name string) string { return text(name).JSON() }

// findField passes over the fields that cannot be known.
func (n *Node) findField(match func(*Node) bool) (Field, bool) {
	i := slices.IndexFunc(n.Fields, func(field Field) bool { return field.Node.Kind != Undetermined && match(field.Node) })
	if i < 0 {
		return Field{}, false
	}
	return n.Fields[i], true
}

// isShape counts an empty object or array too, as the MCP SDK does.
func (n *Node) isShape() bool {
	return n.Kind == Shape || n.Kind == JSON && (n.Value.Type() == jsontree.Object || n.Value.Type() == jsontree.Array) && len(n.Value.Members)+len(n.Value.Items) == 0
}

func (n *Node) asObject(library Library) *Node {
	object := &Node{Kind: Object, Library: library, Span: n.Span, Fields: n.Fields}
	if field, found := n.findField(func(field *Node) bool { return field.Library.IsZod4() }); found {
		object.Behind = field.Node.Behind
	}
	return object
}
