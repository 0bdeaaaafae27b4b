package model

import (
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A FailedCall is a trial call of a handler that failed, and met nothing unknown on the way.
type FailedCall struct {
	Definition *Definition
	// Request is the arguments, or the URI of a resource. It is nil when a template was asked for its list.
	Request *jsontree.Value
	Kind    FailureKind
	// Found words the error, or the fault in the result. Help may be empty.
	Found, Help string
	// Span is where the error was raised or the result was made, and Part is the result's faulty part. Either may be nowhere.
	Span, Part source.Span
}

// A FailureKind is how a call fails.
type FailureKind uint8

// The kinds.
const (
	Slipped  FailureKind = iota // the language or Node raises an error
	Refused                     // the client refuses the result
	Disowned                    // the handler answers that what is listed is not there
	Untried                     // the budget is spent, so neither this definition nor a later one is called
)

// A Thrown is an error that the language or Node raises in the package's own code.
type Thrown struct {
	Message string
	Span    source.Span
}
