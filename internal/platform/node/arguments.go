package node

import (
	_ "embed" // the table
	"fmt"
	"slices"
	"strings"
	"sync"
)

//go:embed arguments.txt
var argumentTable string

var refusedArguments = sync.OnceValue(func() map[string]string { return readTable(argumentTable) })

// A Function is one of Node's, by its path: "node:path.join".
type Function string

// IsRecorded reports whether it is known which arguments the function refuses.
func (f Function) IsRecorded() bool {
	return strings.HasPrefix(string(f), "node:") && refusedArguments()[string(f)] != ""
}

// Refuses reports whether every known release throws on a kind of value as the argument at an index.
func (f Function) Refuses(index int, kind Kind) bool {
	return slices.Contains(strings.Fields(refusedArguments()[string(f)]), fmt.Sprintf("%d:%s", index, kind))
}

// A Kind is a sort of JavaScript value, as testdata/arguments.mjs names them.
type Kind string

// The kinds.
const (
	Absent    Kind = "absent"
	Undefined Kind = "undefined"
	Null      Kind = "null"
	Boolean   Kind = "boolean"
	Number    Kind = "number"
	Negative  Kind = "negative"
	NaN       Kind = "NaN"
	String    Kind = "string"
	Object    Kind = "object" // a plain one
	Array     Kind = "array"
	Callable  Kind = "function"
	Promise   Kind = "promise"
)

// Words returns the kind as a message has it.
func (k Kind) Words() string {
	switch k {
	case Absent:
		return "nothing"
	case Undefined, Null, NaN:
		return string(k)
	case Negative:
		return "a negative number"
	case Object, Array:
		return "an " + string(k)
	default:
		return "a " + string(k)
	}
}
