// Package behavior holds what flow analysis found that a package's functions do. Rules read it.
//
// Calls that share a summary share its Body, so the bodies form a graph. Walk visits it in time
// linear in its size.
package behavior

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An Analysis is the result for a whole package.
type Analysis struct {
	// Roots are the handlers in the order of registration, then onLoad and onUnload, then the modules.
	Roots []*Root
	// Unreached returns the names used in functions that the code refers to, and no root was seen to call.
	Unreached func() map[string]bool
	// Steps is the work that it took, the same on every machine. Tests bound it.
	Steps int
}

// Complete reports whether every root was followed to its end. Before calling something unused, a
// rule must also ask Code.Complete, and look for Escapes that could hide a use.
func (a *Analysis) Complete() bool {
	return !slices.ContainsFunc(a.Roots, func(root *Root) bool { return root.Incomplete })
}

// Where returns the roots that pass a test.
func (a *Analysis) Where(test func(*Root) bool) []*Root {
	var found []*Root
	for _, root := range a.Roots {
		if test(root) {
			found = append(found, root)
		}
	}
	return found
}

// A Role is why a host runs a root.
type Role uint8

// The roles.
const (
	Handler  Role = iota // a definition's handler, or a hook
	Callback             // another function of a definition, such as a resource's list
	Unlisted             // a handler of every tool, asked for a name that it knows and that no list offers
	OnLoad
	OnUnload
	Module // the top level of the package's own modules
)

// A Root is code that the host runs.
type Root struct {
	Role       Role
	Definition *model.Definition // nil for OnLoad, OnUnload and Module
	Function   *model.Function   // nil for a Module
	Body       *Body
	// Parameters are the function's own; one that is a pattern has no name.
	Parameters []Variable
	// Variadic says that it can see more parameters than those, or that they are not known.
	Variadic bool
	// Returns holds what it may return, with promises awaited, and Throws what its own code may throw.
	Returns, Throws Value
	// ForwardsArguments says that the object of the arguments may be used other than by a Read of a key.
	ForwardsArguments bool
	// Incomplete says that a limit cut its analysis short, or lost something that could hide a finding.
	Incomplete bool

	walks *walks // nil until its analysis is sealed
}

// IsTyped reports whether the root's arguments are typed by the user, and not sent by an agent.
func (r *Root) IsTyped() bool { return r.Definition != nil && r.Definition.Kind == model.Command }

// String names a root as messages do.
func (r *Root) String() string {
	switch r.Role {
	case OnLoad:
		return "onLoad"
	case OnUnload:
		return "onUnload"
	case Module:
		return "the module"
	default:
		return r.Definition.String()
	}
}

// A Site is a place in the code. Its span is looked up on demand, since few are ever reported.
type Site func() source.Span

// Span returns the place, or nowhere.
func (s Site) Span() source.Span {
	if s == nil {
		return source.Span{}
	}
	return s()
}

// A Body is what one function does itself, for one set of abstract arguments.
type Body struct {
	Uses        []*Use
	Reads       []*Read
	Writes      []*Read // assignments to a member of the arguments, or of anything with a known Path
	Comparisons []*Comparison
	Escapes     []*Escape
	Exposures   []*Exposure
	Misuses     []*Misuse
	Calls       []*Call
	// ForwardsArguments is as in Root, for this function alone.
	ForwardsArguments bool
}

// IsEmpty reports whether there is nothing in it, or below it.
func (b *Body) IsEmpty() bool {
	return len(b.Uses)+len(b.Reads)+len(b.Writes)+len(b.Comparisons)+len(b.Escapes)+len(b.Exposures)+len(b.Misuses)+len(b.Calls) == 0 &&
		!b.ForwardsArguments
}

// A Call leads to another of the package's own functions, directly or as a callback.
type Call struct {
	Site Site
	Body *Body
	// Carries lists the root's arguments that are handed over; "" is the object that holds them all.
	Carries []string
	// Past holds the splices and guards that those arguments have been through already.
	Past []Site
	// Aliases is set where a summary stands for the call. It is keyed by the summary's names for arguments.
	Aliases map[string]Alias
	// Closes says that the callee, or a function that it is given, can see its maker's variables.
	Closes bool
	// Awaited says that the caller awaits or returns the result.
	Awaited bool
}

// An Alias is what a caller knows of an argument, and the summary of its callee does not.
type Alias struct {
	Name    string
	Spliced Site
}
