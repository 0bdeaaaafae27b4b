package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/zod"
)

// An invocation is a call of a built-in function or method.
type invocation struct {
	*interpreter
	receiver  *atom
	arguments []value
	at        ast.Node
}

func (c invocation) argument(i int) value { return argument(c.arguments, i) }

// A builtIn is the model of a function or method that is not followed into.
type builtIn func(invocation) value

func (in *interpreter) evaluateCall(e *ast.CallExpression) value {
	if result, ok := in.callHelper(e); ok {
		return result
	}
	callee := e.Callee
	optional, isOptional := callee.(*ast.Optional)
	if isOptional {
		callee = optional.Expression
	}
	var holder ast.Expression
	var key value
	name, isKnown := "", true
	switch c := callee.(type) {
	case *ast.SuperExpression:
		return in.callSuper("", in.evaluateArguments(e.ArgumentList), e)
	case *ast.DotExpression:
		holder, name = c.Left, c.Identifier.Name.String()
	case *ast.PrivateDotExpression:
		holder, name = c.Left, "#"+c.Identifier.Name.String()
	case *ast.BracketExpression:
		holder, key = c.Left, in.evaluate(c.Member)
		name, isKnown = key.only().key()
	default:
		return in.invoke(in.evaluate(e.Callee), undefined, in.evaluateArguments(e.ArgumentList), e)
	}
	if _, isSuper := holder.(*ast.SuperExpression); isSuper {
		return in.callSuper(name, in.evaluateArguments(e.ArgumentList), e)
	}
	if name == "catch" && len(e.ArgumentList) == 1 {
		return in.attempt(func() value { return in.evaluate(holder) }, func(caught value) value {
			return in.invoke(in.evaluate(e.ArgumentList[0]), undefined, []value{caught}, e)
		})
	}
	evaluateHolder := in.evaluate
	if name == "then" && in.awaited == e {
		evaluateHolder = in.await
	}
	receivers, arguments := evaluateHolder(holder), in.evaluateArguments(e.ArgumentList)
	if !isKnown {
		return in.invoke(in.computedMember(receivers, key, callee), receivers, arguments, e)
	}
	if name == "then" || name == "finally" {
		return in.continueWith(name, receivers, arguments, e)
	}
	isChoice := in.noteChoice(receivers)
	if slices.Contains(testMethods, name) && len(arguments) > 0 && (name != "exec" || receivers.has(patternKind)) {
		receivers, arguments = receivers.asTested(), append([]value{arguments[0].asTested()}, arguments[1:]...)
	}
	result := in.fork(withoutNullish(receivers), func(receiver *atom) value {
		outer := in.probed
		if isOptional || isChoice {
			in.probed = callee
		}
		defer func() { in.probed = outer }()
		return in.callMethod(receiver, name, arguments, e)
	})
	if slices.Contains(testMethods, name) {
		in.presume(result)
	}
	return result
}

func withoutNullish(v value) value {
	if !slices.ContainsFunc(v, (*atom).isNullish) {
		return v
	}
	return slices.DeleteFunc(slices.Clone(v), (*atom).isNullish)
}

func (in *interpreter) continueWith(method string, settled value, callbacks []value, at ast.Node) value {
	in.callBack(from(callbacks, 1), at)
	callback := withoutNullish(argument(callbacks, 0))
	if len(callback) == 0 {
		return settled
	}
	if result := in.invoke(callback, undefined, []value{settled.or(unknown)}, at); method == "then" {
		return result
	}
	return settled
}

