package program

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// An index is the static outline of the package's own code. It goes by names alone, so it is rough:
// it chooses what to try next and where to point, and never decides a finding by itself.
type index struct {
	guards      nest[*Guard]
	definitions nest[definition]
	bodies      nest[extent]              // of functions and catch clauses
	catches     nest[*ast.CatchStatement] // by the extent of the try block
	spelt       map[string]bool           // the first word of each string literal
	uses        map[string][]int          // the offsets of each variable or property name
	declared    map[int]bool              // those of the offsets that only declare a variable
	strings     map[string][]ast.Node     // literals that are passed on, as opposed to compared with
	functions   []extent                  // the functions that the walk is inside
}

// An extent is a range of byte offsets in the bundle.
type extent struct{ start, end int }

func (e extent) holds(offset int) bool { return e.start <= offset && offset < e.end }

func extentOf(node ast.Node) extent { return extent{syntax.Start(node), syntax.End(node)} }

// A definition gives a name to the code in its extent.
type definition struct {
	name       string
	at         int    // the offset of the name itself
	scope      extent // where the name means this
	isFunction bool
	isObject   bool // a literal
}

func (p *Program) buildIndex() *index {
	x := &index{spelt: map[string]bool{}, uses: map[string][]int{}, declared: map[int]bool{}, strings: map[string][]ast.Node{}, functions: []extent{everywhere}}
	p.walk(func(node ast.Node, own bool) bool {
		if syntax.IsFunction(node) {
			x.functions = append(x.functions, extentOf(node))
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
		}
		return true
	}, func(node ast.Node, _ *ast.Expression, _ bool) {
		if syntax.IsFunction(node) {
			x.functions = x.functions[:len(x.functions)-1]
		}
	})
	for _, offsets := range x.uses {
		slices.Sort(offsets)
	}
	x.guards.seal()
	x.bodies.seal()
	x.catches.seal()
	x.definitions.seal()
	return x
}

var everywhere = extent{0, math.MaxInt}

func (x *index) addNames(node ast.Node) {
	here := x.functions[len(x.functions)-1]
	switch n := node.(type) {
	case *ast.Identifier:
		x.use(n)
	case *ast.StringLiteral:
		word, _, _ := strings.Cut(n.Value.String(), " ")
		x.spelt[word] = true
	case *ast.DotExpression:
		x.use(&n.Identifier)
	case *ast.PrivateDotExpression:
		x.use(&n.Identifier.Identifier)
	case *ast.Binding:
		syntax.BoundNames(n.Target, func(name *ast.Identifier) {
			x.declared[syntax.Start(name)] = true
			x.define(name.Name.String(), name, n.Initializer, here)
		})
	case *ast.FunctionDeclaration:
		x.define(n.Function.Name.Name.String(), n.Function.Name, n.Function, here)
	case *ast.AssignExpression:
		if n.Operator == token.ASSIGN {
			x.define(syntax.LastName(n.Left), n.Left, n.Right, everywhere)
		}
	case *ast.MethodDefinition:
		x.define(syntax.KeyName(n.Key, n.Computed), n.Key, n.Body, everywhere)
	case *ast.FieldDefinition:
		x.define(syntax.KeyName(n.Key, n.Computed), n.Key, n.Initializer, everywhere)
	case *ast.PropertyKeyed:
		if syntax.IsFunction(n.Value) {
			x.define(syntax.KeyName(n.Key, n.Computed), n.Key, n.Value, everywhere)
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

func (x *index) use(name *ast.Identifier) {
	x.uses[name.Name.String()] = append(x.uses[name.Name.String()], syntax.Start(name))
}

func (x *index) define(name string, at ast.Node, value ast.Expression, scope extent) {
	if value == nil {
		return
	}
	x.passOn(value)
	if member, ok := at.(*ast.DotExpression); ok {
		at = &member.Identifier
	}
	if name != "" {
		_, isObject := value.(*ast.ObjectLiteral)
		x.definitions.add(extentOf(value), definition{name: name, at: syntax.Start(at), scope: scope, isFunction: syntax.IsFunction(value), isObject: isObject})
	}
}

func (x *index) passOn(values ...ast.Expression) {
	for _, value := range values {
		if text, ok := syntax.Text(value); ok {
			x.strings[text] = append(x.strings[text], value)
		}
	}
}

// usesOf returns the offsets at which a definition's name is used.
func (x *index) usesOf(d definition) []int {
	all := x.uses[d.name]
	inScope := all[sort.SearchInts(all, d.scope.start):sort.SearchInts(all, d.scope.end)]
	return slices.DeleteFunc(slices.Clone(inScope), func(offset int) bool { return offset == d.at || x.declared[offset] })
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
