package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// invokeOrStart is invoke for a call that the code spells out. If that gives an argument to an async function and
// drops the promise, the caller goes on whatever the function decides, so its guards are refuted:
//
//	assertInside(file); // async
//	await writeFile(file, text);
func (in *interpreter) invokeOrStart(callees, this value, arguments []value, at ast.Node) value {
	callee := callees.only()
	if in.discarded != at || callee == nil || callee.kind != functionKind || !isAsync(callee.function.node) || !slices.ContainsFunc(arguments, value.isTainted) {
		return in.invoke(callees, this, arguments, at).returnedBy(callees)
	}
	before, outer, inner := in.state, in.catcher, outermost()
	in.catcher = inner
	in.invoke(callees, this, arguments, at)
	in.state.facts = before.facts
	in.state, in.catcher = in.merge(before, in.state), outer
	for _, thrown := range inner.thrown.value {
		in.learn(thrown.given.blamed(behavior.Unawaited))
	}
	return unknown
}
