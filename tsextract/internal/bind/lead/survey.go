package lead

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// formKey is the property by which JSX makes a form a tool.
const formKey = "toolname"

var (
	// wrappers return the function that they are given, or as good as that.
	wrappers = []string{"useCallback", "memo", "forwardRef"}
	// iterators call a function with each item of a list.
	iterators = []string{"forEach", "map", "flatMap", "filter", "reduce", "find", "some", "every"}
)

// A survey is the one walk, which notes the units of the code and what each refers to.
type survey struct {
	*Graph
	Rules
	isSample func(offset int) bool
	path     []ast.Node
	current  *unit
	units    []*unit // by start

	properties map[string][]int // the offsets at which each is read
	aliases    map[name][]name  // the other names that a value is stored under
	calls      map[name][]use
	// items holds, for the variable of a loop or an iterator's callback, the list that it goes through.
	items map[*symbols.Variable]ast.Expression

	sites    []use
	hints    []int
	forwards []int   // the calls of a registrar that was put aside
	classes  []*unit // that have a description
	branches []branch
	filters  []*ast.CallExpression
	data     []int // the offsets at which a tool's data is written, or passes on its way to a site
}

// A use is a node, and the unit that it is in; nil is the top level.
type use struct {
	node ast.Node
	in   *unit
}

// Find studies a script.
func Find(script Script, rules Rules) *Graph {
	s := &survey{
		Graph: &Graph{IsPage: rules.Page, symbols: script.Symbols, byNode: map[ast.Node]*Function{}}, Rules: rules, isSample: script.IsSample,
		properties: map[string][]int{}, aliases: map[name][]name{}, calls: map[name][]use{}, items: map[*symbols.Variable]ast.Expression{},
	}
	script.Walk(s.enter, s.leave)
	slices.SortStableFunc(s.units, func(a, b *unit) int { return a.start - b.start })
	s.propagate()
	return s.Graph
}

func (s *survey) enter(node ast.Node, own bool) bool {
	if own {
		s.open(node)
		s.note(node)
	}
	s.path = append(s.path, node)
	return true
}

func (s *survey) leave(node ast.Node, _ *ast.Expression, own bool) {
	s.path = s.path[:len(s.path)-1]
	if own && s.current != nil && s.current.node == node {
		s.current = s.current.parent
	}
}

// above returns the node that holds the one being entered, or one that is so many levels further up.
func (s *survey) above(levels int) ast.Node {
	if levels >= len(s.path) {
		return nil
	}
	return s.path[len(s.path)-1-levels]
}

// open begins a unit, if a node is one.
func (s *survey) open(node ast.Node) {
	var u *unit
	switch node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		u = s.describe(node)
	case *ast.ObjectLiteral, *ast.ArrayLiteral, *ast.CallExpression, *ast.NewExpression, *ast.ConditionalExpression, *ast.Identifier:
		if variable := s.symbols.Of(targetOf(s.above(0))); variable != nil && variable.Init == node {
			u = &unit{name: name{variable: variable}}
		}
	}
	if u != nil {
		u.node, u.extent, u.parent = node, extentOf(node), s.current
		s.current, s.units = u, append(s.units, u)
	}
}

// targetOf returns what a binding or an assignment stores to, or nil.
func targetOf(node ast.Node) ast.Expression {
	switch n := node.(type) {
	case *ast.Binding:
		return n.Target
	case *ast.AssignExpression:
		return n.Left
	}
	return nil
}