func (in *interpreter) callMethod(receiver *atom, name string, arguments []value, at *ast.CallExpression) value {
	c := invocation{in, receiver, arguments, at}
	if model := in.methodModel(receiver, name, arguments); model != nil {
		return model(c)
	}
	if safe, isParser := zodParsers[name]; isParser && receiver.kind == liveKind && zod.IsType(in.realm, receiver.live) {
		return in.parse(receiver.live, safe, c.argument(0), at)
	}
	if name == "run" && receiver.kind == liveKind && in.zodTypes[receiver.live] != nil {
		return in.runZod(in.zodTypes[receiver.live], c.argument(0), at)
	}
	if receiver.kind == textKind || receiver.kind == recordKind && receiver.record.isList && in.content(receiver).field(name) == nil {
		if in.callBack(arguments, at); receiver.kind == recordKind {
			in.signals++ // it may change the list
			in.mayStop()
		}
		return in.derived(unknown, value{receiver})
	}
	methods := in.memberOf(receiver, name, syntax.Unwrap(at.Callee))
	if receiver.kind == opaqueKind && receiver.api.own && !isBuiltInMethod(name) {
		// Where several classes have the method, they are followed only for what they use.
		if own := in.candidates(name); len(own) == 1 {
			methods = own
		} else if len(own) <= maxCandidates {
			in.callBack([]value{own}, at)
		}
	}
	return in.invoke(withoutNullish(methods).or(unknown), value{receiver}, arguments, at)
}

// methodModel returns the model of a built-in method, or nil.
func (in *interpreter) methodModel(receiver *atom, name string, arguments []value) builtIn {
	switch receiver.kind {
	case textKind:
		if model := textMethod(name); model != nil {
			return model
		}
		return listMethod(name)
	case patternKind:
		return patternMethod(name)
	case numberKind:
		return func(invocation) value { return anyText }
	case functionKind:
		return functionMethod(name)
	case recordKind, liveKind:
		r := in.collection(receiver)
		switch {
		case r != nil && r.class == "Map":
			return mapMethod(name)
		case r != nil && r.isList:
			return listMethod(name)
		case name == "emit" && in.isEmitter(receiver):
			return emit
		case name == "hasOwnProperty":
			return func(c invocation) value { return c.hasKey(value{c.receiver}, c.argument(0), c.at) }
		}
	case opaqueKind:
		return in.opaqueMethod(receiver, name, arguments)
	}
	return nil
}

func functionMethod(name string) builtIn {
	switch name {
	case "call":
		return func(c invocation) value { return c.callAtom(c.receiver, c.argument(0), from(c.arguments, 1), c.at) }
	case "apply":
		return func(c invocation) value { return c.callAtom(c.receiver, c.argument(0), c.spread(c.argument(1)), c.at) }
	case "bind":
		return func(c invocation) value { return bind(value{c.receiver}, c.argument(0), from(c.arguments, 1)) }
	}
	return nil
}

func (in *interpreter) spread(list value) []value {
	var r record
	in.extend(&r, list)
	return r.asArguments()
}

func bind(targets, this value, arguments []value) value {
	return targets.each(func(a *atom) value {
		if a.kind == opaqueKind && len(arguments) > 0 && a.api != overflow.api {
			bound := *a.api
			bound.bound = slices.Concat(bound.bound, arguments)
			return value{a.with(func(a *atom) { a.api = &bound })}
		}
		if a.kind != functionKind {
			return value{a}
		}
		bound := *a.function
		bound.this, bound.bound = bound.this.or(this), slices.Concat(bound.bound, arguments)
		return callable(&bound)
	})
}

// invoke calls whatever a value may be.
func (in *interpreter) invoke(callees, this value, arguments []value, at ast.Node) value {
	if len(callees) != 1 || callees[0].isNullish() {
		in.mayStop()
	}
	return in.fork(withoutNullish(callees), func(a *atom) value { return in.callAtom(a, this, arguments, at) })
}

