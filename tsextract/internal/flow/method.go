package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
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

func returning(v value) builtIn { return func(invocation) value { return v } }

func (in *interpreter) evaluateCall(e *ast.CallExpression) value {
	if result, ok := in.callHelper(e); ok {
		return result
	}
	callee := e.Callee
	if optional, ok := callee.(*ast.Optional); ok {
		callee = optional.Expression
	}
	switch c := callee.(type) {
	case *ast.SuperExpression:
		return in.callSuper("", in.evaluateArguments(e.ArgumentList), e)
	case *ast.DotExpression:
		return in.evaluateMethodCall(c.Left, c.Identifier.Name.String(), e)
	case *ast.PrivateDotExpression:
		return in.evaluateMethodCall(c.Left, "#"+c.Identifier.Name.String(), e)
	case *ast.BracketExpression:
		key := in.evaluate(c.Member)
		if name, isKnown := key.only().key(); isKnown {
			if key[0].isRequested {
				in.noteComparison(behavior.RequestedName, key[0], true, c)
			}
			return in.evaluateMethodCall(c.Left, name, e)
		}
		receivers := in.evaluate(c.Left)
		return in.invokeOrStart(in.computedMember(receivers, key, c), receivers, in.evaluateArguments(e.ArgumentList), e)
	default:
		callees := in.evaluate(e.Callee)
		in.checkCallee(callees, in.symbols.NameOf(callee), callee)
		return in.invokeOrStart(callees, undefined, in.evaluateArguments(e.ArgumentList), e)
	}
}

func (in *interpreter) evaluateMethodCall(holder ast.Expression, name string, e *ast.CallExpression) value {
	if _, isSuper := holder.(*ast.SuperExpression); isSuper {
		return in.callSuper(name, in.evaluateArguments(e.ArgumentList), e)
	}
	if name == "catch" && len(e.ArgumentList) == 1 {
		return in.evaluateCatch(holder, e)
	}
	evaluateHolder := in.evaluate
	if name == "then" && in.awaited == e {
		evaluateHolder = in.await
	}
	receivers, arguments := evaluateHolder(holder), in.evaluateArguments(e.ArgumentList)
	if name == "then" || name == "finally" {
		return in.continueWith(name, receivers, arguments, e)
	}
	optional, isOptional := e.Callee.(*ast.Optional)
	outer := in.probed
	defer func() { in.probed = outer }()
	in.checkMember(receivers, name, syntax.Unwrap(e.Callee))
	in.noteChoice(receivers)
	if isOptional {
		in.probed = optional.Expression
	} else if receivers.isChoice() {
		in.probed = e.Callee
	}
	if !isOptional {
		in.checkBuiltIn(receivers.withoutNullish(), name, arguments, syntax.Unwrap(e.Callee))
	}
	if name == "split" { // what its pieces are tested for is asked of the whole
		receivers = receivers.asTested()
	}
	if slices.Contains(testMethods, name) && len(arguments) > 0 && (name != "exec" || receivers.has(patternKind)) {
		receivers, arguments = receivers.asTested(), append([]value{arguments[0].asTested()}, arguments[1:]...)
	}
	isSearch := (name == "has" || name == "includes") && !receivers.isTainted() && argument(arguments, 0).isTainted()
	if isSearch && in.state.facts.hasFailure() {
		in.escape() // a list of what is forbidden after all: if (word.startsWith("-") && DANGEROUS.has(word)) throw error;
	}
	present := receivers.withoutNullish()
	result := in.fork(present, func(receiver *atom) value {
		return in.resultOfMethod(receiver, name, in.callMethod(receiver, name, arguments, len(present) == 1 && !isOptional, e))
	})
	if isSearch && name == "has" && in.isCache(holder, receivers) {
		return result.with(func(a *atom) { a.given = a.given.withoutFailureAt(e) })
	}
	return result
}

// isCache reports whether a collection holds only what the code adds as it runs. To miss in one is to
// fail no guard:
//
//	if (cache.has(key)) return cache.get(key);
func (in *interpreter) isCache(holder ast.Expression, collections value) bool {
	return in.properties().filled[in.holderName(holder)] && !slices.ContainsFunc(collections, func(a *atom) bool {
		if a.kind != liveKind {
			return a.kind == textKind || a.kind == recordKind && len(a.record.items) > 0
		}
		loaded := in.loadedCollection(a.live)
		return loaded != nil && len(loaded.items)+len(loaded.fields) > 0
	})
}

