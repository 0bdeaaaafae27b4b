package model

import "github.com/weavetab-lint/weavetab-lint/internal/text/source"

// A Gap is something that could not be analysed.
type Gap struct {
	Cause   Cause
	Message string
	Help    string      // when empty, the usual remedy for the cause
	Span    source.Span // may be nowhere
}

// A Cause sorts gaps by what the author can do about them.
type Cause uint8

// The causes.
const (
	SyntaxError  Cause = iota // the code does not parse or link
	LimitReached              // time, memory, size or depth ran out
	LoadFailure               // the code throws while loading, and would do so under Node too
	NoEntry                   // there is no file to start from
	Undetermined              // a value or a registration depends on something that cannot be known
	NotFollowed               // a handler is not the package's own code; no definition is missing
)
