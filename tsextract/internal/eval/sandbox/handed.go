package sandbox

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// A Handover is a function that was passed to an unknown one, which never calls it. It is the package's
// own, unless it was passed to a built-in module.
type Handover struct {
	Function goja.Value
	// Call is the result of that call, with its path and arguments.
	Call *Unknown
}

// handovers are those among the first unknown values.
type handovers struct {
	found   []Handover
	scanned int
}

// Handovers returns them in the order in which they were made.
func (r *Realm) Handovers() []Handover {
	found := r.handovers.found
	for _, unknown := range r.byID[r.handovers.scanned:] {
		for _, argument := range unknown.Arguments {
			target := argument
			if binding, ok := r.Bound(argument); ok {
				target = binding.Target
			}
			if r.FunctionOf(target) != nil || IsFunction(target) && !r.IsUnknown(target) && strings.HasPrefix(unknown.Path, "node:") {
				found = append(found, Handover{Function: argument, Call: unknown})
			}
		}
	}
	r.handovers = handovers{found, len(r.byID)}
	return slices.Clone(found)
}

// WasHanded reports whether an object literal was passed to a function of a package that is not there.
func (r *Realm) WasHanded(literal *goja.Object) bool { return r.handed[literal] }
