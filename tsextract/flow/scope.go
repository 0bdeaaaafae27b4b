package flow

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// A function is a function or class of the package's own, with what it closes over.
type function struct {
	node  ast.Node
	scope *scope
	live  *goja.Object // set when loading made it
	home  *atom        // the class whose method it is

	this  value // bound, or nil
	bound []value
	// saved holds the variables that it closes over, once it has outlived the state that had them.
	saved *state
	// awaits marks a generator that a compiler has made of an async function.
	awaits bool
	// settles is the slot that it assigns, when it is the resolve function of a promise.
	settles int
}

func (a *atom) isClosure() bool { return a.kind == functionKind && a.function.scope.layout != nil }

// A scope is one activation of a function. Blocks need none, because no variable shadows another.
type scope struct {
	layout *layout
	base   int // its first slot
	parent *scope
	home   *atom
	saved  *state
	// live, in an outermost scope, is the closure whose captured variables the sandbox holds.
	live *goja.Object
}

// A layout is what is known of a function from its text, and how it has been analysed so far.
type layout struct {
	slots      map[string]int
	hoisted    []*ast.FunctionLiteral
	parameters *ast.ParameterList
	body       ast.Node
	isAsync    bool
	// mentions counts each name in it, except where it is assigned to. It is nil until something asks.
	mentions map[string]int
	// foreign is set once located is.
	located, foreign bool
	// The remaining fields are the memo's.
	active int // calls in progress
	// cost is the steps that its last call took, and spent those of all its calls.
	cost, spent int
	// mutates says that a call has changed what existed before it.
	mutates bool
}

const (
	thisName      = "this"
	argumentsName = "arguments"
)

func (in *interpreter) layoutOf(node ast.Node) *layout {
	if known := in.layouts[node]; known != nil {
		return known
	}
	l := &layout{slots: map[string]int{}}
	in.layouts[node] = l
	switch f := node.(type) {
	case *ast.ArrowFunctionLiteral:
		l.parameters, l.body, l.isAsync = f.ParameterList, f.Body, f.Async
	case *ast.FunctionLiteral:
		l.parameters, l.body, l.isAsync = f.ParameterList, f.Body, f.Async
		l.declare(thisName)
	default: // a class, whose field initialisers have only this
		l.declare(thisName)
		return l
	}
	_, isArrow := node.(*ast.ArrowFunctionLiteral)
	syntax.Inspect(node, func(inner ast.Node) bool {
		declarations(inner, func(name *ast.Identifier) { l.declare(name.Name.String()) })
		switch n := inner.(type) {
		case *ast.FunctionDeclaration:
			l.hoisted = append(l.hoisted, n.Function)
		case *ast.Identifier:
			if n.Name == argumentsName && !isArrow {
				l.declare(argumentsName)
			}
		case *ast.ClassLiteral:
			return false
		}
		return inner == node || !syntax.IsFunction(inner)
	})
	return l
}

func (l *layout) declare(name string) {
	if _, ok := l.slots[name]; !ok {
		l.slots[name] = len(l.slots)
	}
}

// declarations calls declare for each variable that a node itself declares.
func declarations(node ast.Node, declare func(*ast.Identifier)) {
	switch n := node.(type) {
	case *ast.Binding:
		syntax.BoundNames(n.Target, declare)
	case *ast.ParameterList:
		syntax.BoundNames(n.Rest, declare)
	case *ast.CatchStatement:
		syntax.BoundNames(n.Parameter, declare)
	case *ast.ForDeclaration:
		syntax.BoundNames(n.Target, declare)
	case *ast.FunctionDeclaration:
		declare(n.Function.Name)
	case *ast.ClassDeclaration:
		declare(n.Class.Name)
	}
}

func (in *interpreter) newSlots(count int) int {
	in.slots += count
	return in.slots - count
}

// resolve finds the scope that declares a name. For one that none does, it returns the outermost.
func (s *scope) resolve(name string) (owner *scope, slot int, ok bool) {
	for ; ; s = s.parent {
		if s.layout != nil {
			if index, ok := s.layout.slots[name]; ok {
				return s, s.base + index, true
			}
		}
		if s.parent == nil {
			return s, 0, false
		}
	}
}

func (in *interpreter) load(name string) value {
	owner, slot, ok := in.frame.scope.resolve(name)
	if !ok {
		return in.loadOuter(owner.live, name)
	}
	found := in.state.variables.get(slot)
	for s := in.frame.scope; found == nil && s != nil; s = s.parent {
		if s.saved != nil && s.saved.variables.get(slot) != nil {
			found = in.detachFrom(*s.saved, s.saved.variables.get(slot), 0, nil)
			in.state.variables = in.state.variables.set(slot, found)
		}
	}
	in.steps += len(found) * len(found) / 32 // what is done with it joins its alternatives
	return found.or(unknown)
}

func (in *interpreter) store(name string, v value) {
	if _, slot, ok := in.frame.scope.resolve(name); ok {
		in.setSlot(slot, v)
	} else {
		in.share(cell{name: name}, v)
	}
}

func (in *interpreter) setSlot(slot int, v value) {
	in.state.variables = in.state.variables.set(slot, v.or(unknown))
	in.oldestWrite = min(in.oldestWrite, slot)
}

// closure makes a function value in the current scope.
func (in *interpreter) closure(node ast.Node) value {
	f := &function{node: node, scope: in.frame.scope}
	made := value{{kind: functionKind, truth: truthy, function: f, at: node}}
	if literal, ok := node.(*ast.FunctionLiteral); ok && literal.Name != nil {
		if _, _, isDeclared := f.scope.resolve(literal.Name.Name.String()); !isDeclared {
			// A function expression can call itself by a name that exists nowhere else.
			f.scope = &scope{layout: &layout{slots: map[string]int{literal.Name.Name.String(): 0}}, base: in.newSlots(1), parent: f.scope}
			in.setSlot(f.scope.base, made)
		}
	}
	return made
}

func (l *layout) usesThis() bool {
	_, ok := l.slots[thisName]
	return ok
}
