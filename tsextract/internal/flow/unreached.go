package flow

import (
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// unreached returns the names in the functions that were never entered, though the code refers to
// them. They are where a call would be if the interpreter had lost track of a function.
func (a *analysis) unreached() map[string]bool {
	s := &sweep{entered: a.entered, sent: a.sent, names: map[string]bool{}, seen: map[*symbols.Variable]bool{}}
	for _, s.tree = range a.trees {
		for _, statement := range s.program.Statements() {
			s.visit(statement, true)
		}
	}
	return s.names
}

// A sweep goes through all the code that start-up refers to, directly or not.
type sweep struct {
	*tree
	entered, sent map[ast.Node]bool
	names         map[string]bool
	seen          map[*symbols.Variable]bool
}

// isDeferred reports whether a variable is a top-level function or class, which counts once it is used.
func isDeferred(v *symbols.Variable) bool {
	if v == nil || !v.IsTopLevel() {
		return false
	}
	_, isClass := v.Init.(*ast.ClassLiteral)
	return isClass || syntax.IsFunction(v.Init)
}

func (s *sweep) visit(root ast.Node, isEntered bool) {
	syntax.Inspect(root, func(node ast.Node) bool {
		if syntax.IsFunction(node) && isEntered && !s.entered[node] && !s.sent[node] {
			s.visit(node, false)
			return false
		}
		var name string
		switch n := node.(type) {
		case *ast.FunctionDeclaration:
			return !isDeferred(s.symbols.Of(n.Function.Name))
		case *ast.Binding:
			return !isDeferred(s.symbols.Of(n.Target))
		case *ast.Identifier:
			v := s.symbols.Of(n)
			if isDeferred(v) && !s.seen[v] {
				s.seen[v] = true
				s.visit(v.Init, true)
			}
			if !isEntered { // bundling puts a prefix on an import
				name = strings.TrimPrefix(strings.TrimPrefix(s.symbols.NameOf(n), "import_"), "node_")
			}
		case *ast.DotExpression:
			name = n.Identifier.Name.String()
		case *ast.PropertyKeyed:
			name = syntax.KeyName(n.Key, n.Computed)
		case *ast.StringLiteral:
			name = n.Value.String()
		}
		if !isEntered {
			for part := range strings.SplitSeq(name, ".") { // as in "Page.navigate"
				s.names[part] = true
			}
		}
		return !s.sent[node]
	})
}
