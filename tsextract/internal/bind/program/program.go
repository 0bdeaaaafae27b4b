// Package program parses a bundle once, and from that one tree compiles the instrumented code that
// the sandbox runs and answers static questions about it.
//
// It leans on two things that esbuild guarantees: top-level declarations are var or function, and no
// variable shadows another, so a name alone tells whether a variable is a top-level one.
package program

import (
	"errors"
	"slices"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// FileName is what stack frames call the bundle.
const FileName = "package.js"

// A Program is a parsed bundle. Its top-level names are variables of the script, and its other
// top-level statements are the body of the async function that the script evaluates to.
type Program struct {
	Bundle *bundle.Bundle
	// Tree is as parsed: instrumentation is undone after each compilation.
	Tree *ast.Program
	// Observed are the classes whose methods Compile makes report their calls.
	Observed []Class

	// instrumenting is held while the tree is changed. Flow analysis may run code, and so compile a deferred
	// function, while rules search the tree.
	instrumenting sync.RWMutex

	main    *ast.FunctionLiteral
	globals []unistring.String // the top-level names
	symbols func() *symbols.Table
	owners  func() *owners
	index   func() *index
	// Unsettled returns the code that may depend on what some function assigns later.
	Unsettled  func() *Influence
	deferrable func() map[*symbols.Variable]bool
}

// Parse parses a bundle. An error means syntax that esbuild accepts and goja does not.
func Parse(b *bundle.Bundle) (*Program, error) {
	tree, err := goja.Parse(FileName, b.Script.Text, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, err
	}
	p := &Program{Bundle: b, Tree: tree}
	if statement, ok := tree.Body[0].(*ast.ExpressionStatement); ok {
		p.main, _ = statement.Expression.(*ast.FunctionLiteral)
	}
	if p.main == nil || len(tree.Body) != 1 {
		return nil, errors.New("the bundle is not one function")
	}
	script := symbols.Script{Statements: p.main.Body.List, Vars: p.main.DeclarationList, Size: len(b.Script.Text), OriginalName: p.originalName}
	p.symbols = sync.OnceValue(func() *symbols.Table { return symbols.Bind(script) })
	p.hoist()
	p.owners, p.index, p.deferrable = sync.OnceValue(p.findOwners), sync.OnceValue(p.buildIndex), sync.OnceValue(p.findDeferrable)
	p.Unsettled = sync.OnceValue(p.findUnsettled)
	return p, nil
}

// Unsupported describes an error of parsing or compiling, from its verb on. It is about code that esbuild accepts
// and goja does not, which is no fault of its author.
func Unsupported(b *bundle.Bundle, err error) (message string, at source.Span) {
	message = err.Error()
	if syntaxErr, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && syntaxErr.File != nil {
		message, at = syntaxErr.Message, b.Span(syntaxErr.Offset, syntaxErr.Offset+1)
	}
	return "uses syntax that cannot be evaluated: " + message, at
}

// Symbols returns the variables and functions of the bundle. The first call binds them, so it must not
// come while the tree is instrumented.
func (p *Program) Symbols() *symbols.Table { return p.symbols() }

func (p *Program) originalName(name *ast.Identifier) string {
	return p.Bundle.OriginalName(syntax.Start(name), name.Name.String())
}

// hoist makes the top-level names global, so that their values can be read after a run.
func (p *Program) hoist() {
	var functions, rest []ast.Statement
	for _, statement := range p.main.Body.List {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			p.globals = append(p.globals, declaration.Function.Name.Name)
			functions = append(functions, statement)
		} else {
			rest = append(rest, statement)
		}
	}
	for _, declaration := range p.main.DeclarationList {
		for _, binding := range declaration.List {
			syntax.BoundNames(binding.Target, func(name *ast.Identifier) { p.globals = append(p.globals, name.Name) })
		}
	}
	slices.Sort(p.globals)
	p.globals = slices.Compact(p.globals)
	p.Tree.Body, p.main.Body.List = append(functions, p.Tree.Body...), rest
	p.main.DeclarationList = nil
}

// Statements returns every top-level statement of every module, function declarations first.
func (p *Program) Statements() []ast.Statement {
	functions := p.Tree.Body[:len(p.Tree.Body)-1]
	return append(slices.Clip(functions), p.main.Body.List...)
}

// IsOwn reports whether a node is the package's own code.
func (p *Program) IsOwn(node ast.Node) bool { return p.Bundle.IsOwn(syntax.Start(node)) }

// Span returns where a node was written. For a function, that is its head.
func (p *Program) Span(node ast.Node) source.Span {
	if node == nil {
		return source.Span{}
	}
	if expression, ok := node.(ast.Expression); ok {
		node = syntax.Unwrap(expression)
	}
	if syntax.IsFunction(node) {
		return p.Bundle.Head(syntax.Start(node))
	}
	return p.Bundle.Span(firstToken(node), syntax.End(node))
}

// firstToken skips the unmapped "(0, " in front of a call to an import.
func firstToken(node ast.Node) int {
	for {
		switch n := node.(type) {
		case *ast.CallExpression:
			node = syntax.Unwrap(n.Callee)
		case *ast.DotExpression:
			node = syntax.Unwrap(n.Left)
		default:
			return syntax.Start(node)
		}
	}
}

// CalleeSpan returns what a call is made on, such as ctx.mcp.registerTool. In a chain of calls it is
// only the last method's name, which is on the line of this call.
func (p *Program) CalleeSpan(callee ast.Expression) source.Span {
	method, ok := syntax.Unwrap(callee).(*ast.DotExpression)
	for receiver := method; ok; {
		switch left := syntax.Unwrap(receiver.Left).(type) {
		case *ast.DotExpression:
			receiver = left
		case *ast.Identifier, *ast.ThisExpression, *ast.PrivateDotExpression:
			ok = false
		default:
			return p.Span(&method.Identifier)
		}
	}
	return p.Span(callee)
}

// TopLevelAwait returns the first await of the package's own that is outside every function.
func (p *Program) TopLevelAwait() source.Span {
	var found source.Span
	syntax.Inspect(p.main.Body, func(node ast.Node) bool {
		loop, isLoop := node.(*ast.ForOfStatement)
		if _, isAwait := node.(*ast.AwaitExpression); (isAwait || isLoop && loop.Await) && !found.IsValid() && p.IsOwn(node) {
			found = p.Bundle.Span(syntax.Start(node), syntax.Start(node)+1)
		}
		return !found.IsValid() && !syntax.IsFunction(node)
	})
	return found
}
