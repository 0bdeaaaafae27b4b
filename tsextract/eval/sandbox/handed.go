package sandbox

import (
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

// Handovers returns them in the order in which they were made.
func (r *Realm) Handovers() []Handover {
	var found []Handover
	for _, unknown := range r.byID {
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
	return found
}
