package diff

import (
	"iter"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
)

// An Impact is what a change means for those who use the older release.
type Impact string

// The impacts, from the most severe.
const (
	Breaking   Impact = "breaking"   // something that worked may no longer
	Wider      Impact = "wider"      // the package may do more on its user's machine
	Undecided  Impact = "unknown"    // it could not be compared
	Misleading Impact = "version"    // the version number understates the changes
	Addition   Impact = "addition"   // something new is offered or accepted
	Compatible Impact = "compatible" // wording, defaults, dependencies and what is given up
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
	// Kind is that of an item, or "permission", "dependency", "install script", "executable", "start-up code", "pin", "version" or "package".
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	// Member is the server or plugin that it is in, when two sets are compared.
	Member string `json:"member,omitempty"`
	// Argument is the place in an input schema, such as "filter.tags[]".
	Argument string `json:"argument,omitempty"`
	Message  string `json:"message"`
	// Reach and Targets say what is newly, or no longer, reached.
	Reach   reach.Kind `json:"reach,omitempty"`
	Targets []string   `json:"targets,omitempty"`
	Text    *Wording   `json:"text,omitempty"`
	// Predicate is Message without its subject, where it has that form.
	Predicate string `json:"-"`
	// isNamed marks the addition of an item or an argument, whose name a model reads though it may have no Text.
	isNamed bool
}

// A Wording is a text that a model reads, in both releases.
type Wording struct {
	Old string `json:"old"`
	New string `json:"new"`
}

// IsRewording reports whether something that was there before now reads otherwise.
func (c *Change) IsRewording() bool { return c.Text != nil && c.Action == Changed }

// isNewText reports whether a model is given something to read where there was nothing.
func (c *Change) isNewText() bool { return c.isNamed || c.Text != nil && c.Action == Added }

// rank puts rewordings, which fail a strict comparison, before the additions.
func (c *Change) rank() int {
	if c.IsRewording() {
		return 2*Undecided.rank() + 1
	}
	return 2 * c.Impact.rank()
}

func sortedUnion(names ...iter.Seq[string]) []string {
	var all []string
	for _, some := range names {
		all = slices.AppendSeq(all, some)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
