package sandbox

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
)

// A Failure is why a run stopped early.
type Failure struct {
	Cause   model.Cause
	Message string
	Help    string // may be empty
	Span    source.Span
	// IsIdle says that nothing went wrong: the code ended, or waits, without having offered anything.
	IsIdle bool
	// Error is what was thrown, or nil.
	Error goja.Value

	trail []int // of the calls in progress
	throw throw // the latest before it
}

// A throw is a throw statement of the package's own that has run.
type throw struct {
	offset int
	value  goja.Value
}

// Thrown returns the message and the offset of the last thing that the package's own code threw before
// the run failed. It may have been caught.
func (r *Realm) Thrown() (message string, offset int) {
	thrown := r.Failure.throw
	if text := r.Get(thrown.value, "message"); goja.IsString(text) {
		return text.String(), thrown.offset
	}
	return "", thrown.offset
}

// Trail returns the offsets of the calls that were in progress when a run was halted, innermost first.
func (f *Failure) Trail() []int { return f.trail }

// Halt stops the running code at once, past any catch. Only the first failure of a run is kept.
func (r *Realm) Halt(failure *Failure) {
	failure.trail = r.Trail()
	r.record(failure)
	r.VM.Interrupt(failure)
}

func (r *Realm) record(failure *Failure) {
	if r.Failure == nil {
		r.Failure, failure.throw = failure, r.lastThrow
	}
}

func (r *Realm) fail(err error) {
	r.VM.ClearInterrupt()
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		failure := &Failure{Cause: model.LimitReached, Message: "calls nest without end", Span: r.spanOfFrames(overflow.Stack())}
		if r.usedUnknown { // which is endlessly deep
			failure.Cause = model.Undetermined
		}
		r.record(failure)
	} else if exception, ok := errors.AsType[*goja.Exception](err); ok {
		r.threw(exception.Value())
	}
}

// UsedUnknown reports whether the code has done anything with an unknown value.
func (r *Realm) UsedUnknown() bool { return r.usedUnknown }

// engineGaps occur in the messages of errors that goja may raise where Node would not.
var engineGaps = []string{"ReferenceError", "SyntaxError", "has no member", "not a function", "not an object", "not a constructor", "not iterable", "Not a function"}

// IsCertain reports whether the run so far has used no setting and no unknown value.
func (r *Realm) IsCertain() bool { return len(r.Settings) == 0 && !r.usedUnknown }

// threw records an exception. It is the package's fault only if nothing uncertain came before it.
func (r *Realm) threw(thrown goja.Value) {
	offset := r.thrownAt(thrown)
	failure := &Failure{Cause: model.LoadFailure, Message: "it throws" + r.wording(thrown), Span: r.SpanAt(offset), Error: thrown}
	isCertain := r.IsCertain() && failure.Span.IsValid()
	for _, text := range engineGaps {
		isCertain = isCertain && !strings.Contains(failure.Message, text)
	}
	if !isCertain {
		failure.Cause = model.Undetermined
	}
	r.blameMiss(failure, offset)
	failure.Message = r.Readable(failure.Message)
	r.record(failure)
}

// Describe returns what an exception says and where it was thrown.
func (r *Realm) Describe(thrown goja.Value) *Failure {
	return &Failure{Cause: model.Undetermined, Message: r.Readable("it throws" + r.wording(thrown)), Span: r.SpanAt(r.thrownAt(thrown)), Error: thrown}
}

// thrownAt reads an error's stack text, the only record that a rejected promise keeps. It returns -1
// when none of the frames is the package's own.
func (r *Realm) thrownAt(thrown goja.Value) int {
	stack := r.Get(thrown, "stack")
	if !goja.IsString(stack) { // what is no error has only its throw statement to go by
		if last := r.lastThrow; last.value != nil && last.value.SameAs(thrown) {
			return last.offset
		}
		return -1
	}
	for _, frame := range strings.Split(stack.String(), program.FileName+":")[1:] {
		var line, column int
		if _, err := fmt.Sscanf(frame, "%d:%d", &line, &column); err == nil {
			if offset := r.Program.Bundle.Offset(line, column); r.Program.Bundle.IsOwn(offset) {
				return offset
			}
		}
	}
	return -1
}

// maxMessage is in bytes.
const maxMessage = 200

// headline returns the first line of a message, run on into the next ones if it only opens a list.
func headline(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if strings.TrimRight(line, ":[{") != line {
		line = strings.Join(strings.Fields(text), " ")
	}
	if len(line) > maxMessage {
		return strings.ToValidUTF8(line[:maxMessage], "") + "…"
	}
	return line
}
