// Package symbols is the binder: it resolves each identifier of a syntax tree to the variable that it
// names. A Table does not change once it is built, so any number of goroutines may read it.
package symbols

import (
	"sort"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Kind tells how a variable is declared. Bundling turns a top-level let, const or class into a var,
// so ask IsConstant, and not the kind, whether a variable changes.
type Kind uint8

// The kinds of variable.
const (
	Global       Kind = iota // declared nowhere: process, fetch
	Var                      // var x
	Let                      // let x
	Const                    // const x
	FunctionName             // function x() {}
	ClassName                // class x {}
	Parameter                // (x) => {}
	Caught                   // catch (x) {}
	Self                     // the x of f = function x() {} or f = class x {}, seen only from inside
	This                     // this
	Arguments                // arguments
)

// A Variable is what identifiers refer to. Two identifiers mean the same if they have the same *Variable.
type Variable struct {
	// Name is as the tree spells it. Table.OriginalName has the author's spelling.
	Name string
	Kind Kind
	// Declaration is the first identifier that declares it. It is nil for Global, This and Arguments.
	Declaration *ast.Identifier
	// Owner is the function of which each call has its own copy, or nil at the top level and for a Global.
	Owner *Function
	// Index is its place in Owner.Locals.
	Index int
	// Init is the expression that initialises it, or the literal of a declared function or class. It is
	// nil for a parameter, a loop's variable and a name in a pattern.
	Init ast.Expression
	// References are its uses in source order, without the one that declares or initialises it.
	References []Reference

	id            int32 // its place in Table.variables
	isInitialised bool
	isReassigned  bool
	shadowed      *Variable // what the name meant before this variable's scope began
	depth         int       // of its scope
	lastUser      int       // the highest Function.Index among those that refer to it
}

// IsConstant reports whether a variable is declared, and nothing assigns to it after its initialisation.
func (v *Variable) IsConstant() bool { return v.Kind != Global && !v.isReassigned }

// IsTopLevel reports whether a variable is declared outside every function and block.
func (v *Variable) IsTopLevel() bool { return v.Kind != Global && v.Owner == nil && v.depth == 0 }

// Value returns the expression that a constant holds, or nil. The variable may be nil.
func (v *Variable) Value() ast.Expression {
	if v == nil || !v.IsConstant() {
		return nil
	}
	return v.Init
}

// Writes returns the references that assign to a variable.
func (v *Variable) Writes() []Reference {
	var writes []Reference
	for _, reference := range v.References {
		if reference.Write != nil {
			writes = append(writes, reference)
		}
	}
	return writes
}

// A Reference is one use of a variable.
type Reference struct {
	// Node is an *ast.Identifier or an *ast.ThisExpression.
	Node ast.Expression
	// In is the innermost function around it, or nil.
	In *Function
	// Write is nil for a plain read. Otherwise it is the node that assigns: an *ast.AssignExpression, the
	// *ast.UnaryExpression of x++, the head of a for-in or for-of loop, or the *ast.Binding of a repeated var.
	Write ast.Node
}

// A Function is a function, an arrow function, or a class, which owns the "this" of its fields.
type Function struct {
	Node   ast.Node
	Parent *Function
	// Index is its place in Table.Functions.
	Index int
	// Locals are the variables that it owns, those of its blocks too.
	Locals []*Variable
	// Free are the variables of enclosing functions and blocks that it or a function within it uses, in order
	// of first use. An arrow function's "this" is among them; top-level variables and globals are not.
	Free []*Variable
	// This, Arguments and Self are among Locals. The first two are nil unless they are used, and Self
	// unless it is a named expression.
	This, Arguments, Self *Variable
	// Hoisted are the function declarations in its body and blocks.
	Hoisted []*ast.FunctionLiteral
	// IsModule marks the function in which esbuild wraps a module that is loaded on demand.
	IsModule bool
}

// A Table holds the variables and functions of one tree.
type Table struct {
	// Functions are in source order within each top-level statement.
	Functions []*Function

	variables []*Variable
	// byOffset holds 1 + an index into variables, at half the offset of each identifier: no two are closer.
	byOffset []int32
	outer    map[string]*Variable // top-level variables and globals
	byNode   map[ast.Node]*Function
	byStart  []*Function
	original func(*ast.Identifier) string
}

// Of returns the variable that an identifier or "this" refers to or declares. It returns nil for any
// other node, for a property's name, and for "this" outside every function.
func (t *Table) Of(node ast.Node) *Variable {
	name := "this"
	switch n := node.(type) {
	case *ast.Identifier:
		name = n.Name.String()
	case *ast.ThisExpression:
	default:
		return nil
	}
	slot := syntax.Start(node) / 2
	if slot < 0 || slot >= len(t.byOffset) || t.byOffset[slot] == 0 {
		return nil
	}
	// An identifier that an instrumenter has made borrows the place of another.
	if v := t.variables[t.byOffset[slot]-1]; v.Name == name {
		return v
	}
	return nil
}

// IsGlobal reports whether a node is an identifier with that name, which nothing declares.
func (t *Table) IsGlobal(node ast.Node, name string) bool {
	v := t.Of(node)
	return v != nil && v.Kind == Global && v.Name == name
}

// Lookup returns the top-level variable of that name, or else the global if it is used, or else nil.
func (t *Table) Lookup(name string) *Variable { return t.outer[name] }

// Variables returns every variable, globals too.
func (t *Table) Variables() []*Variable { return t.variables }

// Function returns what is known of a function, arrow function or class literal, or nil.
func (t *Table) Function(node ast.Node) *Function { return t.byNode[node] }

// FunctionAt returns the innermost function around a byte offset, or nil.
func (t *Table) FunctionAt(offset int) *Function {
	after := sort.Search(len(t.byStart), func(i int) bool { return syntax.Start(t.byStart[i].Node) > offset })
	if after == 0 {
		return nil
	}
	f := t.byStart[after-1]
	for f != nil && syntax.End(f.Node) <= offset {
		f = f.Parent
	}
	return f
}

// OriginalName returns a variable's name as its author spelt it: path, where bundling made it path2.
func (t *Table) OriginalName(v *Variable) string {
	if v.Declaration == nil || t.original == nil {
		return v.Name
	}
	if name := t.original(v.Declaration); name != v.Name || len(v.References) == 0 {
		return name
	}
	// A declaration that the bundler has moved or made may have no place in a source.
	if use, ok := v.References[0].Node.(*ast.Identifier); ok {
		return t.original(use)
	}
	return v.Name
}

// NameOf returns the original name of the variable, or the name of the property, that an expression
// ends in, or "".
func (t *Table) NameOf(expression ast.Expression) string {
	if v := t.Of(syntax.Unwrap(expression)); v != nil && v.Kind != This {
		return t.OriginalName(v)
	}
	return syntax.LastName(expression)
}

// Resolve follows constants to the expression that they stand for: given b, after
// "const a = f(), b = a", it returns f(). Any other expression is returned as it is.
func (t *Table) Resolve(expression ast.Expression) ast.Expression {
	const maxAliases = 32 // var a = b, b = a
	for range maxAliases {
		value := t.Of(syntax.Unwrap(expression)).Value()
		if value == nil {
			break
		}
		expression = value
	}
	return syntax.Unwrap(expression)
}
