package reach

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// The globals through which rewritten code calls a Tour.
const (
	offerHook    = "<offer>"    // (id, value) gets each leading function or class that is made, and returns it
	enterHook    = "<enter>"    // (id) begins its body
	recoverHook  = "<recover>"  // (error, offset of a site that it cut short or -1) returns an unknown value
	receiverHook = "<receiver>" // (object, method) returns what to call the method on
	turnHook     = "<turn>"     // (offset) precedes the test of a loop that counts nothing
	awaitHook    = "<await>"    // (value) returns what to await in its place
	madeHook     = "<made>"     // (object) gets each literal that has "execute", and returns it
	jsxHook      = "<jsx>"      // (value) returns it, and makes a site of a form's name or of a relay component
)

// Compile is the program's own method, with the instrumentation that a Tour needs.
func (p *Plan) Compile(forced []*program.Guard) (*program.Compiled, error) {
	w := &rewriter{Plan: p, inLead: map[ast.Node]bool{}}
	defer func() {
		for _, undo := range slices.Backward(w.undo) {
			undo()
		}
	}()
	script := p.program.Tree.Body
	main := script[len(script)-1].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
	visitor := syntax.Visitor{Enter: w.enter, Leave: w.leave}
	for _, statement := range p.program.Statements() {
		visitor.Walk(statement)
	}
	replace(w, &main.Body.List, append(w.offers(script), w.tolerant(main.Body.List)...))
	return p.program.Compile(slices.Concat(p.registrars, p.relays, []string{jsxHook}), forced)
}

type rewriter struct {
	*Plan
	path []ast.Node
	// inLead holds the nodes that contain a registration, or something that leads to one.
	inLead map[ast.Node]bool
	undo   []func()
}

func replace[T any](w *rewriter, slot *T, value T) {
	original := *slot
	w.undo = append(w.undo, func() { *slot = original })
	*slot = value
}

func (w *rewriter) enter(node ast.Node) bool {
	w.path = append(w.path, node)
	if f := w.byNode[node]; f != nil && f.leads || w.isSite(node) || w.mayRegister(node) || w.leading[usedName(node)] {
		for i := len(w.path) - 1; i >= 0 && !w.inLead[w.path[i]]; i-- {
			w.inLead[w.path[i]] = true
		}
	}
	return true
}

func (w *rewriter) leave(node ast.Node, slot *ast.Expression) {
	w.path = w.path[:len(w.path)-1]
	switch n := node.(type) {
	case *ast.BlockStatement:
		if w.inLead[n] {
			replace(w, &n.List, append(w.offers(n.List), w.tolerant(n.List)...))
		}
	case *ast.CallExpression:
		w.checkReceiver(n)
		if name, isJSX := calledName(n); isJSX && slices.Contains(w.relays, name) {
			replace(w, &n.ArgumentList[0], hook(jsxHook, n.ArgumentList[0].Idx0(), n.ArgumentList[0]))
		}
	case *ast.ObjectLiteral:
		w.markLiteral(n, slot)
	case *ast.AwaitExpression:
		replace(w, &n.Argument, hook(awaitHook, n.Await, n.Argument))
	case *ast.WhileStatement:
		w.countTurns(&n.Test, n.While)
	case *ast.DoWhileStatement:
		w.countTurns(&n.Test, n.Do)
	case *ast.ForStatement:
		w.countTurns(&n.Test, n.For)
	}
	if f := w.byNode[node]; f != nil && f.leads {
		w.announce(f)
		if slot != nil && f.owner == nil {
			replace(w, slot, hook(offerHook, node.Idx0(), number(f.id, node.Idx0()), *slot))
		}
	}
}

// offers returns a call of offerHook for each leading function that is declared among statements.
func (w *rewriter) offers(statements []ast.Statement) []ast.Statement {
	var calls []ast.Statement
	for _, statement := range statements {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			calls = append(calls, w.offer(declaration.Function, declaration.Function.Name)...)
		}
	}
	return calls
}

func (w *rewriter) offer(node ast.Node, name *ast.Identifier) []ast.Statement {
	if f := w.byNode[node]; f.leads {
		return []ast.Statement{do(hook(offerHook, name.Idx, number(f.id, name.Idx), name))}
	}
	return nil
}

