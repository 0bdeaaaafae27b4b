package syntax

import "github.com/dop251/goja/ast"

// IsClass reports whether a node is a class.
func IsClass(node ast.Node) bool {
	_, ok := node.(*ast.ClassLiteral)
	return ok
}

// Parameters returns those of a function, an arrow function or a class's own constructor, without the rest
// parameter. It returns nil for any other node.
func Parameters(node ast.Node) []*ast.Binding {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		return n.ParameterList.List
	case *ast.ArrowFunctionLiteral:
		return n.ParameterList.List
	case *ast.ClassLiteral:
		for _, element := range n.Body {
			if method, ok := element.(*ast.MethodDefinition); ok && KeyName(method.Key, method.Computed) == "constructor" {
				return method.Body.ParameterList.List
			}
		}
	}
	return nil
}
