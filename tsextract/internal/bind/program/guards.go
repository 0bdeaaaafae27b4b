package program

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Guard is a test that must come out a certain way for some code to run.
type Guard struct {
	test    *ast.Expression
	outcome ast.Expression
	// isFatal marks a test whose other outcome ends the program, so it is a requirement and not a choice.
	isFatal bool
}

// Contradicts reports whether both guards cannot be forced at once.
func (g *Guard) Contradicts(other *Guard) bool {
	a, aIsBoolean := g.outcome.(*ast.BooleanLiteral)
	b, bIsBoolean := other.outcome.(*ast.BooleanLiteral)
	return g.test == other.test && g.outcome != other.outcome && (!aIsBoolean || !bIsBoolean || a.Value != b.Value)
}

func (x *index) addGuards(node ast.Node) {
	switch n := node.(type) {
	case *ast.IfStatement:
		x.addBranches(&n.Test, n.Consequent, n.Alternate)
	case *ast.ConditionalExpression:
		x.addBranches(&n.Test, n.Consequent, n.Alternate)
	case *ast.BinaryExpression:
		if n.Operator == token.LOGICAL_AND || n.Operator == token.LOGICAL_OR {
			x.guards.add(extentOf(n.Right), &Guard{test: &n.Left, outcome: boolean(n.Operator == token.LOGICAL_AND, n.Right.Idx0())})
		}
	case *ast.SwitchStatement:
		for _, clause := range n.Body {
			if clause.Test != nil {
				x.guards.add(extentOf(clause), &Guard{test: &n.Discriminant, outcome: clause.Test})
			}
		}
	case *ast.BlockStatement:
		for _, statement := range n.List {
			if exit, ok := statement.(*ast.IfStatement); ok && exit.Alternate == nil {
				x.addEarlyExit(exit, syntax.End(n))
			}
		}
	}
}

func (x *index) addBranches(test *ast.Expression, consequent, alternate ast.Node) {
	at := (*test).Idx0()
	x.guards.add(extent{syntax.End(*test), syntax.End(consequent)}, &Guard{test: test, outcome: boolean(true, at)})
	if alternate != nil {
		x.guards.add(extent{syntax.End(consequent), syntax.End(alternate)}, &Guard{test: test, outcome: boolean(false, at)})
	}
}

// addEarlyExit makes `if (test) return` a guard of the rest of its block.
func (x *index) addEarlyExit(statement *ast.IfStatement, blockEnd int) {
	last := statement.Consequent
	if block, ok := last.(*ast.BlockStatement); ok && len(block.List) > 0 {
		last = block.List[len(block.List)-1]
	}
	guard := &Guard{test: &statement.Test, outcome: boolean(false, statement.Test.Idx0())}
	switch exit := last.(type) {
	case *ast.ReturnStatement, *ast.BranchStatement:
	case *ast.ThrowStatement:
		guard.isFatal = true
	case *ast.ExpressionStatement:
		call, isCall := exit.Expression.(*ast.CallExpression)
		guard.isFatal = isCall && syntax.LastName(call.Callee) == "exit"
		if !guard.isFatal {
			return
		}
	default:
		return
	}
	x.guards.add(extent{syntax.End(statement), blockEnd}, guard)
}

// GuardAgainst returns the opposite of the innermost two-way guard around an offset in the same
// function, or nil.
func (p *Program) GuardAgainst(offset int) *Guard {
	x := p.index()
	for _, guard := range x.guards.around(offset) {
		outcome, isBoolean := guard.outcome.(*ast.BooleanLiteral)
		if isBoolean && !guard.isFatal && slices.Equal(x.bodies.around(offset), x.bodies.around(syntax.Start(*guard.test))) {
			return &Guard{test: guard.test, outcome: boolean(!outcome.Value, outcome.Idx)}
		}
	}
	return nil
}

// maxHops is how many names are followed from a piece of code to its callers.
const maxHops = 4

// GuardsToward returns the guards between the start of the program and an offset: those around it,
// those around the uses of the function or variable that holds it, and so on.
func (p *Program) GuardsToward(offset int) []*Guard {
	x := p.index()
	var guards []*Guard
	seen := map[definition]bool{}
	places := []int{offset}
	for range maxHops {
		var next []int
		for _, place := range places {
			for _, guard := range x.guards.around(place) {
				if !slices.Contains(guards, guard) && !slices.ContainsFunc(guards, guard.Contradicts) {
					guards = append(guards, guard)
				}
			}
			for _, name := range x.namesFor(place) {
				if !seen[name] {
					seen[name] = true
					next = append(next, x.usesOf(name)...)
				}
			}
		}
		places = next[:min(len(next), maxCallers)]
	}
	return guards
}

// maxCallers keeps a common name, such as "run", from drawing in the whole program.
const maxCallers = 16
