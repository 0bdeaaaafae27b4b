package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// Much of a real server is logging and telemetry, which every tool calls with other arguments. A function
// of that kind is followed once with arguments that may hold anything. If those do nothing there, nor will any.

// maxTrialSteps is how long that may take.
const maxTrialSteps = 5000

// A trial is a function with the objects that it belongs to.
type trial struct {
	function      ast.Node
	closure, this *goja.Object
	count         int
}

// isIndifferent reports whether no rule can tell what data a call is given.
func (in *interpreter) isIndifferent(f *function, this value, arguments []value, at ast.Node) bool {
	receiver := this.or(undefined).only()
	if !in.isDiscarded(at) || len(arguments) == 0 || f.isClosure() || receiver == nil || receiver.kind == recordKind || receiver.isTainted() {
		return false
	}
	key := trial{f.node, f.live, receiver.liveObject(), len(arguments)}
	isData := !in.reaches(arguments, func(a *atom) bool { return !a.isPlainData(at) })
	if _, isTried := in.indifferent[key]; isData && !isTried {
		in.indifferent[key] = false // for a call of itself
		in.indifferent[key] = in.doesNothingWith(f, this, len(arguments))
	}
	return isData && in.indifferent[key]
}

// isDiscarded reports whether a call is a statement of its own.
func (in *interpreter) isDiscarded(call ast.Node) bool {
	statement := in.discarded
	if awaited, ok := statement.(*ast.AwaitExpression); ok {
		statement = awaited.Argument
	}
	if chain, ok := statement.(*ast.OptionalChain); ok {
		statement = chain.Expression
	}
	return call != nil && statement == call
}

// isPlainData reports whether an atom is like the arguments of a trial: nothing that can be called, no secret,
// no query, no answer of a guard, and no object that the caller could see a change in.
func (a *atom) isPlainData(call ast.Node) bool {
	switch a.kind {
	case recordKind:
		isLiteral := a.at != nil && a.record.class == "" && syntax.Start(call) < syntax.Start(a.at) && syntax.End(a.at) < syntax.End(call)
		return isLiteral || strings.HasSuffix(a.record.class, "Error")
	case booleanKind:
		return !a.given.hasFailure()
	case textKind:
		for i, p := range a.parts {
			if p.from != "" && behavior.SecretAt(p.from) != "" || i > 0 && p.isHarmful() && hazard.IsQuery(spell(a.parts[:i])) {
				return false
			}
		}
		return true
	case opaqueKind:
		return !a.outlastsCall() && a.api.mayReturn == nil && behavior.SecretAt(a.api.path) == ""
	default:
		return a.kind != functionKind && a.kind != liveKind
	}
}

// doesNothingWith reports whether a function neither exposes, guards nor stores its arguments, and throws nothing.
func (in *interpreter) doesNothingWith(f *function, this value, count int) bool {
	stack, limit := in.stack, in.limit
	defer func() { in.stack, in.limit = stack, limit }()
	in.stack, in.limit = newCallStack(), min(limit, in.analysis.steps+maxTrialSteps)
	tried := newInterpreter(in.heap, summaryBudget, false)
	tried.budget.steps = maxTrialSteps
	arguments := make([]value, count)
	for i := range arguments {
		arguments[i] = tainted(taint{subject: subject{name: strconv.Itoa(i)}, hazards: hazard.All, members: anyMembers})
	}
	tried.callInline(f, this, arguments, nil)
	tried.finish()
	doesSomething := tried.isIncomplete || tried.catcher.thrown.state.reached ||
		slices.ContainsFunc(tried.state.facts.orNone().guards, func(known fact) bool { return known.doubted != 0 })
	for _, copied := range tried.cells.copies {
		doesSomething = doesSomething || tried.harmfulIn(value{copied.holder}) != nil
	}
	root := behavior.Root{Body: tried.frame.body}
	return !doesSomething && !root.Reaches(func(body *behavior.Body) bool { return len(body.Exposures) > 0 })
}

// withoutData keeps of some arguments only what may choose a branch: log("error", ...).
func withoutData(arguments []value) (kept []value) {
	for _, v := range arguments {
		if a := v.only(); a == nil || !a.survivesWidening() {
			v = stale
		}
		kept = append(kept, v)
	}
	return kept
}
