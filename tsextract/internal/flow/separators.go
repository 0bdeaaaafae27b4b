package flow

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// asPrefix converts what a text is tested to start with. A root that is set after loading, or from a setting,
// has an end that is not known. That refutes a prefix test only if no code could have put a separator there.
func (in *interpreter) asPrefix(v value) value {
	return in.asText(v).each(func(a *atom) value {
		if len(a.parts) == 1 && a.parts[0] == blank && in.closesFolders() {
			return opaqueText(hidden[0])
		}
		return value{a}
	})
}

// closesFolders reports whether the package's own code sees to it somewhere that a text ends in a separator:
//
//	if (!root.endsWith(path.sep)) root += path.sep;
func (h *heap) closesFolders() bool {
	return ask(h, query{topic: "separators"}, func() bool {
		closes := func(node ast.Node) bool {
			var test ast.Expression
			switch n := node.(type) {
			case *ast.IfStatement:
				test = n.Test
			case *ast.ConditionalExpression:
				test = n.Test
			case *ast.BinaryExpression: // minified: root.endsWith("/") || (root += "/")
				if n.Operator == token.LOGICAL_OR {
					test = n.Left
				}
			}
			return test != nil && hasNode(test, testsForSeparator) && hasNode(node, appendsSeparator) && h.program.IsOwn(node)
		}
		for _, statement := range h.program.Statements() {
			if hasNode(statement, closes) {
				return true
			}
		}
		return false
	})
}

func hasNode(root ast.Node, is func(ast.Node) bool) (found bool) {
	syntax.Inspect(root, func(node ast.Node) bool {
		found = found || is(node)
		return !found
	})
	return found
}

func testsForSeparator(node ast.Node) bool {
	call, ok := node.(*ast.CallExpression)
	return ok && syntax.LastName(call.Callee) == "endsWith" && len(call.ArgumentList) == 1 && isSeparator(call.ArgumentList[0])
}

func appendsSeparator(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.AssignExpression:
		return n.Operator == token.PLUS && isSeparator(n.Right)
	case *ast.BinaryExpression:
		return n.Operator == token.PLUS && isSeparator(n.Right)
	case *ast.TemplateLiteral:
		end := n.Elements[len(n.Elements)-1].Literal
		return len(n.Expressions) > 0 && (end == "/" || end == "" && isSeparator(n.Expressions[len(n.Expressions)-1]))
	default:
		return false
	}
}

func isSeparator(expression ast.Expression) bool {
	spelt, _ := syntax.Text(expression)
	return spelt == "/" || syntax.LastName(expression) == "sep"
}
