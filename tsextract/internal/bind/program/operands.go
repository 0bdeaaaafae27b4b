package program

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// OperandAt returns the innermost expression that the operation at an offset works on: the holder of a member, or
// else a whole call or initialiser. It may be nil.
func (p *Program) OperandAt(offset int) (operand ast.Expression) {
	function := p.Symbols().FunctionAt(offset)
	if function == nil {
		return nil
	}
	syntax.Inspect(function.Node, func(node ast.Node) bool {
		if !extentOf(node).holds(offset) {
			return true // a statement's extent may lack its keyword
		}
		switch n := node.(type) {
		case *ast.DotExpression:
			operand = n.Left
		case *ast.BracketExpression:
			operand = n.Left
		case *ast.Binding:
			operand = n.Initializer
		case *ast.CallExpression:
			operand = n
		}
		return true
	})
	return operand
}

// CountsOn reports whether the package's own code reads a member of some name, and each time calls it or reads
// on from it, so that it never looks whether one is there.
func (p *Program) CountsOn(name string) bool {
	x := p.index()
	return len(x.properties[name]) > 0 && len(x.properties[name]) == x.countedOn[name] && !x.spelt[name]
}

// countOn takes a callee, or the holder of a member.
func (x *index) countOn(operand ast.Expression) {
	if member, isMember := operand.(*ast.DotExpression); isMember {
		x.countedOn[member.Identifier.Name.String()]++
	}
}
