package model

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Server is one MCP server that the code creates.
type Server struct {
	// Name and Version are what it calls itself when a client connects. They are nil when absent, and
	// of kind Unknown when they cannot be known.
	Name, Version *jsontree.Value
	// Instructions is what it tells the model then, or nil.
	Instructions *jsontree.Value
	// Scope is that of its definitions.
	Scope int
	// Span is where it is created.
	Span source.Span
	// Stdio says that it speaks to its client over standard input and output.
	Stdio bool
	// Prints are the calls that wrote to standard output while it started.
	Prints []source.Span
	// SDK is the major version of the official SDK that the code imports. It is 0 for a copy that is
	// inlined, under a framework, and without an SDK.
	SDK int
	// Greeting is its answer to initialize, and Options is its constructor's second argument. Both are
	// nil where a framework makes them.
	Greeting, Options *jsontree.Value
	// Pages are its own handlers' answers to the requests for lists.
	Pages []Page
	// Intercepts says that code of its own stands between a registered tool's result and the client.
	Intercepts bool
	// ValidatesResults says that its SDK checks a tool's result before it is written as JSON.
	ValidatesResults bool
	// Refusals are what the real SDK would not have gone along with.
	Refusals []Refusal
	// Live is the server in the sandbox, where flow analysis of the module starts; rules never read it.
	Live any
}

// ServerOf returns the server that offers a definition. It is empty if there is none.
func (c *Code) ServerOf(d *Definition) *Server {
	if d.Platform != MCP || len(c.Servers) == 0 {
		return &Server{}
	}
	// Only the servers of a plain start are kept, and a forced branch most often adds to the first.
	return &c.Servers[max(slices.IndexFunc(c.Servers, func(s Server) bool { return s.Scope == d.Scope }), 0)]
}

// A Page is one answer to a request for a list.
type Page struct {
	Method string // such as "tools/list"
	// Result lacks the items that became definitions. It is nil when the handler returns nothing.
	Result *jsontree.Value
	// Span is the call that set the handler.
	Span source.Span
}

// A Refusal is a use of the SDK that the real one answers with an error. The stand-in notes it and
// goes on, so that the definitions are still checked.
type Refusal struct {
	Kind          RefusalKind
	Span          source.Span
	Message, Help string
	// Unsure says that a real run may go otherwise: it rests on something unknown or on timing, or the
	// code catches the error.
	Unsure bool
}

// A RefusalKind sorts refusals by the rule that reports them.
type RefusalKind string

// The kinds.
const (
	Misuse     RefusalKind = "misuse"     // an import or a call that the SDK does not allow
	Undeclared RefusalKind = "undeclared" // a call that needs a capability which the server lacks
	Unanswered RefusalKind = "unanswered" // something is offered, and no function answers for it
	Shared     RefusalKind = "shared"     // one server or transport is used for several clients
	Throws     RefusalKind = "throws"     // the code that answers a request throws, or never answers
)

// A Passing is how a handler gets what the client sent.
type Passing uint8

// The ways.
const (
	// AsArguments is a first parameter that holds the arguments by name.
	AsArguments Passing = iota
	// AsNothing is for a handler whose first parameter, if it has one, is the SDK's own context.
	AsNothing
	// AsRequest is a first parameter that is the JSON-RPC request, with params.name and
	// params.arguments, or params.uri. One such handler serves every definition of its kind.
	AsRequest
	// AsURI is a URL followed by the variables of the resource's template.
	AsURI
	// AsUnknown is for an inferred definition, whose first parameter may be the arguments or hold them.
	AsUnknown
)
