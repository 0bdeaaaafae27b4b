package flow

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// await evaluates an expression, which may be nil, whose end the function waits for.
func (in *interpreter) await(expression ast.Expression) value {
	outer := in.awaited
	in.awaited = expression
	result := in.evaluateOr(expression, undefined)
	in.awaited = outer
	return result
}

// evaluateResult evaluates what a function returns. Tests do not narrow a variable, so what comes out
// of one that the function has examined is marked.
func (in *interpreter) evaluateResult(expression ast.Expression) value {
	switch e := expression.(type) {
	case *ast.ConditionalExpression:
		return in.choose(e.Test, false, func() value { return in.evaluateResult(e.Consequent) }, func() value { return in.evaluateResult(e.Alternate) })
	case *ast.Identifier:
		// One mention declares it, and one is this.
		if in.frame.scope.layout.mentionsOf(e.Name.String()) > 2 {
			return doubted(in.evaluate(e))
		}
	case *ast.DotExpression, *ast.BracketExpression:
		return doubted(in.evaluate(e))
	case *ast.BinaryExpression:
		// A fallback that is made on the spot has not been examined.
		if _, isVariable := e.Right.(*ast.Identifier); isVariable && e.Operator != token.PLUS {
			return doubted(in.evaluate(e))
		}
	}
	return in.await(expression)
}

func doubted(v value) value {
	marked := make(value, len(v))
	for i, a := range v {
		marked[i] = a.with(func(a *atom) { a.doubtful = true })
	}
	return marked
}

func (l *layout) mentionsOf(name string) int {
	if l.mentions == nil {
		l.mentions = map[string]int{}
		for _, part := range []ast.Node{l.parameters, l.body} {
			syntax.Inspect(part, func(node ast.Node) bool {
				switch n := node.(type) {
				case *ast.Identifier:
					l.mentions[n.Name.String()]++
				case *ast.AssignExpression:
					if target, ok := n.Left.(*ast.Identifier); ok {
						l.mentions[target.Name.String()]--
					}
				}
				return true
			})
		}
	}
	return l.mentions[name]
}
