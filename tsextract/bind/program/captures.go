package program

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// ProbeMethod is the static method that does for a class what a call does for a function.
const ProbeMethod = "<captures>"

// scopes finds each function's free variables in one pass. Blocks need no scopes of their own,
// because no variable shadows another.
type scopes struct {
	program *Program
	open    []scope
	locals  map[string]bool // every name that is declared anywhere below the top level
}

type scope struct {
	own   bool
	self  string          // a function's or class's own name, which need not exist outside it
	names map[string]bool // whether each name that occurs is declared here
}

func (s *scopes) enter(node ast.Node, own bool) {
	switch n := node.(type) {
	case *ast.Identifier:
		s.use(n.Name.String())
	case *ast.ThisExpression:
		s.use("this")
	case *ast.Binding:
		syntax.BoundNames(n.Target, s.declare)
	case *ast.ParameterList:
		syntax.BoundNames(n.Rest, s.declare)
	case *ast.CatchStatement:
		syntax.BoundNames(n.Parameter, s.declare)
	case *ast.ForDeclaration:
		syntax.BoundNames(n.Target, s.declare)
	case *ast.FunctionDeclaration:
		s.declare(n.Function.Name)
	case *ast.ClassDeclaration:
		s.declare(n.Class.Name)
	case *ast.ArrowFunctionLiteral:
		s.open = append(s.open, scope{own: own})
	case *ast.FunctionLiteral:
		s.openWithThis(n.Name, own)
	case *ast.ClassLiteral:
		s.openWithThis(n.Name, own)
	}
}

// openWithThis counts the node's own name as free, so that its captures tell what that name holds.
func (s *scopes) openWithThis(name *ast.Identifier, own bool) {
	s.open = append(s.open, scope{own: own})
	s.declare(&ast.Identifier{Name: "this"})
	if name != nil {
		s.open[len(s.open)-1].self = name.Name.String()
		s.noteLocal(name.Name.String())
	}
}

// leave returns the free variables of a function or class, and nil for any other node.
func (s *scopes) leave(node ast.Node) []string {
	if _, isClass := node.(*ast.ClassLiteral); !isClass && !syntax.IsFunction(node) {
		return nil
	}
	names, self := s.open[len(s.open)-1].names, s.open[len(s.open)-1].self
	s.open = s.open[:len(s.open)-1]
	maps.DeleteFunc(names, func(_ string, declared bool) bool { return declared })
	free := slices.Sorted(maps.Keys(names))
	for _, name := range free {
		if name != self {
			s.use(name)
		}
	}
	return free
}

func (s *scopes) use(name string) {
	if names := s.innermost(); names != nil && !names[name] && !s.program.globals[name] {
		names[name] = false
	}
}

func (s *scopes) declare(identifier *ast.Identifier) {
	name := identifier.Name.String()
	s.noteLocal(name)
	if names := s.innermost(); names != nil {
		names[name] = true
	}
}

func (s *scopes) noteLocal(name string) {
	if s.locals == nil {
		s.locals = map[string]bool{}
	}
	s.locals[name] = true
}

// innermost returns nil outside the package's own functions, whose captures nobody asks for.
func (s *scopes) innermost() map[string]bool {
	if len(s.open) == 0 || !s.open[len(s.open)-1].own {
		return nil
	}
	top := &s.open[len(s.open)-1]
	if top.names == nil {
		top.names = map[string]bool{}
	}
	return top.names
}

// addProbes narrows each function's free variables to its captures, and lets ProbeHook read them.
func (in *instrumenter) addProbes() {
	for _, function := range in.functions {
		function.Captures = slices.DeleteFunc(function.Captures, func(name string) bool { return !in.scopes.locals[name] })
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
