package reach

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// A survey is the one walk that notes each function's name and what it refers to.
type survey struct {
	*Plan
	path    []ast.Node
	current *function

	sites   []use
	calls   map[string][]use
	users   map[string][]*function
	holders map[*function]bool // of a site whose tool may come from outside
}

// A use is a node, and the function that it is in; nil is the top level.
type use struct {
	node ast.Node
	in   *function
}

func (s *survey) enter(node ast.Node) bool {
	if _, isClass := node.(*ast.ClassLiteral); isClass || syntax.IsFunction(node) {
		s.current = s.describe(node)
		s.byNode[node] = s.current
	}
	s.path = append(s.path, node)
	if call, ok := node.(*ast.CallExpression); ok {
		name, isJSX := calledName(call)
		if name != "" {
			s.calls[name] = append(s.calls[name], use{call, s.current})
		}
		if isJSX && s.current != nil && (name == "Provider" || strings.HasSuffix(name, "Context")) {
			s.current.provides = true
		}
	}
	if s.isSite(node) && s.program.IsOwn(node) {
		s.retries[node] = s.isRetry()
		s.sites = append(s.sites, use{node, s.current})
	}
	if s.mayRegister(node) {
		s.mark(s.current)
	}
	if name := usedName(node); name != "" && s.current != nil {
		s.users[name] = append(s.users[name], s.current)
	}
	return true
}

func (s *survey) leave(node ast.Node, _ *ast.Expression) {
	s.path = s.path[:len(s.path)-1]
	if s.current != nil && s.current.node == node {
		s.current = s.current.parent
	}
}

// isRetry looks at the site that the walk has just come to.
func (s *survey) isRetry() bool {
	for i, node := range s.path {
		if _, isCatch := node.(*ast.CatchStatement); isCatch && len(s.sites) > 0 && syntax.Start(s.sites[len(s.sites)-1].node) > syntax.Start(s.path[i-1]) {
			return true
		}
	}
	return false
}

// findRelays starts from a use of a registrar or a relay. A tool's own handler is none, whatever it
// registers: its arguments are the agent's.
func (s *survey) findRelays(site use) {
	if s.isSpeltOut(site.node) && !site.isOnParameter() {
		return
	}
	for f := site.in; f != nil && !s.holders[f]; f = f.parent {
		s.holders[f] = true
		if f.name != "" && len(parametersOf(f.node)) > 0 && f.name != "execute" {
			s.relays = append(s.relays, f.name)
			for _, call := range s.calls[f.name] {
				f.turn = relay
				s.findRelays(call)
			}
		}
	}
}

// isSpeltOut reports whether it is plain which tool a site or an argument stands for.
func (s *survey) isSpeltOut(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.CallExpression:
		if _, isJSX := calledName(n); isJSX {
			return s.isSpeltOut(n.ArgumentList[1])
		}
		return len(n.ArgumentList) > 0 && s.isSpeltOut(n.ArgumentList[0])
	case *ast.ObjectLiteral:
		return slices.ContainsFunc(n.Value, func(property ast.Property) bool {
			name, _, value := syntax.Property(property)
			return name == "name" && s.isSpeltOut(value)
		})
	case *ast.PropertyKeyed:
		return s.isSpeltOut(n.Value)
	case *ast.Identifier:
		return s.program.IsTopLevel(n.Name.String())
	}
	_, isText := syntax.Text(node)
	return isText
}

// isOnParameter reports whether a method is called on what its function was given.
func (u use) isOnParameter() bool {
	call, isCall := u.node.(*ast.CallExpression)
	if !isCall || u.in == nil {
		return false
	}
	method, ok := syntax.Unwrap(call.Callee).(*ast.DotExpression)
	return ok && slices.ContainsFunc(namesOf(parametersOf(u.in.node)), func(name *ast.Identifier) bool {
		return usedName(name) == syntax.LastName(method.Left)
	})
}

func parametersOf(node ast.Node) []*ast.Binding {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		return n.ParameterList.List
	case *ast.ArrowFunctionLiteral:
		return n.ParameterList.List
	}
	return nil
}

// describe names a function after what holds it.
func (s *survey) describe(node ast.Node) *function {
	f := &function{node: node, parent: s.current}
	for i, holder := range slices.Backward(s.path) {
		switch h := holder.(type) {
		case *ast.CallExpression:
			if slices.Contains(wrappers, syntax.LastName(h.Callee)) {
				continue
			}
		case *ast.FunctionDeclaration:
			f.name = usedName(h.Function.Name)
		case *ast.ClassDeclaration:
			f.name = usedName(h.Class.Name)
		case *ast.Binding:
			f.name = usedName(h.Target)
		case *ast.AssignExpression:
			f.name = usedName(h.Left)
		case *ast.FieldDefinition:
			f.name = syntax.KeyName(h.Key, h.Computed)
		case *ast.MethodDefinition:
			f.name, f.owner, f.static = syntax.KeyName(h.Key, h.Computed), s.path[i-1], h.Static
		case *ast.PropertyKeyed:
			f.name = syntax.KeyName(h.Key, h.Computed)
			if _, hasThis := node.(*ast.FunctionLiteral); hasThis && h.Value == node {
				f.owner = s.path[i-1]
			}
		}
		break
	}
	return f
}

// wrappers return the function that they are given, or as good as that.
var wrappers = []string{"useCallback", "memo", "forwardRef"}
