package flow

import (
	"math"
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A cost is what an interpreter has spent on one function, in steps.
type cost struct {
	// highest is that of the costliest call.
	total, highest int
	// active counts the calls in progress.
	active int
}

const (
	// cheapSteps is the cost of a call that is not worth a summary, such as that of a wrapper or a guard.
	cheapSteps = 150
	// smallBytes is the size of a function that is followed two calls deeper than others.
	smallBytes = 400
	// largeBytes is that of one which the tools of a server share whenever it is given no argument of
	// theirs. A plugin's permissions rest on constants that widening would lose.
	largeBytes = 1000

	// A dependency is followed only as far as a wrapper or a small guard goes: through maxForeignDepth
	// nested calls of functions of up to maxForeignBytes. Beyond that it is an API like any other.
	maxForeignDepth = 3
	maxForeignBytes = 600
	// maxFrameworkDepth applies instead to a framework, on its way from the host to the package's own code.
	maxFrameworkDepth = 5
)

// invoke calls whatever a value may be.
func (in *interpreter) invoke(callees, this value, arguments []value, at ast.Node) value {
	return in.fork(callees.withoutNullish(), func(a *atom) value { return in.callAtom(a, this, arguments, at) })
}

func (in *interpreter) callAtom(a *atom, this value, arguments []value, at ast.Node) value {
	switch {
	case !in.step():
		return nil
	case a.class() != nil:
		return unknown
	case a.kind == functionKind:
		return in.call(a.function, a.function.this.or(this), slices.Concat(a.function.bound, arguments), at)
	case a.kind == opaqueKind:
		in.isIncomplete = in.isIncomplete || a.api == overflow.api
		return in.callAPI(a, this, slices.Concat(a.api.bound, arguments), at)
	case a.kind == liveKind && in.inlinedSink(a.live) != nil:
		return in.call(in.inlinedSink(a.live), this, arguments, at)
	default:
		return in.callAPI(unknown[0], this, arguments, at)
	}
}

// call follows a call of a function in the bundle.
func (in *interpreter) call(f *function, this value, arguments []value, at ast.Node) value {
	if in.costs[f.node] == nil {
		in.costs[f.node] = &cost{}
	}
	spent, size, maxDepth := in.costs[f.node], syntax.End(f.node)-syntax.Start(f.node), in.budget.depth
	maxActive := 1
	if size <= smallBytes { // a wrapper is often used inside itself: retry(() => retry(send))
		maxDepth, maxActive = maxDepth+2, in.budget.recursion
	}
	if _, isArrow := f.node.(*ast.ArrowFunctionLiteral); isArrow {
		this = nil
	}
	isCostly := spent.active >= maxActive || spent.total > in.budget.allowance && spent.highest > cheapSteps
	if in.steps > in.budget.inline && (spent.total == 0 || spent.highest > cheapSteps) {
		maxDepth = 1
	}
	isShared := !in.isPlugin && in.frame.depth+len(in.stack.pending) > 0 && in.makesCalls(f.node)
	var result value
	switch {
	case in.isForeign(f.node) && (isCostly || !in.followsForeign(size) && !in.followsInlined(f, this, arguments)):
		return in.callAPI(unknown[0], this, arguments, at)
	case isShared && in.isIndifferent(f, this, arguments, at):
		in.noteForwarded(arguments...)
		result = in.callBySummary(f, this, withoutData(arguments), at)
	case isCostly, in.frame.depth >= maxDepth && !f.isClosure(), isShared && (size > largeBytes && in.isHarmless(f, this, arguments) || losesNothing(f, this, arguments)):
		result = in.callBySummary(f, this, arguments, at)
	default:
		start := in.steps
		spent.active++
		result = in.callInline(f, this, arguments, at)
		spent.active, spent.total, spent.highest = spent.active-1, spent.total+in.steps-start, max(spent.highest, in.steps-start)
	}
	if isAsync(f.node) {
		in.promised = at
	}
	return result
}

// losesNothing reports whether the summary of a call is as precise as following it: getSetting("root").
func losesNothing(f *function, this value, arguments []value) bool {
	isWidened := func(v value) bool { return slices.ContainsFunc(v, func(a *atom) bool { return !a.survivesWidening() }) }
	return !f.isClosure() && !isWidened(this) && !slices.ContainsFunc(arguments, isWidened)
}

// isHarmless reports whether a call is given no argument, and no closure that could see one.
func (in *interpreter) isHarmless(f *function, this value, arguments []value) bool {
	return !f.isClosure() && !in.reaches(append([]value{this}, arguments...), func(a *atom) bool {
		return a.isHarmful() || a.mayHaveMembers() || a.kind == functionKind && a.function.isClosure()
	})
}

func (in *interpreter) followsForeign(size int) bool {
	if in.frame.foreignDepth == in.frame.depth && in.topLevelSlots == nil && in.budget == rootBudget {
		return in.frame.depth < maxFrameworkDepth
	}
	return in.frame.foreignDepth < maxForeignDepth && size <= maxForeignBytes
}

func isAsync(function ast.Node) bool {
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		return f.Async
	case *ast.ArrowFunctionLiteral:
		return f.Async
	default:
		return false
	}
}

