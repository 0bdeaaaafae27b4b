package flow

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// A state is what holds at one point of the code. It is persistent: copying one costs nothing, and
// joining two costs as much as they differ. The zero state is the bottom of the lattice.
type state struct {
	reached bool
	facts   *facts
	// variables is indexed by slot, and changed by a record's id. Both come from one counter.
	variables trie[value]
	changed   trie[*record]
}

// merge returns the state where two paths meet. A value that differs keeps the facts that only its
// own path has established, so a later test of it tells which path was taken.
func (in *interpreter) merge(a, b state) state { return in.mergeLive(a, b, nil) }

// mergeLive spares itself the slots that nothing will read again.
func (in *interpreter) mergeLive(a, b state, isDead func(slot int) bool) state {
	if !a.reached {
		return b
	}
	if !b.reached {
		return a
	}
	merged := a
	if a.facts != b.facts {
		in.steps += (a.facts.size() + b.facts.size()) / 8
		merged.facts = a.facts.rejoining(b.facts).join(b.facts.rejoining(a.facts))
	}
	if a.variables == b.variables && a.changed == b.changed {
		return merged
	}
	onA, onB := a.facts.since(merged.facts), b.facts.since(merged.facts)
	merged.variables = a.variables.merge(b.variables, false, func(slot int, x, y value) (value, bool) {
		switch {
		case y == nil && x != nil:
			return x, false
		case x == nil, identical(x, y), isDead != nil && isDead(slot):
			return y, true
		}
		in.steps += joinCost(x, y)
		return mergeValues(x, y, onA, onB), false
	})
	merged.changed = a.changed.merge(b.changed, true, func(id int, x, y *record) (*record, bool) {
		if x == y || y != nil && !y.isCell && isDead != nil && isDead(id) {
			return y, true
		}
		first := cmp.Or(x, y).first
		both := mergeRecords(cmp.Or(x, first), cmp.Or(y, first), onA, onB)
		both.first = first
		in.steps += 1 + len(both.fields)/4 + len(both.items) + joinCost(both.rest, both.rest)/2
		return both, false
	})
	return merged
}

// rejoining ends the branch on which a guard has failed, where that meets one on which it has not.
// If the branch did something that is not followed, the guard is undecided from here on:
//
//	if (name.includes("..")) controller.abort();
func (f *facts) rejoining(other *facts) *facts {
	return f.revised(func(entry fact) assurance {
		if entry.blame.kind == behavior.BarePrefix || entry.blame.kind == behavior.Unresolved {
			entry.blame = entry.blameBeside(other.on(entry.subject))
		}
		if entry.failed == 0 {
			return entry.assurance
		}
		still := entry.failed & other.on(entry.subject).failed
		if ended := entry.failed &^ still & hazard.Any; entry.escaped && ended != 0 {
			entry.assurance = entry.and(undecided(ended, entry.failedAt))
		}
		return entry.withFailed(still)
	})
}

// joinCost is in steps. A join compares every pair of alternatives, and the facts of those that are the same.
func joinCost(x, y value) int {
	cost := len(x) + len(x)*len(y)/8
	for _, a := range x {
		cost += a.given.size()/4 + len(a.parts)/4
	}
	return cost
}

// mergeValues leaves alone the alternatives that both ways have: those tell nothing of which was taken.
func mergeValues(x, y value, onX, onY *facts) value {
	if identical(x, y) {
		return y
	}
	merged := x
	if onlyX := value(missing(x, y)); len(onlyX) > 0 && onX != nil {
		merged = append(slices.Clip(common(x, y)), onlyX.assuming(onX)...)
	}
	return join(merged, value(missing(y, x)).assuming(onY))
}

// An exit collects the paths that leave by one way, with the value that they carry.
type exit struct {
	state state
	value value
	// isDead, if set, tells the slots that end with the paths.
	isDead func(slot int) bool
}

// gather adds a path to an exit.
func (in *interpreter) gather(e *exit, s state, v value) {
	if !s.reached {
		return
	}
	in.steps += joinCost(e.value, v) / 2
	merged := in.mergeLive(e.state, s, e.isDead)
	if len(e.value) > 0 {
		e.value = e.value.assuming(e.state.facts.since(merged.facts))
	}
	if len(v) > 0 {
		e.value = join(e.value, v.assuming(s.facts.since(merged.facts)))
	}
	e.state = merged
}

// blameBeside does not blame a test of a prefix where another way goes round it, past another guard, and is no safer.
// It is then no test of a root, and mending it would stop nothing:
//
//	if (file.startsWith("/etc") && !isAdmin) throw error;
func (a assurance) blameBeside(other assurance) flaw {
	if other.blame.at != nil && other.blame.at != a.blame.at && a.blame.worse(other.blame) == a.blame && !other.doubted.Has(a.blame.about&^a.doubted) {
		return other.blame
	}
	return a.blame
}
