package program

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
)

// Most functions never run, since they serve handlers. goja compiles only whole scripts, so a function that is
// declared at the top level, and so captures nothing, is deferred: it is compiled as a script of its own when
// its variable is first read. Until then no code can tell that it is missing.

// isDeferred reports whether a variable, which may be nil, holds a deferred function.
func (c *Compiled) isDeferred(v *symbols.Variable) bool {
	return v != nil && v.Kind == symbols.FunctionName && c.deferrable()[v] && c.Leads.Function(v.Init) == nil
}

func (c *Compiled) declaresDeferred(node ast.Node) bool {
	declaration, ok := node.(*ast.FunctionDeclaration)
	return ok && c.isDeferred(c.Symbols().Of(declaration.Function.Name))
}

// findDeferrable leaves out a function that holds an observed class, which Mixed must know of before any run.
func (p *Program) findDeferrable() map[*symbols.Variable]bool {
	if p.Symbols().Lookup("eval") != nil { // it may read any variable
		return nil
	}
	deferrable := map[*symbols.Variable]bool{}
	for _, statement := range p.Tree.Body {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			isObserved := func(class Class) bool { return strings.Contains(declaration.Function.Source, class.Marker) }
			v := p.Symbols().Of(declaration.Function.Name)
			deferrable[v] = v.IsConstant() && !slices.ContainsFunc(p.Observed, isObserved)
		}
	}
	return deferrable
}

// readOfDeferred turns f into (f ?? FunctionHook("f")).
func readOfDeferred(name *ast.Identifier) ast.Expression {
	return &ast.BinaryExpression{Operator: token.COALESCE, Left: name, Right: hook(FunctionHook, name.Idx, text(name.Name.String(), name.Idx))}
}

// spellOutDeferred makes room for that in { f }.
func (in *instrumenter) spellOutDeferred(literal *ast.ObjectLiteral) {
	for i, property := range literal.Value {
		if short, ok := property.(*ast.PropertyShort); ok && in.isDeferred(in.symbols.Of(&short.Name)) {
			keyed := &ast.PropertyKeyed{Key: text(short.Name.Name.String(), short.Name.Idx), Kind: ast.PropertyKindValue, Value: readOfDeferred(&short.Name)}
			replace(in, &literal.Value[i], ast.Property(keyed))
		}
	}
}

// Deferred describes the deferred function of that name, without compiling it. It returns nil for any other name.
func (c *Compiled) Deferred(name string) *Function {
	v := c.Symbols().Lookup(name)
	if !c.isDeferred(v) {
		return nil
	}
	return &Function{Node: v.Init, Source: v.Init.(*ast.FunctionLiteral).Source}
}

// CompileDeferred returns a script that gives the deferred function of that name to its variable, and has it
// for a value. Meanwhile, other goroutines may read the tree only through the methods of model.Tree.
func (c *Compiled) CompileDeferred(name string) (code *goja.Program, err error) {
	v := c.Symbols().Lookup(name)
	if c.deferred[v] == nil {
		c.deferred[v], err = c.instrumented(func(in *instrumenter) []ast.Statement {
			c.walker(func(ast.Node, bool) bool { return true }, in.leave)(v.Init, false)
			return []ast.Statement{definitionOf(v.Init.(*ast.FunctionLiteral))}
		})
	}
	return c.deferred[v], err
}
