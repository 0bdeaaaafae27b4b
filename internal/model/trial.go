package model

import (
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Trial is one call of a handler that ran to its end in the sandbox, and met nothing unknown on the way.
type Trial struct {
	Definition *Definition
	// IsList says that the function is the one that lists a template's resources.
	IsList bool
	// Request is the arguments, or the URI of a resource. It is nil for a list.
	Request *jsontree.Value
	// Result is what the client gets. It is nil when the handler throws, or returns nothing.
	Result *jsontree.Value
	// Thrown is nil when the handler returns.
	Thrown *Thrown
	// Slip is an error of the language that the handler threw, or caught and passed on as its failure.
	Slip *Thrown
}

// A Thrown is an exception.
type Thrown struct {
	Message string
	Span    source.Span // where the package's own code raised it
}
