package program

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// operands is the part of the index that tells how the code treats a value which may be missing.
type operands struct {
	countedOn  map[string]int          // how many of the reads of each property are called, or read from
	givenNames map[string]bool         // the keys of literals, and the properties that are assigned
	examined   nest[extent]            // the members and calls that are tested, compared or given a fallback
	lateWrites []*ast.AssignExpression // every assignment, until the index is whole
}

func (x *index) addOperands(node ast.Node) {
	switch n := node.(type) {
	case *ast.DotExpression:
		x.countOn(n.Left)
	case *ast.CallExpression:
		x.countOn(n.Callee)
	case *ast.ObjectLiteral:
		for _, property := range n.Value {
			name, _, _ := syntax.Property(property)
			x.givenNames[name] = true
		}
	case *ast.AssignExpression:
		x.givenNames[syntax.LastName(n.Left)] = true
		x.lateWrites = append(x.lateWrites, n)
	case *ast.IfStatement:
		x.examine(n.Test)
	case *ast.ConditionalExpression:
		x.examine(n.Test)
	case *ast.BinaryExpression:
		if n.Comparison || n.Operator == token.COALESCE || n.Operator == token.LOGICAL_OR || n.Operator == token.LOGICAL_AND {
			x.examine(n.Left)
		}
	}
}

func (x *index) countOn(operand ast.Expression) {
	if member, isMember := operand.(*ast.DotExpression); isMember {
		x.countedOn[member.Identifier.Name.String()]++
	}
}

// examine looks through a conversion, as in Number(process.env.PORT) || 3000.
func (x *index) examine(operand ast.Expression) {
	switch operand := syntax.Unwrap(operand).(type) {
	case *ast.DotExpression, *ast.BracketExpression:
		x.examined.add(extentOf(operand), extentOf(operand))
	case *ast.UnaryExpression:
		x.examine(operand.Operand)
	case *ast.CallExpression:
		if _, isPlain := operand.Callee.(*ast.Identifier); isPlain && len(operand.ArgumentList) > 0 {
			x.examine(operand.ArgumentList[0])
		}
	}
}

// Examines reports whether the member that is read at an offset is tested or given a fallback, so that the code
// expects it to be missing.
func (p *Program) Examines(offset int) bool { return len(p.index().examined.around(offset)) > 0 }

// Reads reports whether the package's own code reads a property of some name, or spells it in a string.
func (p *Program) Reads(name string) bool {
	return len(p.index().properties[name]) > 0 || p.Spells(name)
}

// CountsOn reports whether the package's own code reads a member of some name, and neither looks whether one is
// there nor gives one to anything.
func (p *Program) CountsOn(name string) bool {
	x := p.index()
	return len(x.properties[name]) > 0 && len(x.properties[name]) == x.countedOn[name] && !x.spelt[name] && !x.givenNames[name]
}

// HasLatch reports whether some function may note that work is done before it is, so that it is never done if that
// function is cut short: isLoaded = true; rows.push(await fetch(url)).
func (p *Program) HasLatch() bool {
	return slices.ContainsFunc(p.index().lateWrites, func(write *ast.AssignExpression) bool {
		switch write.Right.(type) {
		case *ast.BooleanLiteral, *ast.CallExpression, *ast.NewExpression, *ast.StringLiteral:
			return true
		}
		return false
	})
}

// engineMembers hold in V8 what they do not in goja.
var engineMembers = []string{"stack", "indices"}

// isLate leaves out an assignment at the top level, to a function's own local, and to a field in a constructor.
func (p *Program) isLate(x *index, write *ast.AssignExpression) bool {
	function, variable := x.symbols.FunctionAt(syntax.Start(write)), x.symbols.Of(write.Left)
	if function == nil || function.Node == p.main {
		return false
	}
	if _, isOfThis := receiverOf(write.Left).(*ast.ThisExpression); isOfThis {
		return !slices.ContainsFunc(x.namesFor(syntax.Start(write.Left)), func(d definition) bool { return d.name == "constructor" })
	}
	return variable == nil || variable.IsTopLevel() || slices.Contains(function.Free, variable)
}

// findUnsettled follows what is assigned late.
func (p *Program) findUnsettled() *Influence {
	x, reads := p.index(), map[int]bool{}
	for _, write := range x.lateWrites {
		for _, use := range x.usesOf(definition{name: syntax.LastName(write.Left), variable: x.symbols.Of(write.Left)}) {
			reads[use] = true
		}
	}
	for _, name := range engineMembers {
		for _, use := range x.properties[name] {
			reads[use] = true
		}
	}
	return p.InfluenceOf(reads)
}

func receiverOf(target ast.Expression) ast.Expression {
	switch member := target.(type) {
	case *ast.DotExpression:
		return member.Left
	case *ast.PrivateDotExpression:
		return member.Left
	}
	return nil
}

// OperandAt returns the innermost expression that the operation at an offset works on: the holder of a member, or
// else a whole call or initialiser. It may be nil.
func (p *Program) OperandAt(offset int) (operand ast.Expression) {
	function := p.Symbols().FunctionAt(offset)
	if function == nil {
		return nil
	}
	syntax.Inspect(function.Node, func(node ast.Node) bool {
		if !extentOf(node).holds(offset) {
			return true // a statement's extent may lack its keyword
		}
		switch n := node.(type) {
		case *ast.DotExpression:
			operand = n.Left
		case *ast.BracketExpression:
			operand = n.Left
		case *ast.Binding:
			operand = n.Initializer
		case *ast.CallExpression:
			operand = n
		}
		return true
	})
	return operand
}
