package sandbox

import (
	"slices"

	"github.com/dop251/goja"
)

func (r *Realm) noteRaised(thrown goja.Value) {
	r.LastRaised = thrown
	if r.trial != nil && !slices.ContainsFunc(r.trial.Raised, thrown.SameAs) {
		r.trial.Raised = append(r.trial.Raised, thrown)
	}
}

// watchCatches lets noteRaised see what promise.catch() is given, as it does what a catch clause is.
func (r *Realm) watchCatches() {
	prototype := r.Object(r.Get(r.VM.Get("Promise"), "prototype"))
	catch := prototype.Get("catch").Export().(Native)
	r.SetHidden(prototype, "catch", func(call goja.FunctionCall) goja.Value {
		if handler, isFunction := goja.AssertFunction(call.Argument(0)); isFunction {
			call.Arguments = []goja.Value{r.VM.ToValue(func(caught goja.FunctionCall) goja.Value {
				r.noteRaised(caught.Argument(0))
				return r.Must(handler(goja.Undefined(), caught.Argument(0)))
			})}
		}
		return catch(call)
	})
}

// noteThrow tells an error of the code's own from one that it has caught and throws on.
func (r *Realm) noteThrow(thrown goja.Value) {
	if object := r.Object(thrown); object != nil && thrown != r.LastRaised {
		r.isMeant[object] = true
	}
}

// IsMeant reports whether a throw statement of the package's own was the first to raise an error.
func (r *Realm) IsMeant(thrown goja.Value) bool { return r.isMeant[r.Object(thrown)] }
