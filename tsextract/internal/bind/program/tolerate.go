package program

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// tolerate rewrites the code on the way to a tool so that it goes on after whatever throws or waits for
// ever, and hands each function on that way to the tour.
func (in *instrumenter) tolerate(node ast.Node, slot *ast.Expression) {
	switch n := node.(type) {
	case *ast.BlockStatement:
		if in.Leads.Holds(n) || in.isModuleBody(n) {
			replace(in, &n.List, append(in.offers(n.List), in.tolerant(n.List)...))
		}
	case *ast.CallExpression:
		if id, ok := in.marks.sites[n]; ok && in.Leads.Sites[id].Direct {
			for i := range n.ArgumentList {
				in.tolerateValue(&n.ArgumentList[i])
			}
		}
	case *ast.ObjectLiteral:
		if _, ok := in.marks.shapes[n]; ok {
			for _, property := range n.Value {
				if keyed, ok := property.(*ast.PropertyKeyed); ok {
					in.tolerateValue(&keyed.Value)
				}
			}
		}
	case *ast.AwaitExpression:
		replace(in, &n.Argument, hook(AwaitHook, n.Await, hook(AwaitHook, n.Await), n.Argument))
	case *ast.WhileStatement:
		in.limitTurns(&n.Test, n.While)
	case *ast.DoWhileStatement:
		in.limitTurns(&n.Test, n.Do)
	case *ast.ForStatement:
		in.limitTurns(&n.Test, n.For)
	}
	if f := in.Leads.Function(node); f != nil {
		in.announce(node, f.ID)
		if slot != nil && f.Owner == nil {
			replace(in, slot, hook(OfferHook, node.Idx0(), number(f.ID, node.Idx0()), *slot))
		}
	}
}

func (in *instrumenter) isModuleBody(body *ast.BlockStatement) bool {
	f := in.Symbols().FunctionAt(syntax.Start(body))
	return f != nil && f.IsModule && bodyOf(f.Node) == body
}

func bodyOf(function ast.Node) *ast.BlockStatement {
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		return f.Body
	case *ast.ArrowFunctionLiteral:
		body, _ := f.Body.(*ast.BlockStatement)
		return body
	}
	return nil
}

// tolerant makes each statement survive an exception. What it would have declared is then unknown.
func (in *instrumenter) tolerant(statements []ast.Statement) []ast.Statement {
	var result []ast.Statement
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.FunctionDeclaration, *ast.EmptyStatement, *ast.ThrowStatement:
			result = append(result, s)
		case *ast.ClassDeclaration:
			result = append(append(result, s), in.offer(s.Class, s.Class.Name)...)
		case *ast.VariableStatement:
			for _, binding := range s.List {
				result = append(result, in.attemptBinding(binding)...)
			}
		case *ast.LexicalDeclaration:
			result = append(result, in.declare(s)...)
		case *ast.ExpressionStatement:
			result = append(result, in.attempt(s, in.initialised(s.Expression)))
		default:
			result = append(result, in.attempt(s, nil))
		}
	}
	return result
}

// initialised returns the variable that an assignment gives its first value, as those of a module that is
// loaded on demand get theirs.
func (in *instrumenter) initialised(expression ast.Expression) []*ast.Identifier {
	if assignment, ok := expression.(*ast.AssignExpression); ok && assignment.Operator == token.ASSIGN {
		return namesIn(assignment.Left)
	}
	return nil
}

// declare parts a declaration from its assignments, which alone can stand in a try block.
func (in *instrumenter) declare(original *ast.LexicalDeclaration) []ast.Statement {
	declaration := &ast.LexicalDeclaration{Idx: original.Idx, Token: token.LET}
	result := []ast.Statement{declaration}
	for _, binding := range original.List {
		for _, name := range namesIn(binding.Target) {
			declaration.List = append(declaration.List, &ast.Binding{Target: name})
		}
		result = append(result, in.attemptBinding(binding)...)
	}
	if len(declaration.List) == 0 {
		return []ast.Statement{original}
	}
	return result
}

func (in *instrumenter) attemptBinding(binding *ast.Binding) []ast.Statement {
	if binding.Initializer == nil {
		return nil
	}
	return []ast.Statement{in.attempt(do(assign(binding.Target, binding.Initializer)), namesIn(binding.Target))}
}

func namesIn(target ast.Node) (names []*ast.Identifier) {
	syntax.BoundNames(target, func(name *ast.Identifier) { names = append(names, name) })
	return names
}

