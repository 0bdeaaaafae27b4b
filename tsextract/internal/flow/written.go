package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// writtenType returns the type that the form of a field's expression gives its value, or "". The value itself
// cannot tell: a promise is what it resolves to, and a sum of arguments is a text like any other.
func (in *interpreter) writtenType(f field) behavior.WrittenType {
	if f.written == nil {
		return ""
	}
	v := f.value
	switch e := in.symbols.Resolve(f.written).(type) {
	case *ast.TemplateLiteral:
		if e.Tag == nil {
			return behavior.WrittenString
		}
	case *ast.BinaryExpression:
		if e.Operator == token.PLUS && in.isUnconverted(e.Left) && in.isUnconverted(e.Right) && isOfNumbers(v.only()) {
			return behavior.WrittenNumber
		}
	case *ast.CallExpression:
		switch {
		case isAsync(in.symbols.Resolve(e.Callee)), v.only() != nil && v[0].isAPI("fetch().text()") && syntax.LastName(e.Callee) == "text":
			return behavior.WrittenPromise
		case v.has(textKind) && (syntax.LastName(e.Callee) == "toFixed" || in.symbols.IsGlobal(e.Callee, "String")):
			return behavior.WrittenString
		}
	}
	return ""
}

// isUnconverted reports whether an expression only names a value: a, or args.a.
func (in *interpreter) isUnconverted(expression ast.Expression) bool {
	switch e := in.symbols.Resolve(expression).(type) {
	case *ast.Identifier:
		return in.symbols.Of(e) != nil && len(in.symbols.Of(e).Writes()) == 0
	case *ast.DotExpression:
		return in.isUnconverted(e.Left)
	default:
		return false
	}
}

// isOfNumbers reports whether a text is made of arguments alone, which the host has checked to be numbers.
func isOfNumbers(a *atom) bool {
	return a != nil && len(a.parts) > 1 && !slices.ContainsFunc(a.parts, func(p part) bool {
		if !p.isTaint() || p.taint.members.enforced.node == nil {
			return true
		}
		t := p.taint.members.enforced
		return !slices.ContainsFunc(objectIn(t.node).Fields, func(f schema.Field) bool { return f.Name == t.path && f.Node.Kind == schema.Number })
	})
}
