package program

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// owners tells the package's own code from that of libraries. Ownership can change at a top-level statement
// and, in a built file, at any function.
type owners struct {
	statements []bool // as Program.Statements has them
	functions  []bool // by symbols.Function.Index
	// holders, by the same index, marks the functions that are own or have an own one within them.
	holders []bool
}

func (p *Program) findOwners() *owners {
	functions := p.Symbols().Functions
	o := &owners{functions: make([]bool, len(functions)), holders: make([]bool, len(functions))}
	for _, statement := range p.Statements() {
		o.statements = append(o.statements, p.IsOwn(statement))
	}
	for i, function := range slices.Backward(functions) { // each comes after its parent
		o.functions[i] = syntax.IsFunction(function.Node) && p.IsOwn(function.Node)
		o.holders[i] = o.holders[i] || o.functions[i]
		if function.Parent != nil && o.holders[i] {
			o.holders[function.Parent.Index] = true
		}
	}
	return o
}

// These are those of a syntax.Visitor, and are also told whether the node is in the package's own code.
type (
	enterFunc = func(node ast.Node, own bool) bool
	leaveFunc = func(node ast.Node, slot *ast.Expression, own bool)
)

// walkOwn is walk without the functions that hold none of the package's own code.
func (p *Program) walkOwn(enter enterFunc, leave leaveFunc) {
	holders, symbols := p.owners().holders, p.Symbols()
	p.walk(func(node ast.Node, own bool) bool {
		return (own || !syntax.IsFunction(node) || holders[symbols.Function(node).Index]) && enter(node, own)
	}, leave)
}

// walk visits the whole bundle.
func (p *Program) walk(enter enterFunc, leave leaveFunc) {
	walk := p.walker(enter, leave)
	for i, statement := range p.Statements() {
		walk(statement, p.owners().statements[i])
	}
}

// walker returns a function that visits one part of the bundle, given whether that lies in the package's own code.
func (p *Program) walker(enter enterFunc, leave leaveFunc) func(ast.Node, bool) {
	owners, symbols := p.owners(), p.Symbols()
	var owned []bool
	visitor := syntax.Visitor{
		Enter: func(node ast.Node) bool {
			own := owned[len(owned)-1]
			if syntax.IsFunction(node) {
				own = owners.functions[symbols.Function(node).Index]
			}
			descend := enter(node, own)
			if descend {
				owned = append(owned, own)
			}
			return descend
		},
		Leave: func(node ast.Node, slot *ast.Expression) {
			leave(node, slot, owned[len(owned)-1])
			owned = owned[:len(owned)-1]
		},
	}
	return func(root ast.Node, own bool) {
		owned = append(owned[:0], own)
		visitor.Walk(root)
	}
}
