package program

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// MaySurvive reports whether the code may go on after a throw from the calls at these offsets: one of
// them stands in a try whose catch clause does not plainly throw or exit.
func (p *Program) MaySurvive(trail []int) bool {
	return slices.ContainsFunc(trail, func(offset int) bool {
		return slices.ContainsFunc(p.index().catches.around(offset), func(clause *ast.CatchStatement) bool {
			return !slices.ContainsFunc(clause.Body.List, givesUp)
		})
	})
}

func givesUp(statement ast.Statement) bool {
	switch s := statement.(type) {
	case *ast.ThrowStatement:
		return true
	case *ast.ExpressionStatement:
		call, isCall := s.Expression.(*ast.CallExpression)
		return isCall && syntax.LastName(call.Callee) == "exit"
	}
	return false
}

// SwallowsRejections reports whether the code may go on after its main() fails: main().catch(console.error).
func (p *Program) SwallowsRejections() (swallows bool) {
	p.walkOwn(func(node ast.Node, own bool) bool {
		if call, isCall := node.(*ast.CallExpression); isCall && own && onRejected(call) != nil {
			body := bodyOf(onRejected(call))
			swallows = swallows || body == nil || !slices.ContainsFunc(body.List, givesUp)
		}
		return !swallows
	}, func(ast.Node, *ast.Expression, bool) {})
	return swallows
}

// onRejected returns the f of p.catch(f) or p.then(g, f), or nil.
func onRejected(call *ast.CallExpression) ast.Expression {
	name, count := syntax.LastName(call.Callee), len(call.ArgumentList)
	if name == "catch" && count == 1 || name == "then" && count == 2 {
		return call.ArgumentList[count-1]
	}
	return nil
}
