package program

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// An index is the static outline of the package's own code. Properties go by their names alone, so it is rough:
// it chooses what to try next and where to point, and never decides a finding by itself.
type index struct {
	guards      nest[*Guard]
	definitions nest[definition]
	bodies      nest[extent]              // of functions and catch clauses
	catches     nest[*ast.CatchStatement] // by the extent of the try block
	spelt       map[string]bool           // the first word of each string literal
	properties  map[string][]int          // the offsets at which each is read
	strings     map[string][]ast.Node     // literals that are passed on, as opposed to compared with
	assigned    map[ast.Node]bool         // the targets of assignments
	symbols     *symbols.Table
	operands
}

// An extent is a range of byte offsets in the bundle.
type extent struct{ start, end int }

func (e extent) holds(offset int) bool { return e.start <= offset && offset < e.end }

func extentOf(node ast.Node) extent { return extent{syntax.Start(node), syntax.End(node)} }

// A definition gives a name to the code in its extent.
type definition struct {
	name       string
	variable   *symbols.Variable // nil for a property
	isFunction bool
	isObject   bool // a literal
}

func (p *Program) buildIndex() *index {
	x := &index{symbols: p.Symbols(), assigned: map[ast.Node]bool{}, spelt: map[string]bool{}, properties: map[string][]int{}, strings: map[string][]ast.Node{}}
	x.countedOn, x.givenNames = map[string]int{}, map[string]bool{}
	p.walkOwn(func(node ast.Node, own bool) bool {
		if p.isUnusedText(node) {
			return false
		}
		if own {
			if _, isCatch := node.(*ast.CatchStatement); isCatch || syntax.IsFunction(node) {
				x.bodies.add(extentOf(node), extentOf(node))
			}
			if try, ok := node.(*ast.TryStatement); ok && try.Catch != nil {
				x.catches.add(extentOf(try.Body), try.Catch)
			}
			x.addNames(node)
			x.addGuards(node)
			x.addOperands(node)
		}
		return true
	}, func(ast.Node, *ast.Expression, bool) {})
	x.guards.seal()
	x.bodies.seal()
	x.examined.seal()
	x.catches.seal()
	x.definitions.seal()
	x.lateWrites = slices.DeleteFunc(x.lateWrites, func(write *ast.AssignExpression) bool { return !p.isLate(x, write) })
	return x
}

// isUnusedText reports whether a node is "a"; or the a = "b" of a variable that nothing reads.
func (p *Program) isUnusedText(node ast.Node) bool {
	var value ast.Expression
	switch n := node.(type) {
	case *ast.ExpressionStatement:
		value = n.Expression
	case *ast.Binding:
		value = n.Initializer
	case *ast.AssignExpression:
		value = n.Right
	}
	_, isText := syntax.Text(value)
	return isText && p.isDiscarded(value, node)
}

func (x *index) addNames(node ast.Node) {
	switch n := node.(type) {
	case *ast.StringLiteral:
		word, _, _ := strings.Cut(n.Value.String(), " ")
		x.spelt[word] = true
	case *ast.DotExpression:
		if !x.assigned[n] {
			x.readProperty(n.Identifier.Name.String(), &n.Identifier)
		}
	case *ast.PrivateDotExpression:
		x.readProperty(n.Identifier.Name.String(), &n.Identifier)
	case *ast.ObjectPattern: // const { a } = b
		for _, property := range n.Properties {
			name, _, target := syntax.Property(property)
			if v := x.symbols.Of(target); v != nil {
				for _, reference := range v.References {
					x.readProperty(name, reference.Node)
				}
			}
		}
	case *ast.Binding:
		syntax.BoundNames(n.Target, func(name *ast.Identifier) { x.define(name.Name.String(), x.symbols.Of(name), n.Initializer) })
	case *ast.FunctionDeclaration:
		x.define(n.Function.Name.Name.String(), x.symbols.Of(n.Function.Name), n.Function)
	case *ast.AssignExpression:
		if n.Operator == token.ASSIGN {
			x.assigned[n.Left] = true
			x.define(syntax.LastName(n.Left), x.symbols.Of(n.Left), n.Right)
		}
	case *ast.MethodDefinition:
		x.define(syntax.KeyName(n.Key, n.Computed), nil, n.Body)
	case *ast.FieldDefinition:
		x.define(syntax.KeyName(n.Key, n.Computed), nil, n.Initializer)
	case *ast.PropertyKeyed:
		if syntax.IsFunction(n.Value) {
			x.define(syntax.KeyName(n.Key, n.Computed), nil, n.Value)
		}
		x.passOn(n.Value)
	case *ast.CallExpression:
		x.passOn(n.ArgumentList...)
	case *ast.NewExpression:
		x.passOn(n.ArgumentList...)
	case *ast.ArrayLiteral:
		x.passOn(n.Value...)
	case *ast.ReturnStatement:
		x.passOn(n.Argument)
	}
}

