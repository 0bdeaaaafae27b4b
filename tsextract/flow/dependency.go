package flow

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// A dependency is followed only as far as a wrapper or a small guard goes: through maxForeignDepth
// nested calls of functions of up to maxForeignBytes. Beyond that it is an API like any other.
const (
	maxForeignDepth = 3
	maxForeignBytes = 600
	// maxFrameworkDepth applies instead to a framework, on its way from the host to the package's own code.
	maxFrameworkDepth = 5
)

// isForeign reports whether a function is a dependency's or a compiler's.
func (in *interpreter) isForeign(node ast.Node) bool {
	l := in.layoutOf(node)
	if !l.located {
		l.located, l.foreign = true, node != sentNode && !in.realm.Program.IsOwn(node)
	}
	return l.foreign
}

// follows reports whether a call of a function from the current frame is followed.
func (in *interpreter) follows(f *function) bool {
	switch l := in.layoutOf(f.node); {
	case !in.isForeign(f.node):
		return true
	case l.exceeds(longAllowance) && in.depth > 0:
		return false
	case in.frame.foreignDepth == in.depth && in.root.Role != behavior.Module:
		return in.depth < maxFrameworkDepth
	default:
		return in.frame.foreignDepth < maxForeignDepth && syntax.End(f.node)-syntax.Start(f.node) <= maxForeignBytes
	}
}
