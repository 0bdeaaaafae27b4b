// Package syntax walks and queries goja's syntax tree, which has no visitor of its own.
package syntax

import "github.com/dop251/goja/ast"

// A Visitor is told of every statement, expression, binding, property and class element. It sees
// identifiers that declare or use a variable, but not property names or labels.
type Visitor struct {
	// Enter may return false to skip the node's children and its Leave.
	Enter func(node ast.Node) bool
	// Leave, if set, gets the field that holds the node when that may take any expression, else nil.
	Leave func(node ast.Node, slot *ast.Expression)
}

// Inspect calls enter on root and what lies below it, in source order.
func Inspect(root ast.Node, enter func(ast.Node) bool) { (&Visitor{Enter: enter}).Walk(root) }

// Walk visits root and what lies below it, in source order.
func (v *Visitor) Walk(root ast.Node) { v.visit(root, nil) }

func (v *Visitor) visit(node ast.Node, slot *ast.Expression) {
	if node == nil || !v.Enter(node) {
		return
	}
	if !v.expressionChildren(node) && !v.definitionChildren(node) {
		v.statementChildren(node)
	}
	if v.Leave != nil {
		v.Leave(node, slot)
	}
}

func (v *Visitor) slots(slots ...*ast.Expression) {
	for _, slot := range slots {
		v.visit(*slot, slot)
	}
}

func (v *Visitor) expressions(list []ast.Expression) {
	for i := range list {
		v.visit(list[i], &list[i])
	}
}

func (v *Visitor) nodes(nodes ...ast.Node) { each(v, nodes) }

func each[N ast.Node](v *Visitor, nodes []N) {
	for _, node := range nodes {
		v.visit(node, nil)
	}
}

func (v *Visitor) expressionChildren(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.Identifier, *ast.StringLiteral, *ast.NumberLiteral:
	case *ast.DotExpression:
		v.slots(&n.Left)
	case *ast.PrivateDotExpression:
		v.slots(&n.Left)
	case *ast.BracketExpression:
		v.slots(&n.Left, &n.Member)
	case *ast.CallExpression:
		v.slots(&n.Callee)
		v.expressions(n.ArgumentList)
	case *ast.NewExpression:
		v.slots(&n.Callee)
		v.expressions(n.ArgumentList)
	case *ast.AssignExpression:
		v.slots(&n.Left, &n.Right)
	case *ast.BinaryExpression:
		v.slots(&n.Left, &n.Right)
	case *ast.ConditionalExpression:
		v.slots(&n.Test, &n.Consequent, &n.Alternate)
	case *ast.UnaryExpression:
		v.slots(&n.Operand)
	case *ast.SequenceExpression:
		v.expressions(n.Sequence)
	case *ast.TemplateLiteral:
		v.slots(&n.Tag)
		v.expressions(n.Expressions)
	case *ast.ArrayLiteral:
		v.expressions(n.Value)
	case *ast.ArrayPattern:
		v.expressions(n.Elements)
		v.slots(&n.Rest)
	case *ast.ObjectLiteral:
		each(v, n.Value)
	case *ast.ObjectPattern:
		each(v, n.Properties)
		v.slots(&n.Rest)
	case *ast.PropertyShort:
		v.nodes(&n.Name)
		v.slots(&n.Initializer)
	case *ast.PropertyKeyed:
		v.key(&n.Key, n.Computed)
		v.slots(&n.Value)
	case *ast.SpreadElement:
		v.slots(&n.Expression)
	case *ast.OptionalChain:
		v.slots(&n.Expression)
	case *ast.Optional:
		v.slots(&n.Expression)
	case *ast.AwaitExpression:
		v.slots(&n.Argument)
	case *ast.YieldExpression:
		v.slots(&n.Argument)
	default:
		return false
	}
	return true
}

func (v *Visitor) key(key *ast.Expression, computed bool) {
	if computed {
		v.slots(key)
	}
}

func (v *Visitor) definitionChildren(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.Binding:
		v.nodes(n.Target)
		v.slots(&n.Initializer)
	case *ast.FunctionLiteral:
		v.nodes(n.ParameterList, n.Body)
	case *ast.ArrowFunctionLiteral:
		v.nodes(n.ParameterList, n.Body)
	case *ast.ExpressionBody:
		v.slots(&n.Expression)
	case *ast.ParameterList:
		each(v, n.List)
		v.slots(&n.Rest)
	case *ast.ClassLiteral:
		v.slots(&n.SuperClass)
		each(v, n.Body)
	case *ast.FieldDefinition:
		v.key(&n.Key, n.Computed)
		v.slots(&n.Initializer)
	case *ast.MethodDefinition:
		v.key(&n.Key, n.Computed)
		v.nodes(n.Body)
	case *ast.ClassStaticBlock:
		v.nodes(n.Block)
	default:
		return false
	}
	return true
}

func (v *Visitor) statementChildren(node ast.Node) {
	switch n := node.(type) {
	case *ast.Program:
		each(v, n.Body)
	case *ast.BlockStatement:
		each(v, n.List)
	case *ast.ExpressionStatement:
		v.slots(&n.Expression)
	case *ast.VariableStatement:
		each(v, n.List)
	case *ast.LexicalDeclaration:
		each(v, n.List)
	case *ast.FunctionDeclaration:
		v.nodes(n.Function)
	case *ast.ClassDeclaration:
		v.nodes(n.Class)
	case *ast.ReturnStatement:
		v.slots(&n.Argument)
	case *ast.ThrowStatement:
		v.slots(&n.Argument)
	case *ast.IfStatement:
		v.slots(&n.Test)
		v.nodes(n.Consequent, n.Alternate)
	case *ast.SwitchStatement:
		v.slots(&n.Discriminant)
		each(v, n.Body)
	case *ast.CaseStatement:
		v.slots(&n.Test)
		each(v, n.Consequent)
	case *ast.TryStatement:
		v.nodes(n.Body)
		if n.Catch != nil {
			v.nodes(n.Catch)
		}
		if n.Finally != nil {
			v.nodes(n.Finally)
		}
	case *ast.CatchStatement:
		v.nodes(n.Parameter, n.Body)
	case *ast.LabelledStatement:
		v.nodes(n.Statement)
	case *ast.WithStatement:
		v.slots(&n.Object)
		v.nodes(n.Body)
	default:
		v.loopChildren(node)
	}
}

func (v *Visitor) loopChildren(node ast.Node) {
	switch n := node.(type) {
	case *ast.WhileStatement:
		v.slots(&n.Test)
		v.nodes(n.Body)
	case *ast.DoWhileStatement:
		v.nodes(n.Body)
		v.slots(&n.Test)
	case *ast.ForStatement:
		v.nodes(n.Initializer)
		v.slots(&n.Test, &n.Update)
		v.nodes(n.Body)
	case *ast.ForInStatement:
		v.nodes(n.Into)
		v.slots(&n.Source)
		v.nodes(n.Body)
	case *ast.ForOfStatement:
		v.nodes(n.Into)
		v.slots(&n.Source)
		v.nodes(n.Body)
	case *ast.ForLoopInitializerExpression:
		v.slots(&n.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		each(v, n.List)
	case *ast.ForLoopInitializerLexicalDecl:
		v.nodes(&n.LexicalDeclaration)
	case *ast.ForIntoVar:
		v.nodes(n.Binding)
	case *ast.ForDeclaration:
		v.nodes(n.Target)
	case *ast.ForIntoExpression:
		v.slots(&n.Expression)
	}
}
