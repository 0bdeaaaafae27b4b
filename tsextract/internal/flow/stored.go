package flow

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// followStored is the second round, in which roots see what the others leave on the heap. A few writers
// stand for all, until one of theirs reaches a sink.
func (a *analysis) followStored(entries []*entry) {
	readers, isPartial := publish(entries, maxWriters)
	a.takeTurns(readers, (*entry).analyseAgain)
	readers = slices.DeleteFunc(readers, func(e *entry) bool { return !isPartial || !exposesStored(e.Root) })
	if len(readers) == 0 {
		return
	}
	for _, h := range a.heaps {
		h.forgetStored()
	}
	publish(entries, len(entries))
	a.takeTurns(readers, (*entry).analyseAgain)
}

func exposesStored(root *behavior.Root) bool {
	return root.Reaches(func(body *behavior.Body) bool {
		return slices.ContainsFunc(body.Exposures, func(e *behavior.Exposure) bool { return e.StoredBy != nil && !e.Undecided })
	})
}

// forgetStored also drops the summaries, which may rest on what was stored.
func (h *heap) forgetStored() {
	h.stored, h.summaries, h.cycles = map[cell]*record{}, map[uint64]*summary{}, map[uint64][]*summary{}
}

// publish gathers what each root leaves on the heap for a later call, and returns the roots that must
// be analysed again to see it:
//
//	server.tool("use_branch", ..., ({ name }) => { branch = name; });
//	server.tool("show_log", ..., () => execSync("git log " + branch));
//
// Roots are taken in order of their names, so that of their registration does not matter.
func publish(entries []*entry, most int) (readers []*entry, isPartial bool) {
	type key struct {
		heap *heap
		cell cell
	}
	var names cache[*entry, string]
	storing := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return len(e.cells.order) == 0 })
	slices.SortStableFunc(storing, func(a, b *entry) int { return strings.Compare(names.get(a, a.String), names.get(b, b.String)) })
	writers, slots := map[key][]*entry{}, 1
	for _, e := range storing {
		in := newInterpreter(e.heap, rootBudget, false)
		in.state, in.slots = e.exit, slots
		for _, c := range e.cells.order {
			switch content := in.published(c, e); {
			case content == nil:
			case len(writers[key{e.heap, c}]) >= most && !content.addsHazard(in.stored[c]):
				isPartial = true
			default:
				in.stored[c] = mergeRecords(cmp.Or(in.stored[c], content), content, nil, nil)
				writers[key{e.heap, c}] = append(writers[key{e.heap, c}], e)
			}
		}
		slots = in.slots
	}
	for _, e := range entries {
		isNews := func(c cell) bool {
			return slices.ContainsFunc(writers[key{e.heap, c}], func(writer *entry) bool { return writer != e }) && e.dependsOn(c)
		}
		if e.Definition != nil && slices.ContainsFunc(slices.Collect(maps.Keys(e.cells.used)), isNews) {
			readers = append(readers, e)
		}
	}
	return readers, isPartial
}

// dependsOn reports whether what others have stored in a cell can change what a root does.
func (e *entry) dependsOn(c cell) bool {
	stored := e.heap.stored[c]
	// Every tool may make the same client on first use.
	if e.cells.copies[c] == nil && stored.holds(maxPublishedDepth, func(a *atom) bool { return a.outlastsCall() && !a.isHarmful() }) {
		return true
	}
	// An object that loading left empty has yielded nothing, so that the code after a look-up was not followed.
	wasEmpty := c.object != nil && c.name == "" && e.heap.loadedCollection(c.object) == nil
	return (e.mayExposeStored || wasEmpty) && stored.holds(maxPublishedDepth, (*atom).isHarmful)
}

const (
	// maxWriters bounds the roots whose values one cell holds at first, apart from those that bring a new hazard.
	// A log that every tool adds to would otherwise make each follow the arguments of all.
	maxWriters = 4
	// maxPublishedDepth is in records.
	maxPublishedDepth = 4
)

// published returns a root's last content of a cell, or nil if no sink and no permission can depend on it.
func (in *interpreter) published(c cell, e *entry) *record {
	content := in.state.changed.get(e.cells.copies[c].holder.record.id)
	if content == nil {
		return nil
	}
	t := newTransfer(in, in.state)
	t.convert = func(a *atom, known *facts) value {
		return widenAtom(a, func(t *taint) {
			*t = known.settle(t)
			t.storedBy = e.Root
		})
	}
	published := t.content(content, in.state.facts)
	if !published.holds(maxPublishedDepth, (*atom).outlastsCall) {
		return nil
	}
	return published
}

// addsHazard reports whether a record holds a hazard that another lacks, or holds only in doubt.
func (r *record) addsHazard(other *record) bool {
	hazardsOf := func(r *record) (held, undoubted hazard.Set) {
		r.holds(maxPublishedDepth, func(a *atom) bool {
			for _, p := range a.parts {
				if p.isTaint() {
					held, undoubted = held|p.taint.hazards, undoubted|p.taint.hazards&^p.taint.doubted
				}
			}
			return false
		})
		return held, undoubted
	}
	held, undoubted := hazardsOf(r)
	otherHeld, otherUndoubted := hazardsOf(other)
	return (held&^otherHeld | undoubted&^otherUndoubted).Has(hazard.Any)
}
