package program

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A path is the nodes from a top-level statement down to one node, without those that only mark a "?.".
type path []ast.Node

func (at path) node() ast.Node {
	if len(at) == 0 {
		return nil
	}
	return at[len(at)-1]
}

func (at path) up() path { return at[:max(len(at)-1, 0)] }

// isAt reports whether the path ends in an expression, or in what that wraps.
func (at path) isAt(expression ast.Expression) bool {
	return at.node() == ast.Node(expression) || at.node() == ast.Node(syntax.Unwrap(expression))
}

// memberRead returns the name of the member that is read from the path's node, or "".
func (at path) memberRead() string {
	switch parent := at.up().node().(type) {
	case *ast.DotExpression:
		return parent.Identifier.Name.String()
	case *ast.BracketExpression:
		if at.isAt(parent.Left) {
			return syntax.LastName(parent)
		}
	}
	return ""
}

// search visits the package's own code, but for the top-level statements and the functions in whose text a
// word does not occur. The path is valid only during the call.
func (p *Program) search(word string, visit func(path)) {
	if !strings.Contains(p.Bundle.Script.Text, word) {
		return
	}
	p.instrumenting.RLock()
	defer p.instrumenting.RUnlock()
	var at path
	p.walkOwn(func(node ast.Node, own bool) bool {
		if (len(at) == 0 || syntax.IsFunction(node)) && !strings.Contains(p.Bundle.Script.Text[syntax.Start(node):syntax.End(node)], word) {
			return false
		}
		switch node.(type) {
		case *ast.Optional, *ast.OptionalChain:
		default:
			at = append(at, node)
			if own {
				visit(at)
			}
		}
		return true
	}, func(node ast.Node, _ *ast.Expression, _ bool) {
		if at.node() == node {
			at = at.up()
		}
	})
}

func (p *Program) timing(at path) model.Timing {
	timing := model.Timing{OnLoad: true}
	for ; len(at) > 1; at = at.up() {
		switch parent := at.up().node().(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			if p.Symbols().Function(parent).IsModule {
				return timing
			}
			timing.OnLoad = false
		default:
			timing.OnLoad = timing.OnLoad && alwaysEvaluates(parent, at)
		}
	}
	return timing
}

// alwaysEvaluates reports whether running a node is certain to evaluate a child, and to pass on what that throws.
func alwaysEvaluates(parent ast.Node, child path) bool {
	switch n := parent.(type) {
	case *ast.IfStatement:
		return child.isAt(n.Test)
	case *ast.ConditionalExpression:
		return child.isAt(n.Test)
	case *ast.SwitchStatement:
		return child.isAt(n.Discriminant)
	case *ast.BinaryExpression:
		return child.isAt(n.Left) || !slices.Contains(shortCircuits, n.Operator)
	case *ast.AssignExpression:
		return child.isAt(n.Left) || !slices.Contains(shortCircuits, n.Operator)
	case *ast.UnaryExpression:
		return n.Operator != token.TYPEOF
	case *ast.TryStatement, *ast.ClassLiteral, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement, *ast.WhileStatement,
		*ast.LabelledStatement, *ast.ObjectPattern, *ast.ArrayPattern:
		return false
	}
	return true
}

var shortCircuits = []token.Token{token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE}
