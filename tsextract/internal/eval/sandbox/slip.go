package sandbox

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Slip is an error that the language raises on a mistake in the package's own code.
type Slip struct {
	Class, Message string // as in "TypeError" and "object is not iterable"
	Offset         int
}

// AsSlip returns nil for an exception that some code has made, be it the package's, a library or a stand-in.
func (r *Realm) AsSlip(thrown goja.Value) *Slip {
	class, stack := r.Get(thrown, "name").String(), r.Get(thrown, "stack")
	if class != "TypeError" && class != "ReferenceError" || !goja.IsString(stack) || r.Get(thrown, "code").ToBoolean() {
		return nil
	}
	frames := strings.Split(stack.String(), "\n\tat ")[1:]
	for len(frames) > 0 && strings.HasSuffix(strings.TrimSuffix(strings.TrimSpace(frames[0]), ")"), "native") {
		frames = frames[1:]
	}
	if len(frames) == 0 {
		return nil
	}
	var line, column int
	_, place, _ := strings.Cut(frames[0], program.FileName+":")
	if _, err := fmt.Sscanf(place, "%d:%d", &line, &column); err != nil {
		return nil
	}
	offset := r.Program.Bundle.Offset(line, column)
	if !r.Program.Bundle.IsOwn(offset) || makesError(r.Program.CallAt(offset)) {
		return nil
	}
	return &Slip{Class: class, Message: r.Get(thrown, "message").String(), Offset: offset}
}

func makesError(call ast.Expression) bool {
	switch call := call.(type) {
	case *ast.NewExpression:
		return strings.HasSuffix(syntax.LastName(call.Callee), "Error")
	case *ast.CallExpression:
		_, isSuper := call.Callee.(*ast.SuperExpression)
		return isSuper || syntax.LastName(call.Callee) == "TypeError"
	}
	return false
}
