package flow

import (
	"slices"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// sinkNames are those of the functions that run code or touch a file, without their modules.
var sinkNames = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for path := range effects() {
		if slices.Contains([]string{"node:child_process", "node:fs", "node:vm", "eval", "Function"}, behavior.RootOf(path)) {
			names[behavior.NameOf(path)] = true
		}
	}
	return names
})

func (t *tree) isInlined(node ast.Node) bool { return t.program.Bundle.IsInlined(syntax.Start(node)) }

// inlinedSink returns the inlined function that an object is, if that may call a sink itself, or else nil.
func (h *heap) inlinedSink(live *goja.Object) *function {
	return ask(h, query{topic: "inlined", object: live}, func() *function {
		if node := h.realm.InlinedFunction(live); node != nil && h.isInlinedSink(node) {
			return &function{node: node, scope: &scope{live: live}, live: live}
		}
		return nil
	})
}

// followsInlined reports whether to follow an inlined function of any size: it is given an argument, and
// may call a sink itself.
func (in *interpreter) followsInlined(f *function, this value, arguments []value) bool {
	return in.frame.foreignDepth < maxForeignDepth && in.isInlinedSink(f.node) && !in.isHarmless(f, this, arguments)
}

func (t *tree) isInlinedSink(function ast.Node) bool {
	return t.inlinedSinks.get(function, func() bool {
		return t.isInlined(function) && hasNode(function, func(node ast.Node) bool {
			return calleeOf(node) != nil && sinkNames()[syntax.LastName(calleeOf(node))]
		})
	})
}
