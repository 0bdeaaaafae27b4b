package lead

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// findRelays finds the functions that register what they are given. Their calls are sites too, or the
// first to run would hide all the others.
func (s *survey) findRelays() {
	isSite, isRelay, seen := map[ast.Node]bool{}, map[*unit]bool{}, map[name]bool{}
	for _, site := range s.sites {
		isSite[site.node] = true
	}
	for pending := slices.Clone(s.sites); len(pending) > 0; pending = pending[1:] {
		site := pending[0]
		for _, f := range s.relaysOf(site, isRelay) {
			s.Relays = append(s.Relays, s.asWritten(f.name))
			for _, alias := range s.namesOf(f.name, seen) {
				for _, caller := range s.calls[alias] {
					call := caller.node.(*ast.CallExpression)
					f.fn.IsRelay = true
					if isSite[call] || len(call.ArgumentList) == 0 {
						continue
					}
					callee, _ := calleeOf(call)
					isSite[call], pending = true, append(pending, caller)
					s.Sites = append(s.Sites, &Site{Node: call, Callee: callee, Slot: firstSlot(call), Optional: !s.Page})
				}
			}
		}
	}
	s.excuseIdle(isRelay)
}

// callsSavedRegistrar tells a call that passes a tool on to a method which was put aside, as a patch does:
//
//	const original = server.tool.bind(server);
//	server.tool = (name, ...rest) => isAllowed(name) && original(name, ...rest);
func (s *survey) callsSavedRegistrar(call *ast.CallExpression) bool {
	callee := withoutMember(call.Callee, "call", "apply")
	saved := s.symbols.Resolve(callee)
	if binding, ok := saved.(*ast.CallExpression); ok {
		saved = withoutMember(binding.Callee, "bind")
		if saved == binding.Callee {
			return false
		}
	}
	_, isMethod := saved.(*ast.DotExpression)
	return isMethod && saved != call.Callee && s.IsSite(&ast.CallExpression{Callee: saved, ArgumentList: call.ArgumentList})
}

// withoutMember returns f for f.key, given one of the keys, and any other expression as it is.
func withoutMember(expression ast.Expression, keys ...string) ast.Expression {
	if member, ok := syntax.Unwrap(expression).(*ast.DotExpression); ok && slices.Contains(keys, syntax.LastName(member)) {
		return member.Left
	}
	return expression
}

// excuseIdle makes a site optional if its relay is never used. Shared code has many such, which register nothing.
func (s *survey) excuseIdle(isRelay map[*unit]bool) {
	for i, site := range s.sites {
		f := site.in.function()
		if s.Page || !isRelay[f] || f.fn.Installs || s.isSpeltOut(site.node) {
			continue
		}
		names := s.namesOf(f.name, map[name]bool{})
		isCalled := slices.ContainsFunc(names, func(alias name) bool {
			return slices.ContainsFunc(s.calls[alias], func(call use) bool { return !f.has(syntax.Start(call.node)) })
		})
		// A use that only stores it under another name is none, but tools.forEach(add) is.
		isUsed := isCalled || len(slices.DeleteFunc(slices.Clone(s.usesOf(f.name)), f.has)) > len(s.aliases[f.name])
		s.Sites[i].Optional = s.Sites[i].Optional || !isUsed
	}
}

// relaysOf returns the functions around a site, not yet known as relays, whose callers choose its tool.
// A tool's own handler is none, whatever it registers: its arguments are the agent's.
func (s *survey) relaysOf(site use, isRelay map[*unit]bool) (relays []*unit) {
	if s.isSpeltOut(site.node) && (!s.Page || !s.isOnParameter(site)) {
		return nil
	}
	sources := s.sourcesOf(site.node)
	s.data = append(s.data, syntax.Start(site.node))
	for f := site.in.function(); f != nil; f = f.parent.function() {
		var isGiven, isItself bool
		for variable := range sources {
			isItsOwn := variable.Owner != nil && variable.Owner.Node == f.fn.Node
			isGiven, isItself = isGiven || isItsOwn && variable.Kind == symbols.Parameter, isItself || isItsOwn && variable.Kind == symbols.This
		}
		if isItself && syntax.IsClass(f.fn.Owner) {
			f.fn.Installs, s.classes = true, append(s.classes, f.parent.function())
		}
		if !isRelay[f] && f.name != (name{}) && f.name.property != "execute" && syntax.IsFunction(f.fn.Node) && len(syntax.Parameters(f.fn.Node)) > 0 && (s.Page || isGiven || isItself) {
			isRelay[f], relays = true, append(relays, f)
		}
	}
	return relays
}

// sourcesOf returns the local variables that decide which tool a site registers. Of a relay's arguments,
// any but the server may be the name.
func (s *survey) sourcesOf(site ast.Node) map[*symbols.Variable]bool {
	sources := map[*symbols.Variable]bool{}
	call, ok := site.(*ast.CallExpression)
	if !ok {
		return sources
	}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		if variable := s.symbols.Of(node); variable != nil && variable.Owner != nil && !sources[variable] && !isServer(variable.Name) {
			sources[variable] = true
			for _, from := range []ast.Expression{variable.Init, s.items[variable]} {
				if from != nil {
					syntax.Inspect(from, visit)
				}
			}
		}
		return !syntax.IsFunction(node)
	}
	for i, argument := range call.ArgumentList {
		if i == 0 || !s.IsSite(call) {
			syntax.Inspect(argument, visit)
		}
	}
	return sources
}

func isServer(variable string) bool { return strings.Contains(strings.ToLower(variable), "server") }

// isSpeltOut reports whether it is plain which tool a site or an argument stands for.
func (s *survey) isSpeltOut(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.CallExpression:
		if _, isJSX := calleeOf(n); isJSX {
			return s.isSpeltOut(n.ArgumentList[1])
		}
		return len(n.ArgumentList) > 0 && s.isSpeltOut(n.ArgumentList[0])
	case *ast.ObjectLiteral:
		return slices.ContainsFunc(n.Value, func(property ast.Property) bool {
			key, _, value := syntax.Property(property)
			return key == "name" && s.isSpeltOut(value)
		})
	case *ast.PropertyKeyed:
		return s.isSpeltOut(n.Value)
	case *ast.DotExpression:
		return !s.Page && s.isSpeltOut(n.Left)
	case *ast.Identifier:
		variable := s.symbols.Of(n)
		return variable != nil && variable.IsTopLevel()
	}
	_, isText := syntax.Text(node)
	return isText
}

// isOnParameter reports whether a method is called on what its function was given.
func (s *survey) isOnParameter(site use) bool {
	call, isCall := site.node.(*ast.CallExpression)
	if !isCall || site.in.function() == nil {
		return false
	}
	method, isMethod := syntax.Unwrap(call.Callee).(*ast.DotExpression)
	if !isMethod {
		return false
	}
	receiver := s.symbols.Of(syntax.Unwrap(method.Left))
	return receiver != nil && receiver.Kind == symbols.Parameter && receiver.Owner.Node == site.in.function().fn.Node
}

// asWritten undoes the bundler's work, which names a default export after its file.
func (s *survey) asWritten(n name) string {
	if n.variable == nil {
		return n.property
	}
	return strings.TrimSuffix(s.symbols.OriginalName(n.variable), "_default")
}
