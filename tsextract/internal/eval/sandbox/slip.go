package sandbox

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// A Slip is an error that the language or Node raises on a mistake in the package's own code.
type Slip struct {
	model.Thrown
	// IsOfMissing says that a value is not there, or a number out of range, which proves nothing while the run IsPartial.
	IsOfMissing bool
	// Operand is the variable or the property that holds the value, or "".
	Operand string
}

// SureSlip is AsSlip, but returns nil for one that a real machine may not give.
func (r *Realm) SureSlip(thrown goja.Value) *Slip {
	if slip := r.AsSlip(thrown); slip != nil && (!slip.IsOfMissing || !r.IsPartial()) {
		return slip
	}
	return nil
}

// AsSlip returns nil for an error that some code has made, and for one about a value that may be supplied elsewhere.
func (r *Realm) AsSlip(thrown goja.Value) *Slip {
	if refused := r.refusals[r.Object(thrown)]; refused != nil {
		return refused
	}
	class, message := r.Text(thrown, "name"), r.Text(thrown, "message")
	isOfRange := class == "RangeError" && message != "Invalid time value" // any text may be given for a date
	if class != "TypeError" && class != "ReferenceError" && !isOfRange || r.Text(thrown, "code") != "" || r.IsMeant(thrown) {
		return nil
	}
	offset := r.raisedAt(thrown)
	if strings.HasPrefix(message, "Class constructor") { // which the class raises, though its caller is at fault
		offset = r.thrownAt(thrown)
	}
	undeclared, isUndeclared := strings.CutSuffix(message, " is not defined")
	method, lacksMethod := strings.CutPrefix(strings.TrimSuffix(message, "'"), "Object has no member '")
	lacksValue, operand := missingValue().MatchString(message), r.Program.OperandAt(offset)
	switch {
	case offset < 0, makesError(r.Program.CallAt(offset)), isUndeclared && node.MayBeGlobal(undeclared):
		return nil
	case lacksValue && r.mayBeSupplied(operand), lacksMethod && (r.UsesAbsentPackage() || r.mayBeBuiltIn(method)):
		return nil
	}
	thrownHere := model.Thrown{Message: r.Readable(reworded(class, message)), Span: r.SpanAt(offset)}
	return &Slip{Thrown: thrownHere, IsOfMissing: lacksValue || isOfRange, Operand: syntax.LastName(operand)}
}

var missingValue = lazy.Regexp(`undefined|null|not object coercible`)

// mayBeBuiltIn reports whether a method may be one that only Node has, such as Object.groupBy. A trial has a better
// way to tell.
func (r *Realm) mayBeBuiltIn(method string) bool {
	return r.trial == nil && slices.ContainsFunc(node.Globals(), func(holder node.Holder) bool { return holder.Has(method) })
}

// raisedAt returns the offset of the innermost code on an error's stack, or -1 unless that is the package's own.
func (r *Realm) raisedAt(thrown goja.Value) int {
	for _, frame := range strings.Split(r.Text(thrown, "stack"), "\n\tat ")[1:] {
		var line, column int
		_, place, _ := strings.Cut(frame, program.FileName+":")
		if _, err := fmt.Sscanf(place, "%d:%d", &line, &column); err == nil && r.Program.Bundle.IsOwn(r.Program.Bundle.Offset(line, column)) {
			return r.Program.Bundle.Offset(line, column)
		}
		if !strings.HasSuffix(strings.TrimRight(frame, ")\n"), "native") {
			break
		}
	}
	return -1
}

// makesError is for one that no throw statement sees: reject(new TypeError("…")).
func makesError(call ast.Expression) bool {
	switch call := call.(type) {
	case *ast.NewExpression:
		return strings.HasSuffix(syntax.LastName(call.Callee), "Error")
	case *ast.CallExpression:
		_, isSuper := call.Callee.(*ast.SuperExpression)
		return isSuper || strings.HasSuffix(syntax.LastName(call.Callee), "Error")
	}
	return false
}

// rewordings are for those of goja's messages that are unlike Node's.
var rewordings = []struct {
	pattern func() *regexp.Regexp
	format  string
}{
	{lazy.Regexp(`^Cannot read property '(.*)' of undefined`), "it takes %q from a value that is undefined or null"},
	{lazy.Regexp(`^Object has no member '(.*)'`), "%q is not a function"},
	{lazy.Regexp(`^(\S+) is not defined`), "%q is not defined"},
	{lazy.Regexp(`^(?:Value is not an object|Not a function|Value is not callable): (.*)`), "it needs a function or an object, and has %.40s"},
	{lazy.Regexp(`^Value is not object coercible()`), "it takes apart a value that is undefined or null%s"},
}

func reworded(class, message string) string {
	for _, rewording := range rewordings {
		if found := rewording.pattern().FindStringSubmatch(message); found != nil {
			return fmt.Sprintf(rewording.format, headline(found[1]))
		}
	}
	return class + ": " + headline(message)
}
