package flow

import (
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// unreached returns the names in the functions that were never entered, though the code refers to
// them. They are where a call would be if the interpreter had lost track of a function.
func (a *analysis) unreached() map[string]bool {
	names := map[string]bool{}
	for _, parsed := range a.programs {
		s := &sweep{analysis: a, names: names, declared: map[string][]ast.Node{}}
		s.run(parsed)
	}
	return names
}

// A sweep goes through all the code that start-up refers to by name, directly or not.
type sweep struct {
	*analysis
	names    map[string]bool
	declared map[string][]ast.Node // what no name has led to yet
	pending  []ast.Node
}

func (s *sweep) run(parsed *program.Program) {
	for _, statement := range parsed.Statements() {
		switch st := statement.(type) {
		case *ast.FunctionDeclaration:
			s.declare(st.Function.Name, st.Function)
		case *ast.VariableStatement:
			for _, binding := range st.List {
				s.declare(binding.Target, binding.Initializer)
			}
		default:
			s.pending = append(s.pending, st)
		}
	}
	for i := 0; i < len(s.pending); i++ { //nolint:intrange // visiting adds to the list
		s.visit(s.pending[i], true)
	}
}

func (s *sweep) declare(target, value ast.Expression) {
	name, isNamed := target.(*ast.Identifier)
	if _, isClass := value.(*ast.ClassLiteral); isNamed && (isClass || syntax.IsFunction(value)) {
		s.declared[name.Name.String()] = append(s.declared[name.Name.String()], value)
	} else if value != nil {
		s.pending = append(s.pending, value)
	}
}

func (s *sweep) visit(root ast.Node, isEntered bool) {
	syntax.Inspect(root, func(node ast.Node) bool {
		if s.sent[node] {
			return false
		}
		if syntax.IsFunction(node) && isEntered && !s.entered[node] {
			s.visit(node, false)
			return false
		}
		var name string
		switch n := node.(type) {
		case *ast.Identifier:
			name = n.Name.String()
			s.pending = append(s.pending, s.declared[name]...)
			delete(s.declared, name)
		case *ast.DotExpression:
			name = n.Identifier.Name.String()
		case *ast.PropertyKeyed:
			name = syntax.KeyName(n.Key, n.Computed)
		case *ast.StringLiteral:
			name = n.Value.String()
		}
		if !isEntered {
			for part := range strings.SplitSeq(name, ".") { // as in "Page.navigate"
				// Bundling puts a prefix on an import, and numbers names that clash.
				part = strings.TrimPrefix(strings.TrimPrefix(part, "import_"), "node_")
				s.names[strings.TrimRight(part, "0123456789")] = true
			}
		}
		return true
	})
}
