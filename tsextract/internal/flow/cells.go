package flow

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
)

// A cell is a place on the heap that a handler can change: a variable, a property of an object or,
// without a name, what an object or a collection holds under keys that are not known.
type cell struct {
	variable *symbols.Variable
	object   *goja.Object
	name     string
}

// chosenKey names the cell of what is stored under a key that the caller chooses, which may be any property's.
const chosenKey = "[key]"

// cells are one interpreter's view of the heap. Each cell that it changes is a record in its state,
// so it is merged at a join like any other. That of a variable or a property holds its value as its rest.
type cells struct {
	copies map[cell]*cellCopy
	order  []cell
	// used holds the cells that were read or written, here or in a summary: what the result depends on.
	used map[cell]bool
	// seesStored says that a cell starts with what other calls have stored in it too.
	seesStored bool
}

type cellCopy struct {
	loaded *record
	holder *atom
}

func (c *cells) use(used cell) {
	if c.used == nil {
		c.used = map[cell]bool{}
	}
	c.used[used] = true
}

// holderOf returns the record that stands for a cell.
func (in *interpreter) holderOf(c cell, loaded *record) *atom {
	if known := in.cells.copies[c]; known != nil {
		return known.holder
	}
	content := *loaded
	if stored := in.stored[c]; stored != nil && in.cells.seesStored {
		content = *mergeRecords(loaded, newTransfer(in, state{}).content(stored, nil), nil, nil)
	}
	content.isCell = true
	if in.cells.copies == nil {
		in.cells.copies = map[cell]*cellCopy{}
	}
	holder := in.allocate(content, nil)[0]
	in.cells.copies[c], in.cells.order = &cellCopy{loaded, holder}, append(in.cells.order, c)
	return holder
}

// isChanged reports whether a cell may differ from what loading left in it.
func (in *interpreter) isChanged(c cell) bool {
	return in.cells.copies[c] != nil || in.cells.seesStored && in.stored[c] != nil
}

// holdsNews reports whether a cell has been changed in a way that a summary must be told of. Data is no
// news, since what loading left in a cell counts as a setting, which may be anything:
//
//	if (!isConfigured) { limits = JSON.parse(text); isConfigured = true; }
func (in *interpreter) holdsNews(c *cellCopy) bool {
	changed := in.state.changed.get(c.holder.record.id)
	return changed != nil && in.reaches(slices.Collect(changed.members), (*atom).outlastsCall)
}

// outlastsCall reports whether a sink or a permission can depend on an atom that is left on the heap.
func (a *atom) outlastsCall() bool {
	switch a.kind {
	case opaqueKind:
		return !isUntraced(a.api.path) && !isSetting(a.api.path) && !isData(a.api.path)
	case recordKind:
		return a.record.prototype != nil
	case functionKind:
		return a.function.live == nil
	default:
		return a.isHarmful()
	}
}

// contentOf returns what a cell holds now.
func (in *interpreter) contentOf(c cell, loaded *record) *record {
	in.cells.use(c)
	if !in.isChanged(c) {
		return loaded
	}
	return in.content(in.holderOf(c, loaded))
}

func (in *interpreter) readCell(c cell, loaded value) value {
	in.cells.use(c)
	if !in.isChanged(c) {
		return loaded
	}
	return in.content(in.holderOf(c, &record{rest: loaded})).rest
}

// changeCell does nothing while the code of start-up is followed, since the heap shows its changes.
func (in *interpreter) changeCell(c cell, loaded *record, change func(*record)) {
	if in.isLoading {
		return
	}
	in.cells.use(c)
	in.mutate(in.holderOf(c, loaded), change)
	in.oldestWrite = 0
}

// writeCell replaces the value of a cell or, where the code may mean another, adds to it.
func (in *interpreter) writeCell(c cell, loaded, v value, isCertain bool) {
	in.noteForwarded(v)
	in.changeCell(c, &record{rest: loaded}, func(r *record) {
		if isCertain {
			r.rest = nil
		}
		r.rest = join(r.rest, v.or(unknown))
	})
}

// noteForwarded notes it if the object of the arguments is in some values, which go where its keys are not followed.
func (in *interpreter) noteForwarded(values ...value) {
	if in.reaches(values, func(a *atom) bool { return a.isArgument() && a.taint().name == "" }) {
		in.frame.body.ForwardsArguments = true
	}
}
