package program

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// CommonJSPaths returns where the package's own code, outside every function and whatever the
// conditions, reads __dirname or __filename without declaring it.
func (p *Program) CommonJSPaths() []source.Span {
	var found []source.Span
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.TryStatement, *ast.IfStatement, *ast.SwitchStatement, *ast.ConditionalExpression, *ast.BlockStatement, *ast.ClassLiteral:
			return false
		case *ast.UnaryExpression:
			return node.Operator != token.TYPEOF
		case *ast.BinaryExpression:
			if slices.Contains([]token.Token{token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE}, node.Operator) {
				syntax.Inspect(node.Left, visit)
				return false
			}
		case *ast.Identifier:
			if name := node.Name.String(); (name == "__dirname" || name == "__filename") && !p.IsTopLevel(name) && p.IsOwn(node) {
				found = append(found, p.Span(node))
			}
		}
		return !syntax.IsFunction(node)
	}
	for _, statement := range p.Statements() {
		syntax.Inspect(statement, visit)
	}
	return found
}
