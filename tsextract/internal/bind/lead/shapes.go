package lead

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// The keys under which authors and frameworks keep the parts of a tool, the likeliest first.
var (
	SchemaKeys = []string{
		"inputSchema", "parameters", "schema", "input", "inputs", "inputParams", "paramsSchema", "parametersSchema",
		"argsShape", "inputShape", "zodSchema", "params", "args", "input_schema",
	}
	HandlerKeys = []string{"execute", "handler", "run", "call", "cb", "callback", "handle", "invoke", "exec", "onExecute", "fn", "tool"}
)

// A Shape is an object literal that has the keys of a tool.
type Shape struct {
	Literal *ast.ObjectLiteral
	// Name is its name, if that is spelt out.
	Name string
	// IsWritten tells a tool that is written here from one that is only copied, field by field.
	IsWritten bool
	// IsPlain says that its keys leave no doubt of what it is.
	IsPlain bool
	// AtSite says that it is an argument of the call that registers it.
	AtSite bool
}

// shapeOf returns nil for a literal that looks like no tool.
func (s *survey) shapeOf(literal *ast.ObjectLiteral) *Shape {
	var shape Shape
	var isDescribed, hasSchema, hasHandler, hasSpread, isPlainlyTool bool
	for _, property := range literal.Value {
		key, _, value := syntax.Property(property)
		_, isSpread := property.(*ast.SpreadElement)
		switch {
		case isSpread:
			hasSpread = true
		case key == "name":
			shape.Name, _ = syntax.Text(value)
		case key == "description":
			_, isSchema := value.(*ast.ObjectLiteral) // of a parameter that is called "description"
			isDescribed, shape.IsWritten = !isSchema, s.isProse(value)
		case isPrimitive(value):
		case slices.Contains(SchemaKeys, key):
			hasSchema, isPlainlyTool = true, isPlainlyTool || key == "inputSchema"
		case slices.Contains(HandlerKeys, key):
			hasHandler, isPlainlyTool = true, isPlainlyTool || key == "execute"
		}
	}
	shape.IsWritten = shape.IsWritten || shape.Name != "" || hasSpread && hasHandler
	if isDescribed && (hasHandler || isPlainlyTool || hasSchema && shape.IsWritten) || hasHandler && (hasSpread || isPlainlyTool) {
		shape.Literal, shape.IsPlain = literal, isDescribed && isPlainlyTool
		return &shape
	}
	return nil
}

// isProse reports whether an expression is a text that the author wrote, here or in a constant.
func (s *survey) isProse(expression ast.Expression) bool {
	switch e := s.symbols.Resolve(expression).(type) {
	case *ast.StringLiteral, *ast.TemplateLiteral:
		return true
	case *ast.BinaryExpression:
		_, startsAsText := e.Left.(*ast.StringLiteral)
		return e.Operator == token.PLUS && startsAsText
	}
	return false
}

func isPrimitive(expression ast.Expression) bool {
	switch expression.(type) {
	case nil, *ast.StringLiteral, *ast.TemplateLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.NullLiteral:
		return true
	}
	return false
}
