package symbols

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Script is the top level of a parsed text.
type Script struct {
	Statements []ast.Statement
	// Vars are its var declarations at any depth, as goja's parser lists them.
	Vars []*ast.VariableDeclaration
	// Size is the length of the text in bytes.
	Size int
	// OriginalName, if set, returns how an identifier was spelt before bundling. Calls may be concurrent.
	OriginalName func(*ast.Identifier) string
}

// Bind resolves the identifiers of a script in one walk.
func Bind(script Script) *Table {
	b := &binder{
		Table:   &Table{byOffset: make([]int32, script.Size/2+1), byNode: map[ast.Node]*Function{}, original: script.OriginalName},
		visible: map[string]*Variable{},
		modules: map[ast.Node]bool{},
	}
	b.visitor.Enter = b.enter
	b.declareVars(script.Vars)
	b.statements(script.Statements)
	b.outer = b.visible
	b.byStart = slices.SortedFunc(slices.Values(b.Functions), func(x, y *Function) int { return syntax.Start(x.Node) - syntax.Start(y.Node) })
	return b.Table
}

// A binder declares a scope's variables on entering it, since a use may come before the declaration.
type binder struct {
	*Table
	visitor  syntax.Visitor
	visible  map[string]*Variable
	declared []*Variable // those of the open scopes, innermost last
	depth    int
	function *Function
	modules  map[ast.Node]bool
	// direct is the expression of the statement being walked, if that is directly in a list of statements.
	direct ast.Expression
}

// enter handles the nodes that declare, assign or open a scope, and leaves the rest to the visitor.
func (b *binder) enter(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.Identifier:
		b.refer(n, b.lookup(n), nil)
	case *ast.ThisExpression:
		if v := b.implicit(This); v != nil {
			b.refer(n, v, nil)
		}
	case *ast.CallExpression:
		b.noteModule(n)
		return true
	case *ast.AssignExpression:
		b.assignment(n)
	case *ast.UnaryExpression:
		if n.Operator != token.INCREMENT && n.Operator != token.DECREMENT {
			return true
		}
		b.assign(n.Operand, n)
	case *ast.Binding:
		b.binding(n)
	case *ast.FunctionDeclaration:
		if b.function != nil {
			b.function.Hoisted = append(b.function.Hoisted, n.Function)
		}
		b.initialise(n.Function.Name, n.Function, n)
		b.functionLiteral(n.Function, nil)
	case *ast.ClassDeclaration:
		b.initialise(n.Class.Name, n.Class, n)
		b.class(n.Class, nil)
	case *ast.FunctionLiteral:
		b.functionLiteral(n, n.Name)
	case *ast.ArrowFunctionLiteral:
		b.inFunction(n, func() { b.functionParts(n.ParameterList, n.DeclarationList, n.Body) })
	case *ast.ClassLiteral:
		b.class(n, n.Name)
	default:
		return !b.block(node)
	}
	return false
}

// block binds a statement that has a scope of its own, and reports whether node is one.
func (b *binder) block(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.BlockStatement:
		b.inScope(func() { b.statements(n.List) })
	case *ast.ClassStaticBlock:
		b.inScope(func() {
			b.declareVars(n.DeclarationList)
			b.statements(n.Block.List)
		})
	case *ast.CatchStatement:
		b.inScope(func() {
			b.declareAll(n.Parameter, Caught)
			b.initialiseAll(n.Parameter, n)
			b.walk(n.Body)
		})
	case *ast.SwitchStatement:
		b.walk(n.Discriminant)
		b.inScope(func() {
			for _, clause := range n.Body {
				b.declareLexical(clause.Consequent)
			}
			for _, clause := range n.Body {
				b.walk(clause)
			}
		})
	case *ast.ForStatement:
		b.inScope(func() {
			if head, ok := n.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
				b.declareLexical([]ast.Statement{&head.LexicalDeclaration})
			}
			b.walk(n.Initializer, n.Test, n.Update, n.Body)
		})
	case *ast.ForInStatement:
		b.loopOver(n.Into, n.Source, n.Body)
	case *ast.ForOfStatement:
		b.loopOver(n.Into, n.Source, n.Body)
	default:
		return false
	}
	return true
}

func (b *binder) walk(nodes ...ast.Node) {
	for _, node := range nodes {
		b.visitor.Walk(node)
	}
}

func (b *binder) statements(list []ast.Statement) {
	b.declareLexical(list)
	for _, statement := range list {
		if s, ok := statement.(*ast.ExpressionStatement); ok {
			b.direct = s.Expression
		}
		b.visitor.Walk(statement)
	}
}

func (b *binder) loopOver(into ast.ForInto, source ast.Expression, body ast.Statement) {
	b.inScope(func() {
		switch head := into.(type) {
		case *ast.ForDeclaration:
			b.declareAll(head.Target, lexicalKind(head.IsConst))
			b.initialiseAll(head.Target, head)
		case *ast.ForIntoVar: // every turn assigns to the same variable
			b.assign(head.Binding.Target, head)
		case *ast.ForIntoExpression:
			b.assign(head.Expression, head)
		}
		b.walk(source, body)
	})
}

