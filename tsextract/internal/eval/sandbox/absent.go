package sandbox

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// An Absence is a function that the real library is known to lack, as its stand-in does.
type Absence struct {
	Holder string // what lacks it, such as "a Zod string"
	Help   string
}

// A miss is a read of a member that a stand-in does not have.
type miss struct {
	key     string
	offset  int
	explain func() *Absence
}

// NoteMiss records that a stand-in has no such member. Should the run die of calling it, explain is
// asked whether the real library lacks it too, and returns nil when it cannot tell.
func (r *Realm) NoteMiss(key string, explain func() *Absence) {
	// Awaiting a value, and telling one library from another, ask for such names all the time.
	if key != "" && key != "then" && !strings.ContainsAny(key[:1], "_~") {
		r.lastMiss = miss{key, r.here(), explain}
	}
	r.doubtMiss(key)
}

// NoteMisses calls NoteMiss for whatever is read in vain from the heirs of a stand-in's root prototype.
func (r *Realm) NoteMisses(prototype *goja.Object, explain func(receiver *goja.Object, key string) *Absence) {
	r.OnMiss(prototype, func(receiver goja.Value, key string) {
		r.NoteMiss(key, func() *Absence { return explain(r.Object(receiver), key) })
	})
}

// OnMiss calls missed for whatever is read in vain from an object or its heirs.
func (r *Realm) OnMiss(object *goja.Object, missed func(receiver goja.Value, key string)) {
	end := r.VM.NewProxy(r.VM.CreateObject(object.Prototype()), &goja.ProxyTrapConfig{
		Get: func(target *goja.Object, key string, receiver goja.Value) goja.Value {
			if inherited := target.Get(key); inherited != nil {
				return inherited
			}
			missed(receiver, key)
			return nil // unlike undefined, this makes goja name the member if it is called
		},
	})
	r.Must(nil, object.SetPrototype(r.Object(r.VM.ToValue(end))))
}

// blameMiss makes a failure certain if it is the call of the last miss. No setting changes that.
func (r *Realm) blameMiss(failure *Failure, offset int) {
	call, isCall := r.Program.CallAt(offset).(*ast.CallExpression)
	last := r.lastMiss
	if !isCall || syntax.LastName(call.Callee) != last.key || last.offset < syntax.Start(call) || last.offset > offset {
		return
	}
	if absence := last.explain(); absence != nil {
		failure.Cause, failure.Help = model.LoadFailure, absence.Help
		failure.Message = absence.Holder + ` has no "` + last.key + `"`
	}
}
