package mount

import "math/bits"

// A Fault is a reason why a definition does not take effect. Faults combine as a set.
type Fault uint16

// The faults, from the most basic.
const (
	NotExported Fault = 1 << iota
	Unsupported
	Misplaced
	Late
	NeverApplied
	Malformed
	Nameless
	BadName
	Reserved
	BuiltIn
	NoHandler
	BadAddress
	NotGranted
	Duplicate
	Replaced
)

var reasons = [...]string{
	"the host does not reach it through the entry's export",
	"this release of the host has no such thing",
	"it is in a place that the host does not read",
	"it is registered after onLoad has finished",
	"the host records it and never applies it",
	"it is not an object",
	"it has no name",
	"its name is not valid",
	"its name or scheme is reserved",
	"a built-in tool has its name",
	"it has no handler",
	"its URI is missing or not valid",
	"its permission is not granted",
	"an earlier one has its name",
	"a later one has its name",
}

// String gives the most basic fault of the set as a clause, and "" for the empty set.
func (f Fault) String() string {
	if f == 0 {
		return ""
	}
	return reasons[bits.TrailingZeros16(uint16(f))]
}

func when(holds bool, f Fault) Fault {
	if holds {
		return f
	}
	return 0
}
