package model

import "github.com/weavetab-lint/weavetab-lint/internal/text/source"

// A Tree answers questions about the resolved syntax of the package's own code in one bundle. Each
// answer is worked out when it is asked for.
type Tree interface {
	// Globals returns the uses of a name that nothing declares, such as "process" or "import.meta".
	Globals(name string) []Use
	// Calls returns the calls of a function or method, and the constructions of a class, of that name.
	Calls(name string) []Call
	// Bindings returns the variables that the author has given that name.
	Bindings(name string) []Binding
	// Uses reports whether the code has a property of that name, or uses a string with that text.
	Uses(text string) bool
}

// A Use is one mention of a global.
type Use struct {
	Span source.Span
	// Chain is the name with the members that are read from it, such as "process.env.HOME".
	Chain     string
	ChainSpan source.Span
	// IsAssigned says that the chain is assigned to, and Call that it is called.
	IsAssigned bool
	Call       *Call
	// ComparedWith is the other side of the test for equality that the chain stands in.
	ComparedWith   *Operand
	ComparisonSpan source.Span
	Timing
}

// A Timing tells when some code runs.
type Timing struct {
	// OnLoad says that it runs whenever its module is loaded: it is in no function, branch, try or typeof.
	OnLoad bool
}

// A Call is a call or a "new".
type Call struct {
	Span source.Span // of the callee
	// Callee is its chain of names, such as "z.string", or "" if it is anything else, as in f().g().
	Callee    string
	Arguments []Operand
	// Target is the variable or property that gets the result, or that of methods called on the result:
	// the a of { a: z.string().min(1) }.
	Target     string
	TargetSpan source.Span
	Timing
}

// An Operand is an argument, or one side of a comparison. Constants in it are resolved.
type Operand struct {
	Span source.Span
	// Text is what it is known to begin with, as a string, and IsLiteral says that this is all of it.
	Text      string
	IsLiteral bool
}

// A Binding is a declared variable, function or class.
type Binding struct {
	Span       source.Span
	IsConstant bool // nothing assigns to it after its initialisation
	References []source.Span
}