func (b *binder) functionLiteral(literal *ast.FunctionLiteral, self *ast.Identifier) {
	b.inFunction(literal, func() {
		b.declareSelf(self, literal)
		b.inScope(func() { b.functionParts(literal.ParameterList, literal.DeclarationList, literal.Body) })
	})
}

func (b *binder) functionParts(parameters *ast.ParameterList, vars []*ast.VariableDeclaration, body ast.Node) {
	for _, parameter := range parameters.List {
		b.declareAll(parameter.Target, Parameter)
	}
	b.declareAll(parameters.Rest, Parameter)
	for _, parameter := range parameters.List {
		b.initialiseAll(parameter.Target, parameter)
		b.walk(parameter.Initializer)
	}
	b.initialiseAll(parameters.Rest, parameters)
	b.declareVars(vars)
	if block, ok := body.(*ast.BlockStatement); ok {
		b.statements(block.List)
	} else {
		b.walk(body)
	}
}

func (b *binder) class(literal *ast.ClassLiteral, self *ast.Identifier) {
	b.walk(literal.SuperClass)
	b.inFunction(literal, func() {
		b.declareSelf(self, literal)
		for _, element := range literal.Body {
			b.walk(element)
		}
	})
}

// noteModule recognises __esm({ "name"() {…} }) and __commonJS({ "name"(exports, module) {…} }).
func (b *binder) noteModule(call *ast.CallExpression) {
	callee, ok := call.Callee.(*ast.Identifier)
	if !ok || b.function != nil || len(call.ArgumentList) != 1 {
		return
	}
	object, ok := call.ArgumentList[0].(*ast.ObjectLiteral)
	if !ok || len(object.Value) != 1 {
		return
	}
	_, _, body := syntax.Property(object.Value[0])
	if !syntax.IsFunction(body) {
		return
	}
	if name := b.OriginalName(b.lookup(callee)); name == "__esm" || name == "__commonJS" {
		b.modules[body] = true
	}
}

func (b *binder) binding(binding *ast.Binding) {
	name, isName := binding.Target.(*ast.Identifier)
	switch {
	case !isName:
		b.initialiseAll(binding.Target, binding)
	case binding.Initializer != nil:
		b.initialise(name, binding.Initializer, binding)
	default:
		b.place(name, b.lookup(name))
	}
	b.walk(binding.Initializer)
}

// assignment knows that esbuild splits the "const x = 1" of a module that is loaded on demand into a
// top-level "var x" and an "x = 1" in the module's function.
func (b *binder) assignment(n *ast.AssignExpression) {
	name, isName := n.Left.(*ast.Identifier)
	switch {
	case !b.isModuleStatement(n):
		b.assign(n.Left, n)
	case isName && b.lookup(name).IsTopLevel():
		b.initialise(name, n.Right, n)
	default:
		b.pattern(n.Left, func(name *ast.Identifier) {
			if v := b.lookup(name); v.IsTopLevel() {
				b.initialise(name, nil, n)
			} else {
				b.refer(name, v, n)
			}
		})
	}
	b.walk(n.Right)
}

// isModuleStatement reports whether the walk is at a plain assignment outside any block of a module's function.
func (b *binder) isModuleStatement(n *ast.AssignExpression) bool {
	const moduleDepth = 2 // the scopes of a function's own name and of its parameters
	return n.Operator == token.ASSIGN && b.function != nil && b.function.IsModule && b.depth == moduleDepth && b.direct == n
}

func (b *binder) assign(target ast.Expression, write ast.Node) {
	b.pattern(target, func(name *ast.Identifier) { b.refer(name, b.lookup(name), write) })
}

func (b *binder) initialiseAll(target ast.Expression, by ast.Node) {
	b.pattern(target, func(name *ast.Identifier) { b.initialise(name, nil, by) })
}

// initialise takes a second initialisation, as in "var x = 1; var x = 2", for an assignment.
func (b *binder) initialise(name *ast.Identifier, value ast.Expression, by ast.Node) {
	v := b.lookup(name)
	if v.isInitialised {
		b.refer(name, v, by)
		return
	}
	v.isInitialised, v.Init = true, value
	b.place(name, v)
}

// pattern calls bind for each variable that a target assigns to, and walks the expressions within it.
func (b *binder) pattern(target ast.Expression, bind func(*ast.Identifier)) {
	switch t := target.(type) {
	case *ast.Identifier:
		bind(t)
	case *ast.AssignExpression: // [x = 1]
		b.pattern(t.Left, bind)
		b.walk(t.Right)
	case *ast.PropertyShort: // { x = 1 }
		bind(&t.Name)
		b.walk(t.Initializer)
	case *ast.PropertyKeyed: // { [key]: x }
		if t.Computed {
			b.walk(t.Key)
		}
		b.pattern(t.Value, bind)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			b.pattern(element, bind)
		}
		b.pattern(t.Rest, bind)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			b.pattern(property, bind)
		}
		b.pattern(t.Rest, bind)
	default: // object.x
		b.walk(target)
	}
}
