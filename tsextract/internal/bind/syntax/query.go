package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// Offset converts goja's index, which starts at 1, to a byte offset.
func Offset(index file.Idx) int { return int(index) - 1 }

// Index is the inverse of Offset.
func Index(offset int) file.Idx { return file.Idx(offset + 1) }

// Start returns the byte offset at which a node begins.
func Start(node ast.Node) int {
	if statement, ok := node.(*ast.IfStatement); ok {
		node = statement.Test // the parser leaves the keyword's place unset
	}
	return Offset(node.Idx0())
}

// End returns the byte offset after a node.
func End(node ast.Node) int {
	if clause, ok := node.(*ast.CaseStatement); ok && len(clause.Consequent) == 0 {
		return Offset(clause.Case) + len("case") // Idx1 panics here
	}
	return Offset(node.Idx1())
}

// Unwrap looks through optional chaining, and through the (0, f) by which a bundler calls an import.
func Unwrap(expression ast.Expression) ast.Expression {
	for {
		switch e := expression.(type) {
		case *ast.OptionalChain:
			expression = e.Expression
		case *ast.Optional:
			expression = e.Expression
		case *ast.SequenceExpression:
			expression = e.Sequence[len(e.Sequence)-1]
		default:
			return expression
		}
	}
}

// LastName returns the variable or property name that an expression ends in, or "".
func LastName(expression ast.Expression) string {
	switch e := Unwrap(expression).(type) {
	case *ast.Identifier:
		return e.Name.String()
	case *ast.DotExpression:
		return e.Identifier.Name.String()
	case *ast.PrivateDotExpression:
		return e.Identifier.Name.String()
	case *ast.BracketExpression:
		if key, ok := e.Member.(*ast.StringLiteral); ok {
			return key.Value.String()
		}
	}
	return ""
}

// KeyName returns the name of a property or class element, or "" when it is computed.
func KeyName(key ast.Expression, computed bool) string {
	switch k := key.(type) {
	case *ast.StringLiteral:
		return k.Value.String()
	case *ast.NumberLiteral:
		return k.Literal
	case *ast.PrivateIdentifier:
		return k.Name.String()
	case *ast.Identifier:
		if !computed {
			return k.Name.String()
		}
	}
	return ""
}

// Property splits a member of an object literal. The name is "" for a spread or a computed key.
func Property(property ast.Property) (name string, key, value ast.Expression) {
	switch p := property.(type) {
	case *ast.PropertyShort:
		return p.Name.Name.String(), &p.Name, &p.Name
	case *ast.PropertyKeyed:
		return KeyName(p.Key, p.Computed), p.Key, p.Value
	}
	return "", nil, nil
}

// Text returns the value of a string literal, or of a template without substitutions.
func Text(expression ast.Node) (string, bool) {
	switch e := expression.(type) {
	case *ast.StringLiteral:
		return e.Value.String(), true
	case *ast.TemplateLiteral:
		if e.Tag == nil && len(e.Expressions) == 0 {
			return e.Elements[0].Parsed.String(), true
		}
	}
	return "", false
}

// BoundNames calls bind for each variable that a binding target or pattern declares.
func BoundNames(target ast.Node, bind func(*ast.Identifier)) {
	switch t := target.(type) {
	case *ast.Identifier:
		bind(t)
	case *ast.AssignExpression:
		BoundNames(t.Left, bind)
	case *ast.PropertyShort:
		bind(&t.Name)
	case *ast.PropertyKeyed:
		BoundNames(t.Value, bind)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			BoundNames(element, bind)
		}
		BoundNames(t.Rest, bind)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			BoundNames(property, bind)
		}
		BoundNames(t.Rest, bind)
	}
}

// IsFunction reports whether a node is a function or an arrow function.
func IsFunction(node ast.Node) bool {
	switch node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	}
	return false
}
