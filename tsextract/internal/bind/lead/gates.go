package lead

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Gate is a test of which only one outcome leads to a tool.
type Gate struct {
	// Node is the statement or expression that makes the test.
	Node ast.Node
	Test *ast.Expression
	// Open is the outcome that leads on.
	Open bool
	// Hides says that the other outcome can cost a tool and yet leave no site unreached.
	Hides bool
}

// A Filter is a call of an array's filter whose predicate may depend on a setting.
type Filter struct {
	Call *ast.CallExpression
	// OfNames says that a string which it drops may be the name of a tool.
	OfNames bool
}

// A branch is a test, with the code that runs only if it holds and the code that runs only if it fails.
type branch struct {
	node    ast.Node
	test    *ast.Expression
	yes, no extent
}

func (s *survey) noteBranch(node ast.Node) {
	switch n := node.(type) {
	case *ast.IfStatement:
		b := branch{node: n, test: &n.Test, yes: extent{syntax.End(n.Test), syntax.End(n.Consequent)}}
		if block, inBlock := s.above(0).(*ast.BlockStatement); n.Alternate != nil {
			b.no = extent{b.yes.end, syntax.End(n.Alternate)}
		} else if inBlock && skipsRest(n.Consequent) && !s.returnsCached(n) {
			b.no = extent{b.yes.end, syntax.End(block)}
		}
		s.branches = append(s.branches, b)
	case *ast.ConditionalExpression:
		s.branches = append(s.branches, branch{n, &n.Test, extentOf(n.Consequent), extentOf(n.Alternate)})
	case *ast.BinaryExpression:
		if n.Operator == token.LOGICAL_AND {
			s.branches = append(s.branches, branch{node: n, test: &n.Left, yes: extentOf(n.Right)})
		}
	}
}

// skipsRest leaves out break, since a loop that is kept from breaking may never end.
func skipsRest(statement ast.Statement) bool {
	switch s := statement.(type) {
	case *ast.BlockStatement:
		return len(s.List) > 0 && skipsRest(s.List[len(s.List)-1])
	case *ast.BranchStatement:
		return s.Token == token.CONTINUE
	case *ast.ReturnStatement:
		return true
	}
	return false
}

// returnsCached tells "if (tools) return tools", which leaves nothing out.
func (s *survey) returnsCached(statement *ast.IfStatement) (found bool) {
	exit := statement.Consequent
	if block, ok := exit.(*ast.BlockStatement); ok {
		exit = block.List[len(block.List)-1]
	}
	returned, ok := exit.(*ast.ReturnStatement)
	if !ok || s.nameOf(returned.Argument) == (name{}) {
		return false
	}
	syntax.Inspect(statement.Test, func(node ast.Node) bool {
		expression, _ := node.(ast.Expression)
		found = found || s.nameOf(expression) == s.nameOf(returned.Argument)
		return !found
	})
	return found
}

func (s *survey) findGates() {
	for _, b := range s.branches {
		yes, no := holds(s.offsets, b.yes), holds(s.offsets, b.no)
		if holds(s.forwards, b.yes) != holds(s.forwards, b.no) { // the other way may return a dummy that looks like a tool
			yes, no = holds(s.forwards, b.yes), holds(s.forwards, b.no)
		}
		hides := holds(s.data, b.yes) || holds(s.data, b.no)
		if yes != no && !s.isIntrinsic(*b.test) && (!hides || !asksSize(*b.test)) {
			s.Gates = append(s.Gates, &Gate{Node: b.node, Test: b.test, Open: yes, Hides: hides})
		}
	}
}

// asksSize tells "tools.length > 0". A tool that is made from an empty list is no real one.
func asksSize(test ast.Expression) bool {
	switch e := test.(type) {
	case *ast.BinaryExpression:
		return e.Comparison && asksSize(e.Left)
	case *ast.UnaryExpression:
		return asksSize(e.Operand)
	}
	return slices.Contains([]string{"length", "size"}, syntax.LastName(test))
}

func (s *survey) findFilters() {
	if len(s.data) == 0 {
		return
	}
	for _, call := range s.filters {
		if _, isSpread := call.ArgumentList[0].(*ast.SpreadElement); !isSpread && !s.isIntrinsic(s.symbols.Resolve(call.ArgumentList[0])) {
			around := s.unitAt(syntax.Start(call)).function()
			s.Filters = append(s.Filters, &Filter{Call: call, OfNames: s.Holds(call) || around != nil && around.registers})
		}
	}
}

// constants are the globals that are the same on every machine.
var constants = []string{"undefined", "Array", "Boolean", "Object", "String"}

// isIntrinsic reports whether a test or a predicate only sorts the items of a list by what they are, as
// item.kind === "tool" does. No setting changes its outcome, so what it rejects is no tool.
func (s *survey) isIntrinsic(test ast.Expression) bool {
	within, asksElsewhere, asksType := extentOf(test), false, false
	syntax.Inspect(test, func(node ast.Node) bool {
		if call, ok := node.(*ast.CallExpression); ok && len(call.ArgumentList) == 0 { // item.isEnabled()
			asksElsewhere = true
		}
		asksType = asksType || isOperator(node, token.INSTANCEOF)
		switch variable := s.symbols.Of(node); {
		case variable == nil, s.items[variable] != nil:
		case variable.Kind == symbols.Global:
			asksElsewhere = asksElsewhere || !slices.Contains(constants, variable.Name)
		case variable.Declaration == nil || !within.has(syntax.Start(variable.Declaration)):
			asksElsewhere = true
		}
		return true
	})
	return asksType || !asksElsewhere
}
