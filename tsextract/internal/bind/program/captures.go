package program

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
)

// ProbeMethod is the static method that does for a class what a call does for a function.
const ProbeMethod = "<captures>"

// capturesOf returns the names of the variables that only a probe can read, sorted. The a of
// function a() { a() } is among them, so that they tell what that name holds.
func capturesOf(function *symbols.Function) []string {
	var names []string
	for _, variable := range function.Free {
		if variable.Kind != symbols.Arguments {
			names = append(names, variable.Name)
		}
	}
	if self := function.Self; self != nil && len(self.References) > 0 {
		names = append(names, self.Name)
	}
	slices.Sort(names)
	return names
}

// addProbes lets ProbeHook read each function's captures.
func (in *instrumenter) addProbes(functions []*Function) {
	for _, function := range functions {
		if len(function.Captures) == 0 {
			continue
		}
		at := function.Node.Idx0()
		values := make([]ast.Expression, len(function.Captures))
		for i, name := range function.Captures {
			values[i] = &ast.Identifier{Name: unistring.NewFromString(name), Idx: at}
			if name == "this" {
				values[i] = &ast.ThisExpression{Idx: at}
			}
		}
		in.addProbe(function.Node, &ast.Identifier{Name: ProbeHook, Idx: at}, hook(ProbeHook, at, values...))
	}
}

func (in *instrumenter) addProbe(function ast.Node, probing, report ast.Expression) {
	at := function.Idx0()
	prologue := &ast.IfStatement{If: at, Test: probing, Consequent: &ast.ReturnStatement{Return: at, Argument: report}}
	var body ast.Node
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		body = f.Body
	case *ast.ArrowFunctionLiteral:
		body = f.Body
	case *ast.ClassLiteral:
		block := &ast.BlockStatement{LeftBrace: at, RightBrace: at, List: []ast.Statement{prologue}}
		method := &ast.FunctionLiteral{Function: at, ParameterList: &ast.ParameterList{}, Body: block}
		replace(in, &f.Body, append(slices.Clip(f.Body),
			&ast.MethodDefinition{Idx: at, Key: text(ProbeMethod, at), Kind: ast.PropertyKindMethod, Body: method, Static: true}))
	}
	switch b := body.(type) {
	case *ast.BlockStatement:
		replace(in, &b.List, append([]ast.Statement{prologue}, b.List...))
	case *ast.ExpressionBody:
		replace(in, &b.Expression, ast.Expression(&ast.ConditionalExpression{Test: probing, Consequent: report, Alternate: b.Expression}))
	}
}