// callInline follows a call with its very arguments, in the caller's state.
func (in *interpreter) callInline(f *function, this value, arguments []value, at ast.Node) value {
	caller, settings, probed := in.frame, in.state.facts.orNone().settings, in.probed
	firstSlot, oldestWrite, actions, effects := in.slots, in.oldestWrite, in.actions, in.effects
	callee := &frame{body: &behavior.Body{}, depth: caller.depth + 1}
	if in.isForeign(f.node) {
		callee.foreignDepth = caller.foreignDepth + 1
	}
	// A test of a setting speaks only for the function that makes it.
	in.frame, in.probed, in.oldestWrite, in.state.facts = callee, nil, math.MaxInt, in.state.facts.withSettings(nil)
	in.enter(f, this, arguments)

	in.frame, in.probed, in.state, in.actions = caller, probed, callee.returned.state, actions
	in.state.facts = in.state.facts.withSettings(settings)
	if in.oldestWrite < firstSlot || in.effects != effects {
		in.actions++
	}
	in.oldestWrite = min(in.oldestWrite, oldestWrite)
	if !callee.body.IsEmpty() {
		in.noteCall(callee.body, f, this, arguments, at)
	}
	return callee.returned.value
}

// noteCall links the facts of a callee to those of its caller.
func (in *interpreter) noteCall(body *behavior.Body, f *function, this value, arguments []value, at ast.Node) *behavior.Call {
	call := &behavior.Call{Site: in.calleeSite(at), Body: body, Closes: f.isClosure(), Awaited: in.awaited == at}
	var past []ast.Node
	in.reach(in.state, append([]value{this}, arguments...), func(a *atom) {
		call.Closes = call.Closes || a.kind == functionKind && a.function.isClosure()
		for _, p := range a.parts {
			if p.isTaint() {
				call.Carries = union(call.Carries, []string{p.taint.name})
				past = union(past, []ast.Node{p.taint.spliced, p.taint.blame.at})
				for s, n := p.later, 0; s != nil && n < maxRespliced; s, n = s.earlier, n+1 {
					past = union(past, []ast.Node{s.at})
				}
			}
		}
	})
	for _, node := range past {
		call.Past = append(call.Past, in.site(node))
	}
	in.frame.body.Calls = append(in.frame.body.Calls, call)
	return call
}

// enter runs the body of a function in the current frame.
func (in *interpreter) enter(f *function, this value, arguments []value) {
	in.entered[f.node] = true
	s := in.newScope(f)
	s.this, in.frame.scope = this, s
	in.frame.returned.isDead = s.endsWithCall
	in.store(s.owner.This, this)
	if s.owner.Self != nil {
		in.store(s.owner.Self, callable(f))
	}
	if s.owner.Arguments != nil {
		in.store(s.owner.Arguments, in.allocate(record{isList: true, items: arguments}, nil))
	}
	parameters, body := partsOf(f.node)
	for i, parameter := range parameters.List {
		in.assign(parameter.Target, in.orDefault(argument(arguments, i), parameter.Initializer))
	}
	if parameters.Rest != nil {
		in.assign(parameters.Rest, in.allocate(record{isList: true, items: from(arguments, len(parameters.List))}, nil))
	}
	for _, declared := range s.owner.Hoisted {
		in.store(in.symbols.Of(declared.Name), in.closure(declared))
	}
	// A generator runs to its end at once, and is then the list of what it has yielded.
	if literal, ok := f.node.(*ast.FunctionLiteral); ok && literal.Generator && !f.awaits {
		in.frame.yielded = in.listOf(nil)[0]
	}
	switch b := body.(type) {
	case *ast.ExpressionBody:
		in.leave(&in.frame.returned, in.evaluateResult(b.Expression).placed(b.Expression))
	case *ast.BlockStatement:
		in.execute(b)
		if in.state.reached && fallsOff(b) {
			in.leave(&in.frame.returned, undefined.placed(&ast.EmptyStatement{Semicolon: b.RightBrace}))
		}
		in.leave(&in.frame.returned, undefined)
	}
	if in.frame.yielded != nil && in.frame.returned.state.reached {
		in.frame.returned.value = value{in.frame.yielded}
	}
}

// partsOf returns nil for a class.
func partsOf(function ast.Node) (*ast.ParameterList, ast.Node) {
	switch f := function.(type) {
	case *ast.FunctionLiteral:
		return f.ParameterList, f.Body
	case *ast.ArrowFunctionLiteral:
		return f.ParameterList, f.Body
	default:
		return nil, nil
	}
}

// callBack calls the functions among some arguments, as the code that gets them may do at any time.
func (in *interpreter) callBack(arguments []value, at ast.Node) {
	in.reach(in.state, arguments, func(a *atom) {
		if a.kind == functionKind {
			in.callLater(value{a}, []value{unknown, unknown, unknown, unknown}, at)
		}
	})
}

// callLater is a call that may not happen, and whose guards and exceptions the caller does not see.
func (in *interpreter) callLater(callees value, arguments []value, at ast.Node) {
	for _, a := range callees.withoutNullish() {
		// The host's call of a root is analysed by itself.
		if a.kind == functionKind && in.roots[a.function.node] {
			continue
		}
		in.detached(func() { in.callAtom(a, unknown, arguments, at) })
	}
}

// detached runs code that the caller does not wait for, and returns what that throws.
func (in *interpreter) detached(run func()) value {
	before, outer, inner := in.state, in.catcher, outermost()
	in.catcher = inner
	run()
	in.state.facts = before.facts
	in.state, in.catcher = in.merge(before, in.state), outer
	return inner.thrown.value
}

func bind(targets, this value, arguments []value) value {
	return targets.each(func(a *atom) value {
		switch {
		case a.kind == functionKind:
			bound := *a.function
			bound.this, bound.bound = bound.this.or(this), slices.Concat(bound.bound, arguments)
			return callable(&bound)
		case a.kind == opaqueKind && len(arguments) > 0 && a.api != overflow.api:
			bound := *a.api
			bound.bound = slices.Concat(bound.bound, arguments)
			return value{a.with(func(a *atom) { a.api = &bound })}
		default:
			return value{a}
		}
	})
}
