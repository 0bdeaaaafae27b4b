package program

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// FindLeads returns what leads to the tools of the package's own code.
func (p *Program) FindLeads(rules lead.Rules) *lead.Graph {
	samples := map[string]bool{}
	for _, file := range p.Bundle.Sources {
		if role.IsSample(file.Path) && !role.IsSample(p.Bundle.Sources[0].Path) { // an example may be what is linted
			samples[file.Path] = true
		}
	}
	// Nearly every run asks the index. It has to be whole before the tree is instrumented.
	go p.index()
	defer p.index()
	return lead.Find(lead.Script{
		Symbols: p.Symbols(), Walk: p.walkOwn,
		IsSample: func(offset int) bool { return len(samples) > 0 && samples[p.Bundle.Module(offset)] },
	}, rules)
}

// marks are the ids of a graph's sites, gates, filters and shapes, by node.
type marks struct {
	sites, gates, filters, shapes map[ast.Node]int
	hasClasses                    bool // some class leads to a tool
}

func marksOf(leads *lead.Graph) marks {
	m := marks{map[ast.Node]int{}, map[ast.Node]int{}, map[ast.Node]int{}, map[ast.Node]int{}, false}
	for _, f := range leads.Functions {
		m.hasClasses = m.hasClasses || syntax.IsClass(f.Node)
	}
	for id, site := range leads.Sites {
		m.sites[site.Node] = id
	}
	for id, gate := range leads.Gates {
		m.gates[gate.Node] = id
	}
	for id, filter := range leads.Filters {
		m.filters[filter.Call] = id
	}
	for id, shape := range leads.Shapes {
		m.shapes[shape.Literal] = id
	}
	return m
}

// watchLead has a run report what it does on the way to a tool.
func (in *instrumenter) watchLead(node ast.Node, slot *ast.Expression) {
	switch n := node.(type) {
	case *ast.CallExpression, *ast.PropertyKeyed:
		if id, ok := in.marks.sites[n]; ok {
			site := in.Leads.Sites[id]
			at := site.Callee.Idx0()
			replace(in, site.Slot, ast.Expression(&ast.SequenceExpression{Sequence: []ast.Expression{hook(SiteHook, at, number(id, at)), *site.Slot}}))
		}
		if id, ok := in.marks.filters[n]; ok {
			call := in.Leads.Filters[id].Call
			replace(in, &call.ArgumentList[0], hook(FilterHook, call.LeftParenthesis, number(id, call.LeftParenthesis), call.ArgumentList[0]))
		}
	case *ast.IfStatement, *ast.ConditionalExpression, *ast.BinaryExpression:
		if id, ok := in.marks.gates[n]; ok {
			test := in.Leads.Gates[id].Test
			replace(in, test, hook(GateHook, (*test).Idx0(), number(id, (*test).Idx0()), *test))
		}
	case *ast.ObjectLiteral:
		if _, ok := in.marks.shapes[n]; ok {
			replace(in, slot, hook(MadeHook, n.LeftBrace, *slot))
		}
	case *ast.NewExpression:
		if class := in.Symbols().Of(syntax.Unwrap(n.Callee)); in.marks.hasClasses && (class == nil || class.Kind != symbols.Global) {
			replace(in, slot, hook(MadeHook, n.New, *slot))
		}
	}
}

// checkReceiver covers the methods that must do something even on an unknown value.
func (in *instrumenter) checkReceiver(call *ast.CallExpression) {
	callee := call.Callee
	if optional, ok := callee.(*ast.Optional); ok {
		callee = optional.Expression
	}
	method, isMethod := callee.(*ast.DotExpression)
	id, isSite := in.marks.sites[call]
	if !isMethod || method.Identifier.Name != "then" && (!isSite || !in.Tolerant || !in.Leads.Sites[id].Direct) {
		return
	}
	if _, isSuper := method.Left.(*ast.SuperExpression); isSuper {
		return
	}
	at := method.Identifier.Idx
	name := text(method.Identifier.Name.String(), at)
	if isOptional(method.Left) {
		replace(in, &method.Left, ast.Expression(&ast.Optional{Expression: hook(ReceiverHook, at, &ast.OptionalChain{Expression: method.Left}, name)}))
	} else {
		replace(in, &method.Left, hook(ReceiverHook, at, method.Left, name))
	}
}

// isOptional reports whether an expression is the start of an optional chain that goes on after it.
func isOptional(expression ast.Expression) bool {
	switch e := expression.(type) {
	case *ast.Optional:
		return true
	case *ast.DotExpression:
		return isOptional(e.Left)
	case *ast.PrivateDotExpression:
		return isOptional(e.Left)
	case *ast.BracketExpression:
		return isOptional(e.Left)
	case *ast.CallExpression:
		return isOptional(e.Callee)
	}
	return false
}