func (w *rewriter) announce(f *function) {
	at := f.node.Idx0()
	entered := do(hook(enterHook, at, number(f.id, at)))
	var body ast.Node
	switch n := f.node.(type) {
	case *ast.FunctionLiteral:
		body = n.Body
	case *ast.ArrowFunctionLiteral:
		if short, ok := n.Body.(*ast.ExpressionBody); ok {
			result := &ast.ReturnStatement{Return: short.Idx0(), Argument: short.Expression}
			replace(w, &n.Body, ast.ConciseBody(block(at, short.Idx1(), w.attempt(result, nil))))
		}
		body = n.Body
	}
	if b, ok := body.(*ast.BlockStatement); ok {
		replace(w, &b.List, append([]ast.Statement{entered}, b.List...))
	}
}

// checkReceiver covers the methods that must do something even on an unknown value.
func (w *rewriter) checkReceiver(call *ast.CallExpression) {
	callee := call.Callee
	if optional, ok := callee.(*ast.Optional); ok {
		callee = optional.Expression
	}
	method, ok := callee.(*ast.DotExpression)
	if !ok || method.Identifier.Name != "then" && !w.isSite(call) {
		return
	}
	if _, isSuper := method.Left.(*ast.SuperExpression); isSuper {
		return
	}
	at, name := method.Identifier.Idx, &ast.StringLiteral{Idx: method.Identifier.Idx, Value: method.Identifier.Name}
	if isOptional(method.Left) {
		replace(w, &method.Left, ast.Expression(&ast.Optional{Expression: hook(receiverHook, at, &ast.OptionalChain{Expression: method.Left}, name)}))
	} else {
		replace(w, &method.Left, hook(receiverHook, at, method.Left, name))
	}
}

// isOptional reports whether an expression is the start of an optional chain that goes on after it.
func isOptional(expression ast.Expression) bool {
	switch e := expression.(type) {
	case *ast.Optional:
		return true
	case *ast.DotExpression:
		return isOptional(e.Left)
	case *ast.PrivateDotExpression:
		return isOptional(e.Left)
	case *ast.BracketExpression:
		return isOptional(e.Left)
	case *ast.CallExpression:
		return isOptional(e.Callee)
	}
	return false
}

func (w *rewriter) markLiteral(literal *ast.ObjectLiteral, slot *ast.Expression) {
	for _, property := range literal.Value {
		if name, _, _ := syntax.Property(property); name == "execute" && slot != nil {
			replace(w, slot, hook(madeHook, literal.LeftBrace, *slot))
		}
		if keyed, ok := property.(*ast.PropertyKeyed); ok && w.isSite(keyed) {
			replace(w, &keyed.Value, hook(jsxHook, keyed.Key.Idx0(), keyed.Value))
		}
	}
}

// countTurns is for loops such as one up to the root of the DOM, which an unknown value never ends.
func (w *rewriter) countTurns(test *ast.Expression, at file.Idx) {
	if comparison, ok := (*test).(*ast.BinaryExpression); ok && (comparison.Operator == token.LESS || comparison.Operator == token.LESS_OR_EQUAL) {
		return
	}
	condition := cmp.Or(*test, number(1, at))
	replace(w, test, ast.Expression(&ast.SequenceExpression{Sequence: []ast.Expression{hook(turnHook, at, number(syntax.Offset(at), at)), condition}}))
}

func hook(name unistring.String, at file.Idx, arguments ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: &ast.Identifier{Name: name, Idx: at}, LeftParenthesis: at, ArgumentList: arguments, RightParenthesis: at}
}

func number(n int, at file.Idx) ast.Expression { return &ast.NumberLiteral{Idx: at, Value: int64(n)} }

func do(expression ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: expression}
}

func assign(target, value ast.Expression) ast.Statement {
	return do(&ast.AssignExpression{Operator: token.ASSIGN, Left: target, Right: value})
}

func block(start, end file.Idx, statements ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: start, List: statements, RightBrace: end - 1}
}
