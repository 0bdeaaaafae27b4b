package symbols

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

func (b *binder) inScope(bind func()) {
	outer := len(b.declared)
	b.depth++
	bind()
	b.depth--
	for _, v := range b.declared[outer:] {
		if v.shadowed != nil {
			b.visible[v.Name] = v.shadowed
		} else {
			delete(b.visible, v.Name)
		}
	}
	b.declared = b.declared[:outer]
}

func (b *binder) inFunction(node ast.Node, bind func()) {
	f := &Function{Node: node, Parent: b.function, Index: len(b.Functions), IsModule: b.modules[node]}
	b.Functions = append(b.Functions, f)
	b.byNode[node] = f
	b.function = f
	b.inScope(bind)
	b.function = f.Parent
}

func (b *binder) newVariable(name string, kind Kind, owner *Function) *Variable {
	v := &Variable{Name: name, Kind: kind, Owner: owner, id: int32(len(b.variables)), lastUser: -1}
	b.variables = append(b.variables, v)
	if owner != nil {
		v.Index = len(owner.Locals)
		owner.Locals = append(owner.Locals, v)
	}
	return v
}

func (b *binder) declare(name *ast.Identifier, kind Kind) *Variable {
	text := name.Name.String()
	shadowed := b.visible[text]
	if shadowed != nil && shadowed.Kind != Global && shadowed.depth == b.depth {
		return shadowed // var x; var x
	}
	v := b.newVariable(text, kind, b.function)
	v.Declaration, v.depth, v.shadowed = name, b.depth, shadowed
	b.visible[text] = v
	b.declared = append(b.declared, v)
	return v
}

func (b *binder) declareAll(target ast.Node, kind Kind) {
	syntax.BoundNames(target, func(name *ast.Identifier) { b.declare(name, kind) })
}

func (b *binder) declareSelf(name *ast.Identifier, literal ast.Expression) {
	if name != nil {
		b.function.Self = b.declare(name, Self)
		b.initialise(name, literal, literal)
	}
}

func (b *binder) declareVars(declarations []*ast.VariableDeclaration) {
	for _, declaration := range declarations {
		for _, binding := range declaration.List {
			b.declareAll(binding.Target, Var)
		}
	}
}

func (b *binder) declareLexical(statements []ast.Statement) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.LexicalDeclaration:
			for _, binding := range s.List {
				b.declareAll(binding.Target, lexicalKind(s.Token == token.CONST))
			}
		case *ast.FunctionDeclaration:
			b.declare(s.Function.Name, FunctionName)
		case *ast.ClassDeclaration:
			b.declare(s.Class.Name, ClassName)
		}
	}
}

func lexicalKind(isConst bool) Kind {
	if isConst {
		return Const
	}
	return Let
}

func (b *binder) lookup(name *ast.Identifier) *Variable {
	text := name.Name.String()
	v := b.visible[text]
	if text == "arguments" && (v == nil || v.Kind == Global) {
		if own := b.implicit(Arguments); own != nil {
			return own
		}
	}
	if v == nil {
		v = b.newVariable(text, Global, nil)
		b.visible[text] = v
	}
	return v
}

// implicit returns the "this" or "arguments" of the innermost function that is not an arrow, or nil.
func (b *binder) implicit(kind Kind) *Variable {
	for f := b.function; f != nil; f = f.Parent {
		if _, isArrow := f.Node.(*ast.ArrowFunctionLiteral); isArrow {
			continue
		}
		v, name := &f.This, "this"
		if kind == Arguments {
			v, name = &f.Arguments, "arguments"
		}
		if *v == nil {
			*v = b.newVariable(name, kind, f)
		}
		return *v
	}
	return nil
}

func (b *binder) place(node ast.Node, v *Variable) { b.byOffset[syntax.Start(node)/2] = v.id + 1 }

func (b *binder) refer(node ast.Expression, v *Variable, write ast.Node) {
	b.place(node, v)
	v.References = append(v.References, Reference{Node: node, In: b.function, Write: write})
	v.isReassigned = v.isReassigned || write != nil
	if b.function == nil || v.Kind == Global || v.IsTopLevel() {
		return
	}
	// An open function that began no later than the last user holds that user, and so has v already.
	for f := b.function; f != v.Owner && f.Index > v.lastUser; f = f.Parent {
		f.Free = append(f.Free, v)
	}
	v.lastUser = max(v.lastUser, b.function.Index)
}
