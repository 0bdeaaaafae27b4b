package sandbox

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// maxRefused is how many of the uses that Node refuses are kept.
const maxRefused = 20

// Checked returns a stand-in for one of Node's functions that looks at its arguments as the real one does.
func (r *Realm) Checked(function node.Function, native Native) Native {
	return func(call goja.FunctionCall) goja.Value {
		r.checkArguments(function, call.Arguments)
		return native(call)
	}
}

func (r *Realm) checkArguments(function node.Function, arguments []goja.Value) {
	if !function.IsRecorded() {
		return
	}
	for i := range len(arguments) + 1 {
		kind := node.Absent
		if i < len(arguments) {
			kind = r.kindOf(arguments[i])
		}
		isOfMissing := kind == node.Undefined || kind == node.Null || kind == node.NaN
		if function.Refuses(i, kind) && (!isOfMissing || !r.mayBeSupplied(r.Argument(i))) {
			r.refuse(fmt.Sprintf("%s() is given %s as argument %d", spoken(string(function)), kind.Words(), i+1), isOfMissing, syntax.LastName(r.Argument(i)))
			return
		}
	}
}

// kindOf returns "" for an unknown value, and for an instance of a class.
func (r *Realm) kindOf(value goja.Value) node.Kind {
	switch object := r.Object(value); {
	case r.IsUnknown(value), goja.IsNaN(value) && r.trial == nil: // arithmetic on an unknown value gives NaN
		return ""
	case goja.IsUndefined(value):
		return node.Undefined
	case goja.IsNull(value):
		return node.Null
	case goja.IsString(value):
		return node.String
	case goja.IsNaN(value):
		return node.NaN
	case goja.IsNumber(value) && value.ToFloat() < 0:
		return node.Negative
	case goja.IsNumber(value):
		return node.Number
	case value.ExportType() == reflect.TypeFor[bool]():
		return node.Boolean
	case IsFunction(value):
		return node.Callable
	case IsArray(value):
		return node.Array
	case AsPromise(value) != nil:
		return node.Promise
	case object != nil && r.IsPlain(object):
		return node.Object
	default:
		return ""
	}
}

// checkMember looks at a read of something that Node's own object lacks. Code may probe for one that a
// later release or another runtime has: if (process.parentPort) process.parentPort.on(…).
func (r *Realm) checkMember(holder node.Holder, name string) {
	if holder.IsOfNode() && holder.Lacks(name) && r.Program.CountsOn(name) && !r.UsesAbsentPackage() && (r.IsOnTrial() || !r.Program.MaySurvive(r.Trail())) {
		r.refuse(fmt.Sprintf("%s has no %q", spoken(string(holder)), name), false, "")
	}
}

var instanceNames = strings.NewReplacer("node:http.ServerResponse()", "response", "node:http.createServer()", "an HTTP server", "node:crypto.Hash()", "hash", "node:buffer.", "", "node:timers.", "", "node:", "")

// spoken returns a path as code spells it.
func spoken(path string) string { return instanceNames.Replace(path) }

// refuse throws as Node would, on a trial. Loading only takes note and goes on, so that the definitions are still checked.
func (r *Realm) refuse(message string, isOfMissing bool, operand string) {
	offset := r.ownCaller()
	if offset < 0 {
		return
	}
	refused := model.Thrown{Message: message, Span: r.SpanAt(offset)}
	if r.trial != nil {
		thrown := r.VM.NewTypeError("%s", message)
		r.refusals[thrown] = &Slip{Thrown: refused, IsOfMissing: isOfMissing, Operand: operand}
		panic(thrown)
	}
	// Code may try one thing after another: for (const file of [option, fallback]) try { return readFileSync(file) } catch {}
	if len(r.Refused) < maxRefused && !slices.Contains(r.Refused, refused) && (!isOfMissing || !r.IsPartial() && !r.Program.MaySurvive(r.Trail())) {
		r.Refused = append(r.Refused, refused)
	}
}