// evaluateCatch is a promise's catch.
func (in *interpreter) evaluateCatch(holder ast.Expression, e *ast.CallExpression) value {
	var attempted value
	result := in.attempt(func() value {
		attempted = in.evaluate(holder)
		return attempted
	}, func(caught value) value {
		return in.invoke(in.evaluate(e.ArgumentList[0]), undefined, []value{caught}, e).asCaught()
	})
	if attempted.areAllPromises() {
		return result.asPromise()
	}
	return result
}

// continueWith is a promise's then or finally.
func (in *interpreter) continueWith(method string, promised value, callbacks []value, at ast.Node) value {
	in.callBack(from(callbacks, 1), at)
	callback := argument(callbacks, 0).withoutNullish()
	if len(callback) == 0 {
		return promised
	}
	result := in.invoke(callback, undefined, []value{promised.settled().or(unknown)}, at)
	switch {
	case method == "finally":
		return promised
	case promised.areAllPromises():
		return result.asPromise()
	default:
		return result
	}
}

// callMethod is told whether the receiver is the only one, and so has to have the method.
func (in *interpreter) callMethod(receiver *atom, name string, arguments []value, isNeeded bool, at *ast.CallExpression) value {
	if model := in.methodModel(receiver, name, arguments); model != nil {
		return model(invocation{in, receiver, arguments, at})
	}
	if receiver.kind == textKind || receiver.kind == recordKind && receiver.record.isList && in.content(receiver).field(name) == nil {
		in.callBack(arguments, at)
		if receiver.kind == recordKind {
			in.escape() // it may change the list
		}
		return in.derived(unknown, at, value{receiver})
	}
	methods := in.memberOf(receiver, name, syntax.Unwrap(at.Callee))
	if isNeeded {
		in.checkMethod(receiver, methods, name, syntax.Unwrap(at.Callee))
	}
	if receiver.kind == opaqueKind && receiver.api.isOwn && !isBuiltInMethod(name) {
		// Where several classes have the method, they are followed only for what they use.
		own := in.candidates(name)
		if len(own) == 1 { // the receiver may be a library's after all, whose method returns something
			return in.invokeOrStart(own, value{receiver}, arguments, at).with(func(a *atom) { a.isLacking = a.isNullish() })
		}
		if len(own) <= maxCandidates {
			in.callBack([]value{own}, at)
		}
	}
	return in.invokeOrStart(methods.withoutNullish().or(unknown), value{receiver}, arguments, at)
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
		return returning(anyText)
	case functionKind:
		return functionMethod(name)
	case opaqueKind:
		return opaqueMethod(receiver, name, arguments)
	case recordKind, liveKind:
		return in.objectMethod(receiver, name)
	default:
		return nil
	}
}

func (in *interpreter) objectMethod(receiver *atom, name string) builtIn {
	r := in.collection(receiver)
	switch {
	case r != nil && r.class == "Map":
		return mapMethod(name)
	case r != nil && r.isList:
		return listMethod(name)
	case name == "hasOwnProperty":
		return func(c invocation) value { return c.hasKey(value{c.receiver}, c.argument(0), c.at) }
	case receiver.kind == recordKind:
		return nil
	case in.zodType(receiver.live) != nil:
		return schemaMethod(in.zodType(receiver.live), name)
	case in.classOf(receiver.live) == "WeakMap":
		return weakMapMethod(name)
	}
	if name != "emit" {
		return nil
	}
	if _, isEmitter := in.listeners(receiver.live, ""); isEmitter {
		return emit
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

// emit calls the listeners that loading has added for an event.
func emit(c invocation) value {
	c.fork(c.argument(0), func(event *atom) value {
		listeners, _ := c.listeners(c.receiver.live, value{event}.spelling())
		for _, listener := range listeners {
			c.invoke(listener, value{c.receiver}, from(c.arguments, 1), c.at)
		}
		return nil
	})
	// A handler may have added others, which cannot be followed.
	c.noteEscapes(c.arguments, c.at)
	c.callBack(c.arguments, c.at)
	return anyBoolean
}
