package program

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Class describes a class of a library that the package may inline. It goes by the names of methods,
// which minifiers keep.
type Class struct {
	// Marker is a method that no other class has.
	Marker string
	// Methods call ObserveHook before they do anything else.
	Methods []string
}

func (in *instrumenter) observe(class *ast.ClassLiteral, own bool) {
	for _, observed := range in.Observed {
		if !slices.ContainsFunc(class.Body, func(element ast.ClassElement) bool { return methodName(element) == observed.Marker }) {
			continue
		}
		if own {
			in.Mixed[in.Bundle.Module(syntax.Start(class))] = true
		}
		for _, element := range class.Body {
			if name := methodName(element); slices.Contains(observed.Methods, name) {
				body := element.(*ast.MethodDefinition).Body.Body
				at := body.LeftBrace
				call := hook(ObserveHook, at, text(name, at), &ast.ThisExpression{Idx: at}, &ast.Identifier{Name: "arguments", Idx: at})
				replace(in, &body.List, append([]ast.Statement{&ast.ExpressionStatement{Expression: call}}, body.List...))
			}
		}
	}
}

func methodName(element ast.ClassElement) string {
	if method, ok := element.(*ast.MethodDefinition); ok {
		return syntax.KeyName(method.Key, method.Computed)
	}
	return ""
}