func (in *instrumenter) attempt(statement ast.Statement, declared []*ast.Identifier) ast.Statement {
	at, end := syntax.Index(syntax.Start(statement)), syntax.Index(syntax.End(statement))
	thrown := &ast.Identifier{Name: "<thrown>", Idx: at}
	recovered := hook(RecoverHook, at, thrown, number(in.siteIn(statement), at))
	for _, name := range declared {
		recovered = assign(name, recovered)
	}
	handler := do(recovered)
	if _, ok := statement.(*ast.ReturnStatement); ok {
		handler = &ast.ReturnStatement{Return: at, Argument: recovered}
	}
	return &ast.TryStatement{Try: at, Body: block(at, end, statement), Catch: &ast.CatchStatement{Catch: at, Parameter: thrown, Body: block(at, end, handler)}}
}

// siteIn returns the id of a site that a statement holds outside its blocks, or -1.
func (in *instrumenter) siteIn(statement ast.Statement) int {
	found := -1
	syntax.Inspect(statement, func(node ast.Node) bool {
		if id, ok := in.marks.sites[node]; ok && found < 0 {
			found = id
		}
		_, isBlock := node.(*ast.BlockStatement)
		return found < 0 && !isBlock && !syntax.IsFunction(node)
	})
	return found
}

// tolerateValue makes one part of a tool unknown if it throws, so that the rest is kept:
// { name: "search", description: describe(settings.topics) }.
func (in *instrumenter) tolerateValue(slot *ast.Expression) {
	switch (*slot).(type) {
	case *ast.StringLiteral, *ast.Identifier, *ast.SpreadElement, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return
	}
	suspends := false
	syntax.Inspect(*slot, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AwaitExpression:
			suspends = true
			replace(in, &n.Argument, hook(AttemptHook, n.Await, n.Argument, boolean(true, n.Await)))
		case *ast.YieldExpression:
			suspends = true
		}
		return !syntax.IsFunction(node)
	})
	if at := (*slot).Idx0(); !suspends {
		thunk := &ast.ArrowFunctionLiteral{Start: at, ParameterList: &ast.ParameterList{}, Body: &ast.ExpressionBody{Expression: *slot}}
		replace(in, slot, hook(AttemptHook, at, thunk))
	}
}

// offers returns a call of OfferHook for each leading function that is declared among statements.
func (in *instrumenter) offers(statements []ast.Statement) []ast.Statement {
	var calls []ast.Statement
	for _, statement := range statements {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			calls = append(calls, in.offer(declaration.Function, declaration.Function.Name)...)
		}
	}
	return calls
}

func (in *instrumenter) offer(node ast.Node, name *ast.Identifier) []ast.Statement {
	if f := in.Leads.Function(node); f != nil {
		return []ast.Statement{do(hook(OfferHook, name.Idx, number(f.ID, name.Idx), name))}
	}
	return nil
}

func (in *instrumenter) announce(function ast.Node, id int) {
	at := function.Idx0()
	if arrow, ok := function.(*ast.ArrowFunctionLiteral); ok {
		if short, ok := arrow.Body.(*ast.ExpressionBody); ok {
			result := &ast.ReturnStatement{Return: short.Idx0(), Argument: short.Expression}
			replace(in, &arrow.Body, ast.ConciseBody(block(at, short.Idx1(), in.attempt(result, nil))))
		}
	}
	if body := bodyOf(function); body != nil {
		replace(in, &body.List, slices.Concat([]ast.Statement{do(hook(EnterHook, at, number(id, at)))}, body.List))
	}
}

// limitTurns is for loops such as one up to the root of the DOM, which an unknown value never ends.
func (in *instrumenter) limitTurns(test *ast.Expression, at file.Idx) {
	if comparison, ok := (*test).(*ast.BinaryExpression); ok && (comparison.Operator == token.LESS || comparison.Operator == token.LESS_OR_EQUAL) {
		return
	}
	condition := cmp.Or(*test, number(1, at))
	replace(in, test, ast.Expression(&ast.SequenceExpression{Sequence: []ast.Expression{hook(TurnHook, at, number(syntax.Offset(at), at)), condition}}))
}

func do(expression ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: expression}
}

func assign(target, value ast.Expression) ast.Expression {
	return &ast.AssignExpression{Operator: token.ASSIGN, Left: target, Right: value}
}

func block(start, end file.Idx, statements ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: start, List: statements, RightBrace: end - 1}
}
