package model

import (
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
	// Undeclared are the calls at which the SDK throws for want of a capability.
	Undeclared []Undeclared
	// Live is the server in the sandbox, where flow analysis of the module starts; rules never read it.
	Live any
}

// An Undeclared is the first call that needs a capability which its server has not declared.
type Undeclared struct {
	Capability string // "tools", "prompts" or "resources"
	Span       source.Span
	// Late says that it is a registration, which would have declared the capability had it come before connect.
	Late bool
	// Unsure says that a real start may go otherwise: a branch was forced, or the order rests on something unknown.
	Unsure bool
	// Caught says that the code may catch the error and go on.
	Caught bool
}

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
)
