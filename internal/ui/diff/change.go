package diff

import (
	"iter"
	"slices"
)

// An Impact is what a change means for those who use the older release.
type Impact string

// The impacts, from the gravest.
const (
	Breaking   Impact = "breaking"   // something that worked may no longer
	Wider      Impact = "wider"      // the package may do more on its user's machine
	Undecided  Impact = "unknown"    // it could not be compared
	Misleading Impact = "version"    // the version number understates the changes
	Addition   Impact = "addition"   // something new is offered or accepted
	Compatible Impact = "compatible" // wording, defaults and permissions given up
)

var impacts = []Impact{Breaking, Wider, Undecided, Misleading, Addition, Compatible}

func (i Impact) rank() int { return slices.Index(impacts, i) }

// An Action is what happened to the subject of a change.
type Action string

// The actions.
const (
	Added   Action = "added"
	Removed Action = "removed"
	Changed Action = "changed"
)

// A Change is one difference between two releases.
type Change struct {
	Impact Impact `json:"impact"`
	Action Action `json:"action,omitempty"` // empty when it could not be told
	// Kind is "tool", "prompt", "resource", "command", "permission", "pin", "version" or "package".
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	// Argument is the place in an input schema, such as "filter.tags[]".
	Argument string `json:"argument,omitempty"`
	Message  string `json:"message"`
}

func sortedUnion(names ...iter.Seq[string]) []string {
	var all []string
	for _, some := range names {
		all = slices.AppendSeq(all, some)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
