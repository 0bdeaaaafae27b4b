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
