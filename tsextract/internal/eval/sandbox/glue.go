package sandbox

import (
	"sync"

	"github.com/dop251/goja"
)

// Glue is the part of a stand-in that is best written in JavaScript: a script whose value is a
// function. It is compiled once per process, when first needed.
type Glue func() *goja.Program

// NewGlue declares glue.
func NewGlue(name, script string) Glue {
	return sync.OnceValue(func() *goja.Program { return goja.MustCompile(name, script, true) })
}

// Run calls the glue's function.
func (r *Realm) Run(glue Glue, arguments ...goja.Value) goja.Value {
	function, _ := goja.AssertFunction(r.Must(r.VM.RunProgram(glue())))
	made := r.Must(function(goja.Undefined(), arguments...))
	r.glued = append(r.glued, made)
	if r.IsOnTrial() {
		r.doubtMisses()
	}
	return made
}
