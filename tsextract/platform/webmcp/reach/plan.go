// Package reach gets to the registrations of a web app, most of which run only once a component is
// shown or an event occurs. It finds the functions that lead to one, lets them run past whatever
// throws for want of a real page, and after loading calls those that nothing has called.
package reach

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// formKey is the property by which JSX makes a form a tool.
const formKey = "toolname"

// A Plan says which functions lead to a registration. It goes by names, so it errs toward too many.
type Plan struct {
	program     *program.Program
	registrars  []string
	mayRegister func(ast.Node) bool
	// functions are those that lead to one, nearest first; byNode also has the others.
	functions []*function
	byNode    map[ast.Node]*function
	// order has them as a tour calls them: by turn, and then farthest first.
	order []*function
	// leading holds the names of functions, and of the classes and variables that hold them.
	leading map[string]bool
	// relays are functions and components that register what they are given; their uses count as sites too.
	relays []string
	// retries are the registrations in a catch block whose try block registers too.
	retries map[ast.Node]bool
}

type function struct {
	node   ast.Node // a function or a class
	parent *function
	name   string
	// owner is a method's class or object literal.
	owner  ast.Node
	static bool

	id    int // in Plan.functions, if it leads
	leads bool
	turn  turn
	// provides marks a component that gives a React context its value, and so runs before those that use it.
	provides bool
}

// A turn orders the calls of a tour, so that a function gets its real arguments where it has a caller.
type turn uint8

const (
	unused turn = iota
	used
	relay
)

// NewPlan studies a program. A call to a function or method named in registrars is a registration. The
// nodes that mayRegister accepts are reached too, but nothing is amiss if they register nothing.
func NewPlan(parsed *program.Program, registrars []string, mayRegister func(ast.Node) bool) *Plan {
	p := &Plan{
		program: parsed, registrars: registrars, mayRegister: mayRegister,
		byNode: map[ast.Node]*function{}, leading: map[string]bool{}, retries: map[ast.Node]bool{},
	}
	s := &survey{Plan: p, users: map[string][]*function{}, calls: map[string][]use{}, holders: map[*function]bool{}}
	visitor := syntax.Visitor{Enter: s.enter, Leave: s.leave}
	for _, statement := range parsed.Statements() {
		visitor.Walk(statement)
	}
	for _, site := range s.sites {
		p.mark(site.in)
		s.findRelays(site)
	}
	for i := 0; i < len(p.functions); i++ { //nolint:intrange // the list grows on the way
		f := p.functions[i]
		p.mark(f.parent)
		if len(s.users[f.name]) > 0 {
			f.turn = max(f.turn, used)
		}
		if f.name != "" && !p.leading[f.name] {
			p.leading[f.name] = true
			for _, user := range s.users[f.name] {
				p.mark(user)
			}
		}
	}
	p.order = slices.Clone(p.functions)
	slices.Reverse(p.order)
	slices.SortStableFunc(p.order, func(f, g *function) int { return f.rank() - g.rank() })
	return p
}

func (f *function) rank() int {
	if f.provides {
		return -1
	}
	return int(f.turn)
}

// MustRun reports whether tools may be missing if a site never runs. A retry in an older form of the API
// adds none.
func (p *Plan) MustRun(site *ast.CallExpression) bool { return !p.retries[site] }

// MayUseRelay reports whether a text names a function that registers what it is given.
func (p *Plan) MayUseRelay(text string) bool {
	return slices.ContainsFunc(p.relays, func(name string) bool { return strings.Contains(text, asWritten(name)) })
}

// FindRelayCall returns where a file calls such a function by its bare name, or nowhere.
func (p *Plan) FindRelayCall(file *source.File) source.Span {
	for _, name := range p.relays {
		if at := regexp.MustCompile(`[^\w$.](` + regexp.QuoteMeta(asWritten(name)) + `)\(`).FindStringSubmatchIndex(file.Text); at != nil && at[2] < at[3] {
			return file.Span(at[2], at[3])
		}
	}
	return source.Span{}
}

// asWritten undoes the bundler's work: it numbers names that clash, and names a default export after its file.
func asWritten(name string) string {
	return strings.TrimSuffix(strings.TrimRight(name, "0123456789"), "_default")
}

func (p *Plan) mark(f *function) {
	if f != nil && !f.leads {
		f.leads, f.id = true, len(p.functions)
		p.functions = append(p.functions, f)
	}
}

func (p *Plan) isSite(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.CallExpression:
		return len(n.ArgumentList) > 0 && slices.Contains(p.registrars, syntax.LastName(n.Callee))
	case *ast.PropertyKeyed, *ast.PropertyShort:
		name, _, _ := syntax.Property(n.(ast.Property))
		return name == formKey
	}
	return false
}

// usedName returns the variable or property that a node refers to, or "".
func usedName(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Identifier, *ast.DotExpression, *ast.PrivateDotExpression:
		return syntax.LastName(n.(ast.Expression))
	}
	return ""
}

// calledName returns what a call calls or, in JSX, renders.
func calledName(call *ast.CallExpression) (name string, isJSX bool) {
	name = syntax.LastName(call.Callee)
	if (name == "jsx" || name == "jsxs" || name == "jsxDEV") && len(call.ArgumentList) > 1 {
		return syntax.LastName(call.ArgumentList[0]), true
	}
	return name, false
}
