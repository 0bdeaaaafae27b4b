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
	for _, thrown := range in.detached(func() { in.invoke(callees, this, arguments, at) }) {
		in.learn(thrown.given.blamed(behavior.Unawaited))
	}
	return unknown
}
