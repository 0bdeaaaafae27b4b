// Package flow finds out what handlers do without running them. docs/flow.md explains the design.
//
// It is an abstract interpreter over the bound syntax tree, which starts from the functions that
// evaluation found and reads the heap that it left (heap.go).
//
//   - A value is a small set of alternatives (value.go, join.go).
//   - An argument is a source of taint, which lists the hazards that it may hold (taint.go).
//   - A sanitizer takes hazards from a copy (strings.go, paths.go). A guard yields facts for each of its
//     outcomes, by which a hazard is proved absent, undecided, or left (guard.go, facts.go).
//   - Loops run to a fixpoint (loop.go).
//   - Calls are followed one by one until that gets costly. Then their input is widened, and a summary
//     that depends on nothing else stands for them (call.go, summary.go, widen.go).
//   - A hazard that is live at a sink is an exposure (sinks.go, tables.go).
package flow

import (
	"maps"
	"slices"
	"sync"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

const (
	// maxServerModuleSteps is for a server's top level, which has no arguments and no grants. One that
	// takes longer is mostly inlined libraries.
	maxServerModuleSteps = 150_000
	// The steps of a whole package are bounded too, well within the limit on its time, so that what was
	// found by then is kept. Both grow with the code.
	baseTotalSteps = 2_000_000
	stepsPerByte   = 1
	maxTotalSteps  = 5_000_000
)

// Enforced returns the schema that validates a definition's arguments before its handler gets them, or nil.
type Enforced func(*model.Definition) *schema.Node

// An analysis is what the interpreters of one package share.
type analysis struct {
	enforced   Enforced
	isLate     func() bool
	toolNames  map[string]naming
	isPlugin   bool
	patterns   hazard.Patterns
	assurances cache[typeAt, assurance]
	hasEffects cache[*schema.Node, bool]
	heaps      map[*sandbox.Realm]*heap
	trees      []*tree
	// entered holds the functions that were followed, and sent those that were given to a page to run.
	entered, sent map[ast.Node]bool
	stack         callStack
	// steps counts the work of the interpreters that have ended. The root in hand must end by limit.
	steps, limit, maxSteps int
}

// An entry is a root with what it takes to analyse it.
type entry struct {
	*behavior.Root
	heap   *heap
	callee value
	// cells and exit are what its first analysis has used of the heap, and left there.
	cells cells
	exit  state
	// mayExposeStored says that one of its sinks is given something that another root may have stored.
	mayExposeStored bool
}

// Analyse follows every root of a package. Once isLate, which may be nil, says so, it keeps what it has
// found, and leaves the other roots incomplete.
func Analyse(code *model.Code, isLate func() bool, enforced Enforced) *behavior.Analysis {
	a := &analysis{enforced: enforced, isLate: isLate, isPlugin: code.Plugin != nil, heaps: map[*sandbox.Realm]*heap{}}
	a.entered, a.sent = map[ast.Node]bool{}, map[ast.Node]bool{}
	a.patterns, a.toolNames = hazard.Patterns{}, namesOf(code.Definitions)
	handlers, others := a.collect(code)
	a.maxSteps = baseTotalSteps
	for _, t := range a.trees {
		a.maxSteps = min(a.maxSteps+stepsPerByte*len(t.program.Bundle.Script.Text), maxTotalSteps)
	}
	a.limit = a.maxSteps
	entries := slices.Concat(handlers, a.unlisted(handlers), others)
	a.takeTurns(entries, func(e *entry) { e.analyse(false) })
	a.followStored(entries)

	result := &behavior.Analysis{Unreached: sync.OnceValue(a.unreached), Steps: a.steps}
	for _, e := range entries {
		result.Roots = append(result.Roots, e.Root)
	}
	return result
}

// takeTurns keeps a costly root from starving the others. One that wants more than a third of the steps
// that are left goes last, and then finds the summaries that it had completed.
func (a *analysis) takeTurns(entries []*entry, analyse func(*entry)) {
	var costly []*entry
	for _, e := range entries {
		before := *e.Root
		a.limit = a.steps + (a.maxSteps-a.steps)/3
		analyse(e)
		if a.isSpent() && e.Incomplete {
			costly = append(costly, e)
			e.Incomplete = before.Incomplete
		}
	}
	a.limit = a.maxSteps
	for _, e := range costly {
		if a.isSpent() {
			e.Incomplete = true
		} else {
			analyse(e)
		}
	}
}

// isSpent reports whether the root in hand has used up its share of the package's steps or time.
func (a *analysis) isSpent() bool { return a.steps > a.limit || a.isLate != nil && a.isLate() }

// collect returns the roots that belong to definitions, and the others.
func (a *analysis) collect(code *model.Code) (handlers, others []*entry) {
	for _, definition := range code.Definitions {
		handlers = a.add(handlers, behavior.Handler, definition, definition.Handler)
		for _, key := range slices.Sorted(maps.Keys(definition.Callbacks)) {
			handlers = a.add(handlers, behavior.Callback, definition, definition.Callbacks[key])
		}
	}
	if code.Plugin != nil {
		others = a.add(others, behavior.OnLoad, nil, code.Plugin.OnLoad)
		others = a.add(others, behavior.OnUnload, nil, code.Plugin.OnUnload)
	}
	var heaps []*heap
	for _, server := range code.Servers {
		if live, ok := server.Live.(sandbox.Live); ok {
			heaps = append(heaps, a.heapOf(live.Realm))
		}
	}
	for _, e := range slices.Backward(slices.Concat(handlers, others)) { // onLoad first: its run is the one with nothing forced
		heaps = append(heaps, e.heap)
	}
	started := map[*tree]bool{}
	for _, h := range heaps {
		if !started[h.tree] {
			started[h.tree] = true
			others = append(others, &entry{Root: &behavior.Root{Role: behavior.Module}, heap: h})
		}
	}
	return handlers, others
}

func (a *analysis) add(entries []*entry, role behavior.Role, definition *model.Definition, described *model.Function) []*entry {
	if described == nil {
		return entries
	}
	live, ok := described.Live.(sandbox.Live)
	if !ok {
		return entries
	}
	h := a.heapOf(live.Realm)
	callee := h.lift(live.Value)
	if own := callee[0].function; own != nil {
		h.roots[own.node] = true
	}
	return append(entries, &entry{Root: &behavior.Root{Role: role, Definition: definition, Function: described}, heap: h, callee: callee})
}