func (in *interpreter) callAtom(a *atom, this value, arguments []value, at ast.Node) value {
	switch {
	case !in.step():
		return nil
	case a.kind == functionKind && a.function.settles != 0:
		in.signals++
		in.setSlot(a.function.settles, join(in.state.variables.get(a.function.settles), argument(arguments, 0).assuming(in.state.checks)))
		return undefined
	case a.class() != nil:
		return unknown
	case a.kind == functionKind:
		return in.call(a.function, a.function.this.or(this), slices.Concat(a.function.bound, arguments), at)
	case a.kind == opaqueKind:
		in.cutShort = in.cutShort || a.api == overflow.api
		if len(a.api.bound) > 0 {
			arguments = slices.Concat(a.api.bound, arguments)
		}
		if strings.HasPrefix(a.api.path, "String.prototype.") {
			return in.derived(unknown, this)
		}
		return in.callAPI(a, arguments, at)
	default:
		return in.callAPI(&atom{api: &api{path: behavior.Unknown}}, arguments, at)
	}
}

// callBack calls the functions among some arguments, as the code that gets them may do at any time.
func (in *interpreter) callBack(arguments []value, at ast.Node) {
	in.eachHanded(arguments, func(a *atom) {
		if a.kind == functionKind {
			in.callLater(value{a}, []value{unknown, unknown, unknown, unknown}, at)
		}
	})
}

// callLater is a call that may not happen, and whose checks and exceptions the caller does not see.
func (in *interpreter) callLater(callees value, arguments []value, at ast.Node) {
	for _, a := range withoutNullish(callees) {
		// The host's call of a root is analysed by itself.
		if a.kind == functionKind && in.roots[a.function.node] && in.isLoading() {
			continue
		}
		before, outer := in.state, in.catcher
		in.catcher = &catcher{}
		in.callAtom(a, unknown, arguments, at)
		in.state.checks = before.checks
		in.state, in.catcher = merge(before, in.state), outer
	}
}

// eachHanded visits some arguments, and what the records among them hold.
func (in *interpreter) eachHanded(arguments []value, visit func(*atom)) {
	var descend func(v value, depth int)
	descend = func(v value, depth int) {
		for _, a := range v {
			in.steps++
			if visit(a); a.kind != recordKind || depth == 0 {
				continue
			}
			r := in.content(a)
			for _, f := range r.fields {
				descend(f.value, depth-1)
			}
			for _, item := range slices.Concat(r.items, []value{r.rest, r.spread}) {
				descend(item, depth-1)
			}
		}
	}
	for _, v := range arguments {
		descend(v, 2)
	}
}

// enter runs the body of a function in the current frame.
func (in *interpreter) enter(f *function, this value, arguments []value) {
	in.entered[f.node] = true
	l := in.layoutOf(f.node)
	s := &scope{layout: l, base: in.newSlots(len(l.slots)), parent: f.scope, home: f.home, saved: f.saved}
	in.frame.scope = s
	if slot, ok := l.slots[thisName]; ok {
		in.setSlot(s.base+slot, this)
	}
	if slot, ok := l.slots[argumentsName]; ok {
		in.setSlot(s.base+slot, in.allocate(record{isList: true, items: arguments}, nil))
	}
	for i, parameter := range l.parameters.List {
		in.assign(parameter.Target, in.orDefault(argument(arguments, i), parameter.Initializer))
	}
	if l.parameters.Rest != nil {
		in.assign(l.parameters.Rest, in.allocate(record{isList: true, items: from(arguments, len(l.parameters.List))}, nil))
	}
	for _, declared := range l.hoisted {
		in.store(declared.Name.Name.String(), in.closure(declared))
	}
	switch body := l.body.(type) {
	case *ast.ExpressionBody:
		in.leave(&in.frame.returned, in.evaluateResult(body.Expression).placed(body.Expression))
	case *ast.BlockStatement:
		in.execute(body)
		in.leave(&in.frame.returned, undefined)
	}
	if literal, ok := f.node.(*ast.FunctionLiteral); ok && literal.Generator && !f.awaits {
		returned := &in.frame.returned
		returned.value = in.listOf(in.frame.yielded)
		returned.state.checks = returned.state.checks.and(in.frame.yielded.common().blamed(flaw{kind: behavior.Recorded}))
	}
}
