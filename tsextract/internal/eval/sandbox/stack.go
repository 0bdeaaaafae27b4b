package sandbox

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
)

// How many frames are looked at: few to find a caller, more to find how a registration was reached.
const (
	nearFrames = 6
	farFrames  = 48
)

// Trail returns the offsets in the package's own code of the calls that are in progress, innermost first.
func (r *Realm) Trail() []int { return r.ownOffsets(r.VM.CaptureCallStack(farFrames, nil), farFrames) }

func (r *Realm) ownOffsets(frames []goja.StackFrame, limit int) []int {
	var offsets []int
	for i := 0; i < len(frames) && len(offsets) < limit; i++ {
		if offset, ok := r.offsetOf(&frames[i]); ok && (r.Program.CallAt(offset) != nil || r.Program.Bundle.IsOwn(offset)) {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

func (r *Realm) offsetOf(frame *goja.StackFrame) (int, bool) {
	if frame.SrcName() != program.FileName {
		return 0, false
	}
	at := frame.Position()
	return r.Program.Bundle.Offset(at.Line, at.Column), true
}

// here returns the offset that the package's own code has reached, or -1.
func (r *Realm) here() int {
	for _, depth := range []int{nearFrames, farFrames} {
		if offsets := r.ownOffsets(r.VM.CaptureCallStack(depth, nil), 1); len(offsets) > 0 {
			return offsets[0]
		}
	}
	return -1
}

// ownCaller is here, but returns -1 when a library or a helper has made the call.
func (r *Realm) ownCaller() int {
	frames := r.VM.CaptureCallStack(nearFrames, nil)
	for i := range frames {
		if offset, isScript := r.offsetOf(&frames[i]); isScript && r.Program.Bundle.IsOwn(offset) {
			return offset
		} else if isScript {
			break
		}
	}
	return -1
}

// CurrentModule returns the name of the file whose code is running, a dependency's too.
func (r *Realm) CurrentModule() string {
	frames := r.VM.CaptureCallStack(nearFrames, nil)
	for i := range frames {
		if offset, ok := r.offsetOf(&frames[i]); ok {
			if name := r.Program.Bundle.Module(offset); name != "" {
				return name
			}
		}
	}
	return r.Program.Bundle.Sources[0].Path
}

// CurrentCall returns the call or new expression that the package's own code is making, or nil.
func (r *Realm) CurrentCall() ast.Expression { return r.Program.CallAt(r.here()) }

// CallSite returns the whole call that the package's own code is making, with its arguments.
func (r *Realm) CallSite() source.Span {
	offset := r.here()
	if call := r.Program.CallAt(offset); call != nil {
		return r.Program.Span(call)
	}
	return r.SpanAt(offset)
}

// Callee returns what the package's own code is calling, without the arguments.
func (r *Realm) Callee() source.Span { return r.SpanAt(r.here()) }

// SpanAt returns the callee of the call at an offset, or else the token there.
func (r *Realm) SpanAt(offset int) source.Span {
	switch call := r.Program.CallAt(offset).(type) {
	case *ast.CallExpression:
		return r.Program.CalleeSpan(call.Callee)
	case *ast.NewExpression:
		return r.Program.Span(call.Callee)
	}
	if offset < 0 {
		return source.Span{}
	}
	return r.Program.Bundle.Span(offset, offset+1)
}

// Argument returns the expression that the package's own code wrote for an argument of the call that
// it is making, or nil.
func (r *Realm) Argument(index int) ast.Expression {
	var arguments []ast.Expression
	switch call := r.CurrentCall().(type) {
	case *ast.CallExpression:
		arguments = call.ArgumentList
	case *ast.NewExpression:
		arguments = call.ArgumentList
	}
	for i, argument := range arguments {
		if _, isSpread := argument.(*ast.SpreadElement); isSpread || i == index {
			return argument
		}
	}
	return nil
}

// NoteSetting records that the running code has read something that differs between machines or users.
func (r *Realm) NoteSetting() {
	if offset := r.here(); offset >= 0 {
		r.Settings[offset] = true
	}
}

// Setting returns a view of an object in which each read counts as that of a setting.
func (r *Realm) Setting(object *goja.Object, onRead func(key string)) *goja.Object {
	note := func(key string) {
		r.NoteSetting()
		if onRead != nil {
			onRead(key)
		}
	}
	return r.Object(r.VM.ToValue(r.VM.NewProxy(object, &goja.ProxyTrapConfig{
		Get: func(target *goja.Object, key string, _ goja.Value) goja.Value {
			note(key)
			return r.Get(target, key)
		},
		Has: func(target *goja.Object, key string) bool {
			note(key)
			return target.Get(key) != nil
		},
		OwnKeys: func(target *goja.Object) *goja.Object {
			r.NoteSetting()
			var keys []any
			for _, key := range target.GetOwnPropertyNames() {
				keys = append(keys, key)
			}
			return r.VM.NewArray(keys...)
		},
	})))
}

func (r *Realm) spanOfFrames(frames []goja.StackFrame) source.Span {
	if offsets := r.ownOffsets(frames, 1); len(offsets) > 0 {
		return r.SpanAt(offsets[0])
	}
	return source.Span{}
}
