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

// Slip words an error that the language or Node raises on a mistake in the package's own code. It returns nil for
// one that some code has made, and for one that a real machine may not give.
func (r *Realm) Slip(thrown goja.Value) *model.Thrown {
	if refused, ok := r.refusals[r.Object(thrown)]; ok {
		return &refused
	}
	class, message := r.Get(thrown, "name").String(), r.Get(thrown, "message").String()
	isOfRange := class == "RangeError" && !strings.Contains(message, "time") // any text may be given for a date
	if class != "TypeError" && class != "ReferenceError" && !isOfRange || r.Get(thrown, "code").ToBoolean() {
		return nil
	}
	offset := r.raisedAt(thrown)
	if strings.HasPrefix(message, "Class constructor") { // which the class raises, though its caller is at fault
		offset = r.thrownAt(thrown)
	}
	name, isUndeclared := strings.CutSuffix(message, " is not defined")
	lacksValue := missingValue().MatchString(message)
	if offset < 0 || makesError(r.Program.CallAt(offset)) || isUndeclared && node.MayBeGlobal(name) || r.mayBeBuiltIn(message) ||
		lacksValue && r.DependsOnSetting(r.Program.OperandAt(offset)) {
		return nil
	}
	return &model.Thrown{Message: r.Readable(reworded(class, message)), Span: r.SpanAt(offset), LacksValue: lacksValue, LacksMember: strings.HasPrefix(message, noMember)}
}

const noMember = "Object has no member '"

var missingValue = lazy.Regexp(`undefined|null|not object coercible`)

// mayBeBuiltIn reports whether an error is for want of a method that Node may have, such as Object.groupBy. A trial
// has a better way to tell.
func (r *Realm) mayBeBuiltIn(message string) bool {
	name, isMember := strings.CutPrefix(strings.TrimSuffix(message, "'"), noMember)
	return isMember && !r.hasHadTrial() && slices.ContainsFunc(node.Globals(), func(holder node.Holder) bool { return holder.Has(name) })
}

// raisedAt returns the offset of the innermost code on an error's stack, or -1 unless that is the package's own.
func (r *Realm) raisedAt(thrown goja.Value) int {
	for _, frame := range strings.Split(r.Get(thrown, "stack").String(), "\n\tat ")[1:] {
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
			return fmt.Sprintf(rewording.format, found[1])
		}
	}
	return class + ": " + headline(message)
}