// describe names a function after what holds it.
func (s *survey) describe(node ast.Node) *unit {
	u := &unit{fn: &Function{Node: node}}
	if bound := s.symbols.Function(node); bound != nil && bound.IsModule {
		u.isModule = true
		if s.current != nil && s.current.name.variable != nil {
			s.Modules = append(s.Modules, s.current.name.variable)
		}
		return u
	}
	level := 0
	for call, ok := s.above(0).(*ast.CallExpression); ok && slices.Contains(wrappers, syntax.LastName(call.Callee)); call, ok = s.above(level).(*ast.CallExpression) {
		level++
	}
	switch holder := s.above(level).(type) {
	case *ast.FunctionDeclaration:
		u.name = s.nameOf(holder.Function.Name)
	case *ast.ClassDeclaration:
		u.name = s.nameOf(holder.Class.Name)
	case *ast.Binding, *ast.AssignExpression:
		u.name = s.nameOf(targetOf(holder))
	case *ast.FieldDefinition:
		u.name.property = syntax.KeyName(holder.Key, holder.Computed)
	case *ast.MethodDefinition:
		u.name.property, u.fn.Owner, u.fn.Static = syntax.KeyName(holder.Key, holder.Computed), s.above(level+1), holder.Static
	case *ast.PropertyKeyed:
		u.name.property = syntax.KeyName(holder.Key, holder.Computed)
		if _, hasThis := node.(*ast.FunctionLiteral); hasThis && level == 0 {
			u.fn.Owner = s.above(1)
		}
	}
	u.fn.Key = u.name.property
	return u
}

// nameOf returns the variable or property that an expression ends in, or the zero name.
func (s *survey) nameOf(expression ast.Expression) name {
	if expression == nil {
		return name{}
	}
	if variable := s.symbols.Of(syntax.Unwrap(expression)); variable != nil && variable.Kind != symbols.Global {
		return name{variable: variable}
	}
	return name{property: syntax.LastName(expression)}
}

func (s *survey) note(node ast.Node) {
	if s.IsHint != nil && s.IsHint(node) {
		s.hints = append(s.hints, syntax.Start(node))
	}
	switch n := node.(type) {
	case *ast.Identifier:
		if s.Page { // another script of the page may define it
			s.noteRead(s.nameOf(n).property, n)
		}
	case *ast.DotExpression:
		s.noteRead(n.Identifier.Name.String(), &n.Identifier)
	case *ast.PrivateDotExpression:
		s.noteRead(n.Identifier.Name.String(), &n.Identifier)
	case *ast.CallExpression:
		s.noteCall(n)
	case *ast.AssignExpression:
		s.noteAlias(n.Right, s.nameOf(n.Left))
		s.noteMember(syntax.LastName(n.Left), n.Left)
	case *ast.Binding:
		s.noteAlias(n.Initializer, s.nameOf(n.Target))
	case *ast.FieldDefinition:
		s.noteMember(syntax.KeyName(n.Key, n.Computed), n)
	case *ast.MethodDefinition:
		s.noteMember(syntax.KeyName(n.Key, n.Computed), n)
	case *ast.ObjectLiteral:
		s.noteLiteral(n)
	case *ast.ObjectPattern:
		for _, property := range n.Properties {
			key, _, target := syntax.Property(property)
			syntax.BoundNames(target, func(bound *ast.Identifier) { s.alias(name{property: key}, s.nameOf(bound)) })
		}
	case *ast.ForOfStatement:
		if declaration, ok := n.Into.(*ast.ForDeclaration); ok {
			s.noteItem(declaration.Target, n.Source)
		}
	default:
		s.noteBranch(node)
	}
}

func (s *survey) noteRead(property string, at ast.Node) {
	if property != "" && property != "constructor" {
		s.properties[property] = append(s.properties[property], syntax.Start(at))
	}
}

// noteAlias is for a variable that is stored under another name, as in exports.add = add.
func (s *survey) noteAlias(value ast.Expression, to name) {
	if _, isVariable := value.(*ast.Identifier); isVariable {
		s.alias(s.nameOf(value), to)
	}
}

func (s *survey) alias(from, to name) {
	if from != (name{}) && to != (name{}) {
		s.aliases[from] = append(s.aliases[from], to)
	}
}

func (s *survey) noteItem(target ast.Node, list ast.Expression) {
	syntax.BoundNames(target, func(bound *ast.Identifier) { s.items[s.symbols.Of(bound)] = list })
}

