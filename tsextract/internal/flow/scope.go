package flow

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
)

// A function is a function or class of the bundle, with what it closes over.
type function struct {
	node  ast.Node
	scope *scope
	live  *goja.Object // set when loading made it
	home  *atom        // the class whose method it is

	this  value // bound, or nil
	bound []value
	// awaits marks a generator that a compiler has made of an async function.
	awaits bool
}

func (f *function) sameAs(g *function) bool {
	return f.node == g.node && f.scope == g.scope && identical(f.this, g.this) && identical(f.bound, g.bound)
}

func callable(f *function) value {
	return value{{identity: identity{kind: functionKind, truth: truthy}, function: f, at: f.node}}
}

// isClosure reports whether a function was made by a call that is being followed.
func (f *function) isClosure() bool { return f.scope.owner != nil }

// A scope is one call of a function. It has a slot for each variable that the function owns.
type scope struct {
	owner  *symbols.Function // nil in an outermost scope
	base   int               // its first slot
	parent *scope
	home   *atom
	this   value
	// live, in an outermost scope, is the closure whose captured variables the heap holds.
	live *goja.Object
}

// topLevel is the scope of a function that captures nothing.
var topLevel = &scope{}

func (in *interpreter) newSlots(count int) int {
	in.slots += count
	return in.slots - count
}

func (in *interpreter) newScope(f *function) *scope {
	owner := in.symbols.Function(f.node)
	return &scope{owner: owner, base: in.newSlots(len(owner.Locals)), parent: f.scope, home: f.home}
}

// endsWithCall reports whether a slot is that of one of the scope's variables which no closure has captured.
func (s *scope) endsWithCall(slot int) bool {
	if slot < s.base || slot >= s.base+len(s.owner.Locals) {
		return false
	}
	v := s.owner.Locals[slot-s.base]
	return !slices.ContainsFunc(v.References, func(use symbols.Reference) bool { return use.In != s.owner })
}

// holding returns the scope that has a variable, or else the outermost.
func (s *scope) holding(v *symbols.Variable) *scope {
	for s.parent != nil && s.owner != v.Owner {
		s = s.parent
	}
	return s
}

// slotOf returns the slot of a variable, unless it is on the heap. The variable may be nil.
func (in *interpreter) slotOf(v *symbols.Variable) (slot int, isLocal bool) {
	switch {
	case v == nil:
		return 0, false
	case v.Owner == nil:
		slot, isLocal = in.topLevelSlots[v]
		return slot, isLocal
	}
	s := in.frame.scope.holding(v)
	return s.base + v.Index, s.owner != nil
}

// load reads a variable, which is nil for a "this" outside every function.
func (in *interpreter) load(v *symbols.Variable) value {
	if slot, isLocal := in.slotOf(v); isLocal {
		found := in.state.variables.get(slot)
		in.steps += len(found) * len(found) / 32 // what is done with it joins its alternatives
		return found.or(unknown)
	}
	if v == nil {
		return stale
	}
	if home := in.home(); v.Kind == symbols.Self && home != nil && home.function.node == v.Owner.Node {
		return value{home}
	}
	loaded := in.variable(v, in.frame.scope.holding(v).live)
	if v.IsConstant() || len(v.References) == 1 {
		return loaded
	}
	return in.readCell(cell{variable: v}, loaded)
}

// loadThis reads "this" where the code does not spell it: super.run().
func (in *interpreter) loadThis() value {
	for s := in.frame.scope; s.owner != nil; s = s.parent {
		if _, isArrow := s.owner.Node.(*ast.ArrowFunctionLiteral); !isArrow {
			return s.this.or(stale)
		}
	}
	return stale
}

// home returns the class of the method that is being followed, or nil.
func (in *interpreter) home() *atom {
	for s := in.frame.scope; s != nil; s = s.parent {
		if s.home != nil {
			return s.home
		}
	}
	return nil
}

func (in *interpreter) store(v *symbols.Variable, stored value) {
	if v == nil {
		return
	}
	slot, isLocal := in.slotOf(v)
	switch {
	case isLocal:
		in.setSlot(slot, stored)
	case in.topLevelSlots != nil && v.Owner == nil && v.Kind != symbols.Global && !v.IsTopLevel():
		in.topLevelSlots[v] = in.newSlots(1)
		in.setSlot(in.topLevelSlots[v], stored)
	default: // each closure that a factory makes has its own copy of a captured variable
		in.writeCell(cell{variable: v}, in.variable(v, in.frame.scope.holding(v).live), stored, v.Owner == nil)
	}
}

func (in *interpreter) setSlot(slot int, v value) {
	in.state.variables = in.state.variables.set(slot, v.or(unknown))
	in.oldestWrite = min(in.oldestWrite, slot)
	if c := in.catcher; c.isDead != nil && !c.isDead(slot) && slices.ContainsFunc(v, func(a *atom) bool { return a.isHarmful() && !a.isWorded }) {
		c.isOutdated = true
	}
}

// closure makes a function value in the current scope.
func (in *interpreter) closure(node ast.Node) value {
	return callable(&function{node: node, scope: in.frame.scope})
}
