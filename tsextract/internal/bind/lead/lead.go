// Package lead finds the code that leads to a tool: the calls that register one, the literals and
// classes that look like one, and the functions, variables and tests on the way to them.
//
// Variables are followed through the binder and properties by name, so the result errs toward too much.
// It decides what evaluation tries, and never a finding.
package lead

import (
	"slices"
	"sort"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Script is the code to study.
type Script struct {
	Symbols *symbols.Table
	// IsSample reports whether an offset lies in a test or an example.
	IsSample func(offset int) bool
	// Walk visits the package's own nodes and those around them, and tells which are its own.
	Walk func(enter func(node ast.Node, own bool) bool, leave func(node ast.Node, slot *ast.Expression, own bool))
}

// Rules say how one platform registers a definition.
type Rules struct {
	// IsSite reports whether a call, which has arguments, registers something.
	IsSite func(*ast.CallExpression) bool
	// IsHint, if set, accepts other nodes that are worth reaching. Nothing is amiss if they register nothing.
	IsHint func(ast.Node) bool
	// IsRemoval, if set, reports whether a call may take back what was registered.
	IsRemoval func(*ast.CallExpression) bool
	// Page says that the code is a web app: JSX makes a tool of a form, and markup may call any function.
	Page bool
}

// A Graph is what leads to the tools of one script. It does not change once it is built.
type Graph struct {
	// IsPage is as in Rules.
	IsPage bool
	Sites  []*Site
	Shapes []*Shape
	Gates  []*Gate
	// Removals are the offsets of the calls that Rules.IsRemoval accepts.
	Removals []int
	// Filters are the calls of filter that may leave a tool out, depending on some setting.
	Filters []*Filter
	// Functions are those that lead to a site or a shape, callers first. Each one's ID is its index.
	Functions []*Function
	// Modules are the variables that hold the loader of a module which is loaded on demand.
	Modules []*symbols.Variable
	// Relays are the original names of the functions that register what they are given.
	Relays []string
	// Classes are those whose instances may be tools.
	Classes []*Function

	symbols *symbols.Table
	dead    []extent // sorted, and none within another
	byNode  map[ast.Node]*Function
	offsets []int // of all that leads to a tool, sorted
}

// A Site is a place that registers something.
type Site struct {
	// Node is the call or, for a form in JSX, the property that names it.
	Node ast.Node
	// Callee is what to point at.
	Callee ast.Expression
	// Slot holds an expression that is evaluated just before the registration.
	Slot *ast.Expression
	// Optional marks one that is worth reaching, although no tool need be missing if it never runs.
	Optional bool
	// Direct marks a call of the platform's own function, as against one of a relay.
	Direct bool
}

// A Function is a function or a class that leads to a tool.
type Function struct {
	Node ast.Node
	ID   int
	// Owner is a method's class or object literal, and Key its name there.
	Owner  ast.Node
	Key    string
	Static bool
	// IsRelay says that it registers what it is given, and that some code calls it.
	IsRelay bool
	// Installs marks a method that registers its own object, as in server.tool(this.name, ...).
	Installs bool
	// Dead says that nothing which runs refers to it.
	Dead bool

	// Sites and Shapes are those that lie directly in it, the first by their index.
	Sites  []int
	Shapes []*Shape
	// Callees are the leading functions that it holds or refers to.
	Callees []*Function
	// IsSource says that it makes tools without registering them, or is a class of tools.
	IsSource bool
}

// Function returns the function or class at a node, or nil if that leads to no tool.
func (g *Graph) Function(node ast.Node) *Function { return g.byNode[node] }

// Holds reports whether there is something within a node that leads to a tool.
func (g *Graph) Holds(node ast.Node) bool { return holds(g.offsets, extentOf(node)) }

// IsDead reports whether an offset lies in a function, or in the value of a variable, that nothing which
// runs refers to. Those of tests and examples count as dead.
func (g *Graph) IsDead(offset int) bool {
	i := sort.Search(len(g.dead), func(i int) bool { return g.dead[i].end > offset })
	return i < len(g.dead) && g.dead[i].has(offset)
}

// An extent is a range of byte offsets.
type extent struct{ start, end int }

func extentOf(node ast.Node) extent { return extent{syntax.Start(node), syntax.End(node)} }

func (e extent) has(offset int) bool { return e.start <= offset && offset < e.end }

func holds(sorted []int, e extent) bool {
	i, _ := slices.BinarySearch(sorted, e.start)
	return i < len(sorted) && e.has(sorted[i])
}

// A name is a variable, or else a property. A global is a property, since window.f and f are the same.
type name struct {
	variable *symbols.Variable
	property string
}

// A unit is a function, a class, or the value that a variable starts with.
type unit struct {
	extent
	node   ast.Node
	parent *unit
	name   name      // zero for a function that nothing names
	fn     *Function // nil for a variable's value

	leads, registers, isData bool
	isModule                 bool
	// provides marks a component that gives a React context its value, and so runs before those that use it.
	provides       bool
	isUsed, isDead bool
}

// function returns the innermost function or class that is the unit or holds it, or nil at a module's top level.
func (u *unit) function() *unit {
	for u != nil && u.fn == nil {
		u = u.parent
	}
	if u != nil && u.isModule {
		return nil
	}
	return u
}

func (s *survey) unitAt(offset int) *unit {
	after := sort.Search(len(s.units), func(i int) bool { return s.units[i].start > offset })
	if after == 0 {
		return nil
	}
	u := s.units[after-1]
	for u != nil && !u.has(offset) {
		u = u.parent
	}
	return u
}