func (x *index) readProperty(name string, at ast.Node) {
	x.properties[name] = append(x.properties[name], syntax.Start(at))
}

func (x *index) define(name string, variable *symbols.Variable, value ast.Expression) {
	if value == nil {
		return
	}
	x.passOn(value)
	if name != "" {
		_, isObject := value.(*ast.ObjectLiteral)
		x.definitions.add(extentOf(value), definition{name: name, variable: variable, isFunction: syntax.IsFunction(value), isObject: isObject})
	}
}

func (x *index) passOn(values ...ast.Expression) {
	for _, value := range values {
		if text, ok := syntax.Text(value); ok {
			x.strings[text] = append(x.strings[text], value)
		}
	}
}

// usesOf returns the offsets at which what a definition names is read.
func (x *index) usesOf(d definition) []int {
	if d.variable == nil {
		return x.properties[d.name]
	}
	var offsets []int
	for _, reference := range d.variable.References {
		if assignment, ok := reference.Write.(*ast.AssignExpression); !ok || assignment.Operator != token.ASSIGN {
			offsets = append(offsets, syntax.Start(reference.Node))
		}
	}
	return offsets
}

// namesFor returns the definitions around an offset, up to that of the innermost named function.
func (x *index) namesFor(offset int) []definition {
	found := x.definitions.around(offset)
	if i := slices.IndexFunc(found, func(d definition) bool { return d.isFunction }); i >= 0 {
		return found[:i+1]
	}
	return found
}

// OnlyLiteral returns the one string literal in the package's own code with that text, or nil.
func (p *Program) OnlyLiteral(text string) ast.Node {
	if found := p.index().strings[text]; len(found) == 1 {
		return found[0]
	}
	return nil
}

// Spells reports whether a string literal in the package's own code begins with a word.
func (p *Program) Spells(word string) bool { return p.index().spelt[word] }

// A nest holds extents that lie within or beside each other, and finds those around an offset.
type nest[T any] []nested[T]

type nested[T any] struct {
	extent
	value  T
	parent int
}

func (n *nest[T]) add(e extent, value T) { *n = append(*n, nested[T]{extent: e, value: value}) }

func (n nest[T]) seal() {
	slices.SortStableFunc(n, func(a, b nested[T]) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	for i := range n {
		n[i].parent = n.climb(i-1, n[i].start)
	}
}

func (n nest[T]) climb(i, offset int) int {
	for i >= 0 && !n[i].holds(offset) {
		i = n[i].parent
	}
	return i
}

// around returns the innermost first.
func (n nest[T]) around(offset int) []T {
	var found []T
	last := sort.Search(len(n), func(i int) bool { return n[i].start > offset }) - 1
	for i := n.climb(last, offset); i >= 0; i = n.climb(n[i].parent, offset) {
		found = append(found, n[i].value)
	}
	return found
}
