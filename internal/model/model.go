// Package model describes what a package offers to an agent, in the same terms for every platform.
package model

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Kind is what a definition defines. Its value is the word that messages use.
type Kind string

// The kinds.
const (
	Tool     Kind = "tool"
	Prompt   Kind = "prompt"
	Resource Kind = "resource"
	Command  Kind = "command"
	Override Kind = "override" // Name is the tool that it replaces
	Removal  Kind = "removal"  // Name is the tool that it removes
	Hook     Kind = "hook"     // Name is the key or method as written, such as "beforeToolCall"
)

// A Definition is one thing that the code hands to its host, whether or not the host accepts it.
type Definition struct {
	Platform Platform
	Kind     Kind

	// Name and Description are nil when absent, and of kind Unknown when they cannot be known.
	Name, Description *jsontree.Value
	// Fields is the whole definition object. Schemas in it are of kind Unknown.
	Fields *jsontree.Value

	// Schema is the input schema or the prompt's arguments, nil when there is none.
	Schema *schema.Node
	// SchemaKey is the key that held Schema, such as "inputSchema".
	SchemaKey string
	// Output is the output schema, nil when there is none.
	Output *schema.Node
	// Converter is what turns both into JSON Schema. On Weavetab the host decides, and it is not read.
	Converter schema.Converter
	// OutputBy takes its place for Output, where only one of the two is wrapped in fromJsonSchema(). It may be nil.
	OutputBy *schema.Converter
	// Listed is the input schema that the server's own code lists, where that is not what Converter
	// makes of Schema. Schema still validates the arguments.
	Listed *jsontree.Value

	// Handler answers a call: a resource's read, a hook's function. It is nil when there is none.
	Handler *Function
	// Passing is how Handler gets what the client sent.
	Passing Passing
	// Callbacks are its other functions by key, such as a resource's "list".
	Callbacks map[string]*Function

	// Span is where to point at the definition: its name, or else where it is written.
	Span source.Span
	// Registration is the callee of the registering call, or the entry in a static list.
	Registration source.Span
	// Via is how it was handed over: a call such as "mcp.registerTool" or "hooks.beforeToolCall",
	// or, when Static, the key on the plugin object such as "tools" or "hooks.onPageNavigate".
	Via    string
	Static bool
	// Late marks a registration that happens only after onLoad has resolved.
	Late bool
	// Conditional marks a definition that exists only under some flag, setting or variable.
	Conditional bool
	// Disabled marks one that is registered, and switched off under the default settings.
	Disabled bool
	// Inferred marks one that starting the program did not show: it was found by passing over a failure,
	// by calling a function that nothing had called, or by its shape. It is Conditional too.
	Inferred bool
	// Scope tells apart the servers or pages of one package. Names clash only within one.
	Scope int
	// Page is set on WebMCP, and only there.
	Page *PageTool
}

// ServedOutput returns what becomes of the output schema.
func (d *Definition) ServedOutput() schema.Served {
	return cmp.Or(d.OutputBy, &d.Converter).Results(d.Output)
}

// String names the definition as messages do: `tool "page_audit"`, or "this tool" without a name.
func (d *Definition) String() string {
	name := d.Name.Str()
	switch {
	case name == "":
		return "this " + string(d.Kind)
	case d.Kind == Override || d.Kind == Removal:
		return fmt.Sprintf("the %s of %q", d.Kind, name)
	default:
		return fmt.Sprintf("%s %q", d.Kind, name)
	}
}

// A Function is a function value that evaluation found.
type Function struct {
	Span   source.Span // its head
	Length int         // JavaScript's length: parameters before the first default or rest
	Live   any         // the value in the sandbox, where flow analysis starts; rules never read it
	// Origin says where it comes from, unless it is the package's own code or wraps some.
	Origin string
	// InDependency says that Origin is an installed package, whose code was run.
	InDependency bool
}