func (s *survey) noteCall(call *ast.CallExpression) {
	callee, isJSX := calleeOf(call)
	called, key := s.nameOf(callee), syntax.LastName(callee)
	s.calls[called] = append(s.calls[called], use{call, s.current})
	if f := s.current.function(); isJSX && f != nil && (key == "Provider" || strings.HasSuffix(key, "Context")) {
		f.provides = true
	}
	if s.IsRemoval != nil && s.IsRemoval(call) {
		s.Removals = append(s.Removals, syntax.Start(call))
	}
	if len(call.ArgumentList) == 0 {
		return
	}
	if method, ok := syntax.Unwrap(call.Callee).(*ast.DotExpression); ok && slices.Contains(iterators, key) {
		for _, parameter := range syntax.Parameters(call.ArgumentList[0]) {
			s.noteItem(parameter.Target, method.Left)
		}
		if key == "filter" {
			s.filters = append(s.filters, call)
		}
	}
	if s.IsSite(call) {
		s.addSite(&Site{Node: call, Callee: call.Callee, Slot: firstSlot(call), Direct: true, Optional: s.isRetry()})
	} else if !s.Page && s.callsSavedRegistrar(call) {
		s.forwards = append(s.forwards, syntax.Start(call))
	}
}

func (s *survey) addSite(site *Site) {
	s.Sites, s.sites = append(s.Sites, site), append(s.sites, use{site.Node, s.current})
}

// isRetry reports whether the walk is in a catch block whose try block registers too. That is a second
// attempt in an older form of the API, which adds no tool.
func (s *survey) isRetry() bool {
	for i, node := range s.path {
		if _, isCatch := node.(*ast.CatchStatement); isCatch && len(s.sites) > 0 && extentOf(s.path[i-1]).has(syntax.Start(s.sites[len(s.sites)-1].node)) {
			return true
		}
	}
	return false
}

func (s *survey) noteLiteral(literal *ast.ObjectLiteral) {
	for _, property := range literal.Value {
		key, written, value := syntax.Property(property)
		s.noteAlias(value, name{property: key})
		if keyed, ok := property.(*ast.PropertyKeyed); ok && s.Page && key == formKey {
			s.addSite(&Site{Node: keyed, Callee: written, Slot: &keyed.Value})
		} else if s.Page && key == formKey {
			s.hints = append(s.hints, syntax.Start(written))
		}
	}
	if shape := s.shapeOf(literal); shape != nil {
		call, isArgument := s.above(0).(*ast.CallExpression)
		shape.AtSite = isArgument && s.IsSite(call)
		s.Shapes = append(s.Shapes, shape)
	}
}

// noteMember finds the classes whose instances have a description.
func (s *survey) noteMember(key string, member ast.Node) {
	if key != "description" && key != "getDescription" {
		return
	}
	holder := s.current.function()
	if assigned, ok := member.(*ast.DotExpression); ok {
		if _, isThis := assigned.Left.(*ast.ThisExpression); !isThis || holder == nil {
			return
		}
		holder = holder.parent.function()
	}
	if holder != nil && syntax.IsClass(holder.fn.Node) {
		s.classes = append(s.classes, holder)
	}
}

// calleeOf returns what a call calls or, in JSX, renders.
func calleeOf(call *ast.CallExpression) (callee ast.Expression, isJSX bool) {
	if key := syntax.LastName(call.Callee); (key == "jsx" || key == "jsxs" || key == "jsxDEV") && len(call.ArgumentList) > 1 {
		return call.ArgumentList[0], true
	}
	return call.Callee, false
}

func firstSlot(call *ast.CallExpression) *ast.Expression {
	if spread, ok := call.ArgumentList[0].(*ast.SpreadElement); ok {
		return &spread.Expression
	}
	return &call.ArgumentList[0]
}

func isOperator(node ast.Node, operators ...token.Token) bool {
	switch n := node.(type) {
	case *ast.BinaryExpression:
		return slices.Contains(operators, n.Operator)
	case *ast.UnaryExpression:
		return slices.Contains(operators, n.Operator)
	}
	return false
}
