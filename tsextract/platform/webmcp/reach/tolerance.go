package reach

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// tolerant makes each statement survive an exception. What it would have declared is then unknown.
func (w *rewriter) tolerant(statements []ast.Statement) []ast.Statement {
	var result []ast.Statement
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.FunctionDeclaration, *ast.EmptyStatement, *ast.ThrowStatement:
			result = append(result, s)
		case *ast.ClassDeclaration:
			result = append(append(result, s), w.offer(s.Class, s.Class.Name)...)
		case *ast.VariableStatement:
			result = append(result, w.attempt(s, namesOf(s.List)))
		case *ast.LexicalDeclaration:
			result = append(result, w.declare(s)...)
		default:
			result = append(result, w.attempt(s, nil))
		}
	}
	return result
}

// declare parts a declaration from its assignments, which alone can stand in a try block.
func (w *rewriter) declare(original *ast.LexicalDeclaration) []ast.Statement {
	declaration := &ast.LexicalDeclaration{Idx: original.Idx, Token: token.LET}
	for _, name := range namesOf(original.List) {
		declaration.List = append(declaration.List, &ast.Binding{Target: name})
	}
	if len(declaration.List) == 0 {
		return []ast.Statement{original}
	}
	result := []ast.Statement{declaration}
	for _, binding := range original.List {
		if binding.Initializer != nil {
			result = append(result, w.attempt(assign(binding.Target, binding.Initializer), namesOf([]*ast.Binding{binding})))
		}
	}
	return result
}

func namesOf(bindings []*ast.Binding) (names []*ast.Identifier) {
	for _, binding := range bindings {
		syntax.BoundNames(binding.Target, func(name *ast.Identifier) { names = append(names, name) })
	}
	return names
}

func (w *rewriter) attempt(statement ast.Statement, declared []*ast.Identifier) ast.Statement {
	at, end := file.Idx(syntax.Start(statement)+1), file.Idx(syntax.End(statement)+1)
	thrown := &ast.Identifier{Name: "<thrown>", Idx: at}
	recovered := hook(recoverHook, at, thrown, number(w.siteIn(statement), at))
	for _, name := range declared {
		recovered = &ast.AssignExpression{Operator: token.ASSIGN, Left: name, Right: recovered}
	}
	handler := do(recovered)
	if _, ok := statement.(*ast.ReturnStatement); ok {
		handler = &ast.ReturnStatement{Return: at, Argument: recovered}
	}
	return &ast.TryStatement{Try: at, Body: block(at, end, statement), Catch: &ast.CatchStatement{Catch: at, Parameter: thrown, Body: block(at, end, handler)}}
}

// siteIn returns the offset of a registration that a statement makes outside its blocks, or -1.
func (w *rewriter) siteIn(statement ast.Statement) int {
	offset := -1
	syntax.Inspect(statement, func(node ast.Node) bool {
		switch call, isCall := node.(*ast.CallExpression); {
		case offset >= 0:
		case isCall && (w.isSite(call) || slices.Contains(w.relays, syntax.LastName(call.Callee))):
			offset = syntax.Offset(call.LeftParenthesis)
		case w.isSite(node):
			offset = syntax.Start(node)
		}
		_, isBlock := node.(*ast.BlockStatement)
		return offset < 0 && !isBlock && !syntax.IsFunction(node)
	})
	return offset
}
