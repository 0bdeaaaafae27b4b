// Package outline reads from a web app's syntax what running it cannot show: how its callbacks answer,
// what they read, and the calls that only a visitor sets off.
package outline

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

func partsOf(function ast.Node) (parameters *ast.ParameterList, body ast.Node, async bool) {
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		return f.ParameterList, f.Body, f.Async
	case *ast.ArrowFunctionLiteral:
		return f.ParameterList, f.Body, f.Async
	}
	return &ast.ParameterList{}, nil, false
}

// Answers returns how a function ends.
func Answers(parsed *program.Program, function ast.Node) *model.Answers {
	_, body, async := partsOf(function)
	answers := &model.Answers{Span: parsed.Span(function), Async: async}
	syntax.Inspect(body, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ExpressionBody:
			answers.Values = valuesOf(parsed, n.Expression)
		case *ast.ReturnStatement:
			answers.Values = append(answers.Values, valuesOf(parsed, n.Argument)...)
		case *ast.ThrowStatement:
			answers.MayThrow = true
		case *ast.ExpressionStatement:
			answers.MayThrow = answers.MayThrow || mayAssert(n.Expression)
		}
		return !syntax.IsFunction(node)
	})
	if block, ok := body.(*ast.BlockStatement); ok && mayComplete(block) {
		answers.Values = append(answers.Values, nil)
	}
	return answers
}

// checkless are methods that a callback calls to report or to look something up.
var checkless = []string{"log", "info", "warn", "error", "debug", "alert", "confirm", "has", "includes", "some", "every"}

func mayAssert(expression ast.Expression) bool {
	switch e := syntax.Unwrap(expression).(type) {
	case *ast.AwaitExpression:
		return mayAssert(e.Argument)
	case *ast.BinaryExpression:
		return mayAssert(e.Right)
	case *ast.CallExpression:
		return !slices.Contains(checkless, syntax.LastName(e.Callee))
	}
	return false
}

// mayComplete reports whether control plainly reaches the end of a statement.
func mayComplete(statement ast.Statement) bool {
	switch s := statement.(type) {
	case *ast.ReturnStatement, *ast.ThrowStatement, *ast.SwitchStatement:
		return false
	case *ast.BlockStatement:
		return !slices.ContainsFunc(s.List, func(inner ast.Statement) bool { return !mayComplete(inner) })
	case *ast.IfStatement:
		return mayComplete(s.Consequent) || mayComplete(s.Alternate)
	case *ast.TryStatement:
		return mayComplete(s.Body) || s.Catch != nil && mayComplete(s.Catch.Body)
	}
	return true
}

var comparisons = []token.Token{
	token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL, token.IN, token.INSTANCEOF,
	token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL,
}

func valuesOf(parsed *program.Program, expression ast.Expression) []*jsontree.Value {
	if expression == nil {
		return []*jsontree.Value{nil}
	}
	value := &jsontree.Value{Kind: jsontree.Unknown, Span: parsed.Span(expression)}
	either := []*jsontree.Value{{Kind: jsontree.Bool, Span: value.Span}, {Kind: jsontree.Bool, Bool: true, Span: value.Span}}
	switch e := syntax.Unwrap(expression).(type) {
	case *ast.ConditionalExpression:
		return append(valuesOf(parsed, e.Consequent), valuesOf(parsed, e.Alternate)...)
	case *ast.BinaryExpression:
		if slices.Contains(comparisons, e.Operator) {
			return either
		}
		if e.Operator == token.LOGICAL_OR || e.Operator == token.LOGICAL_AND || e.Operator == token.COALESCE {
			left := slices.DeleteFunc(valuesOf(parsed, e.Left), func(v *jsontree.Value) bool {
				return v.Type() == jsontree.Bool && e.Operator != token.COALESCE && v.Bool == (e.Operator == token.LOGICAL_AND)
			})
			return append(left, valuesOf(parsed, e.Right)...)
		}
	case *ast.UnaryExpression:
		switch e.Operator {
		case token.VOID:
			value = nil
		case token.NOT:
			return either
		}
	case *ast.BooleanLiteral:
		value.Kind, value.Bool = jsontree.Bool, e.Value
	case *ast.NullLiteral:
		value.Kind = jsontree.Null
	case *ast.NumberLiteral:
		value.Kind = jsontree.Number
	case *ast.StringLiteral, *ast.TemplateLiteral:
		value.Kind = jsontree.String
	case *ast.ObjectLiteral:
		value.Kind = jsontree.Object
		for _, property := range e.Value {
			name, _, _ := syntax.Property(property)
			value.Set(cmp.Or(name, jsontree.UnknownKey), &jsontree.Value{Kind: jsontree.Unknown})
		}
	case *ast.NewExpression:
		if syntax.LastName(e.Callee) == "Error" {
			value.Kind = jsontree.Object
		}
	}
	return []*jsontree.Value{value}
}

// inherited are the members that every input has.
var inherited = []string{"constructor", "hasOwnProperty", "toString", "valueOf"}

// Reads returns the keys that a function reads from its first parameter by name. If it changes that
// parameter, nothing is certain and there are none.
func Reads(parsed *program.Program, function ast.Node) []model.Mention {
	parameters, body, _ := partsOf(function)
	if len(parameters.List) == 0 {
		return nil
	}
	input, isNamed := parameters.List[0].Target.(*ast.Identifier)
	if !isNamed {
		return keysOf(parsed, parameters.List[0].Target)
	}
	isInput := func(expression ast.Expression) bool {
		name, ok := syntax.Unwrap(expression).(*ast.Identifier)
		return ok && name.Name == input.Name
	}
	var reads []model.Mention
	isChanged := false
	syntax.Inspect(body, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.AssignExpression:
			member, isMember := n.Left.(*ast.DotExpression)
			isChanged = isChanged || isInput(n.Left) || isMember && isInput(member.Left)
		case *ast.Binding:
			if n.Initializer != nil && isInput(n.Initializer) {
				reads = append(reads, keysOf(parsed, n.Target)...)
			}
		case *ast.DotExpression:
			if key := n.Identifier.Name.String(); isInput(n.Left) && !slices.Contains(inherited, key) {
				reads = append(reads, model.Mention{Name: key, Span: parsed.Span(n)})
			}
		}
		return true
	})
	if isChanged {
		return nil
	}
	return reads
}

func keysOf(parsed *program.Program, target ast.Node) (keys []model.Mention) {
	if pattern, ok := target.(*ast.ObjectPattern); ok {
		for _, property := range pattern.Properties {
			if name, key, _ := syntax.Property(property); name != "" {
				keys = append(keys, model.Mention{Name: name, Span: parsed.Span(key)})
			}
		}
	}
	return keys
}
