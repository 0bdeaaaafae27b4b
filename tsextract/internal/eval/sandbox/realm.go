// Package sandbox runs a package's code in goja, where it can reach nothing but the stand-ins it is
// given, and traces the resulting values back to the source.
package sandbox

import (
	"math/rand/v2"
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// Limits that count steps, not time, so that a busy machine gets the same result.
const (
	maxCallDepth = 2500
	maxLoopTurns = 5_000_000 // in all of the package's own loops together
	// maxUnknowns ends code that polls something unknown, or walks it without end.
	maxUnknowns = 100_000
	// spareUnknowns are for each piece of code that a host runs after that.
	spareUnknowns = 2_000
	// maxUnknownTurns ends a loop whose condition is unknown, and so always truthy.
	maxUnknownTurns = 3
)

// epoch is what the clock says when a run starts.
var epoch = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)

// A Realm is one run of a program. It is not safe for concurrent use.
type Realm struct {
	VM      *goja.Runtime
	Program *program.Compiled
	Files   *files.FS

	// Failure is why the run stopped early, if it did.
	Failure *Failure
	// Settings holds the offsets at which code read something that differs between machines or users.
	Settings map[int]bool
	// MadeUp holds the texts that stand for settings which a real machine would have.
	MadeUp []string
	// Reached tells, for each of Program.Leads.Sites, whether it ran.
	Reached []bool
	// SiteRuns counts the times that any of them ran.
	SiteRuns int
	// Cuts are the schemas of which only a part was read, because they have no end.
	Cuts []source.Span
	// LastRaised is the latest exception that was caught, or that rejected a promise. It may be nil.
	LastRaised goja.Value
	// Refused are the uses of Node on which the real one throws.
	Refused []model.Thrown
	// Zod is what the stand-in for Zod keeps for this run.
	Zod any

	intrinsics
	modules
	unknowns
	origins
	bindings         map[*goja.Object]Binding
	uncompiled       map[*goja.Object]*program.Function
	handed           map[*goja.Object]bool
	handovers        handovers
	steps, stepLimit int
	loop             eventLoop
	lastThrow        throw
	lastMiss         miss
	exports          goja.Value

	trials
	partiality

	influence   *program.Influence
	influenceOf int // how many Settings there were when it was computed
}

// intrinsics are taken before any linted code runs, so that patching a global changes nothing here.
type intrinsics struct {
	objectPrototype *goja.Object
	regExp, error   goja.Value
	toString, bind  goja.Callable
}

// New returns a realm with the language's own globals and no others. Extras must be those that the
// program was bundled with.
func New(compiled *program.Compiled, fsys *files.FS, extras []bundle.Extra) *Realm {
	vm := goja.New()
	r := &Realm{VM: vm, Program: compiled, Files: fsys, Settings: map[int]bool{}, handed: map[*goja.Object]bool{}, Reached: make([]bool, len(compiled.Leads.Sites))}
	vm.SetMaxCallStackSize(maxCallDepth)
	vm.SetRandSource(rand.New(rand.NewPCG(1, 2)).Float64)
	vm.SetTimeSource(r.now)
	r.isMeant = map[*goja.Object]bool{}
	vm.SetParserOptions(withoutSourceMaps)
	vm.SetPromiseRejectionTracker(r.trackRejection)

	functionPrototype := r.Object(r.Object(vm.Get("Function")).Get("prototype"))
	r.intrinsics = intrinsics{objectPrototype: vm.NewObject().Prototype(), regExp: vm.Get("RegExp"), error: vm.Get("Error")}
	r.toString, _ = goja.AssertFunction(functionPrototype.Get("toString"))
	r.bind, _ = goja.AssertFunction(functionPrototype.Get("bind"))

	r.installModules(extras)
	r.installUnknowns()
	r.installClosures(functionPrototype)
	r.installHooks()
	r.watchCatches()
	r.installExports()
	r.keepProxiesOpen()
	return r
}

func (r *Realm) installHooks() {
	r.Must(r.VM.RunProgram(program.DeclareHooks()))
	r.SetGlobal(program.TagHook, r.tag)
	r.SetGlobal(program.ReceiverHook, r.Thenable)
	r.SetGlobal(program.FunctionHook, func(call goja.FunctionCall) goja.Value { return r.compileDeferred(call.Argument(0).String()) })
	r.SetGlobal(program.ImportHook, r.shareNamespaces)
	r.SetGlobal(program.SiteHook, func(call goja.FunctionCall) goja.Value {
		r.Reached[call.Argument(0).ToInteger()] = true
		r.SiteRuns++
		return goja.Undefined()
	})

	r.SetGlobal(program.TestHook, func(call goja.FunctionCall) goja.Value {
		r.spend()
		if unknown := r.AsUnknown(call.Argument(0)); unknown != nil {
			r.NoteSetting() // it is truthy here, and may not be elsewhere
			r.Doubt()
			r.Decisions = append(r.Decisions, unknown)
			if unknown.Module != "" {
				r.Tested[unknown.Module] = true
			}
		}
		return call.Argument(0)
	})
	r.SetGlobal(program.ThrowHook, func(call goja.FunctionCall) goja.Value {
		r.lastThrow = throw{int(call.Argument(0).ToInteger()), call.Argument(1)}
		r.noteThrow(call.Argument(1))
		return call.Argument(1)
	})
	r.SetGlobal(program.CatchHook, func(call goja.FunctionCall) goja.Value {
		r.noteRaised(call.Argument(0))
		return goja.Undefined()
	})

	turns, unknownTurns := 0, map[int]int{}
	r.SetGlobal(program.LoopHook, func(call goja.FunctionCall) goja.Value {
		offset, test := int(call.Argument(0).ToInteger()), call.Argument(1)
		r.spend()
		turns++
		if turns > maxLoopTurns {
			turns = 0
			r.Halt(&Failure{Cause: model.LimitReached, Message: "a loop does not end", Span: r.Program.Bundle.Span(offset, offset+1)})
		}
		if r.IsUnknown(test) {
			r.Doubt()
			unknownTurns[offset]++
			return r.VM.ToValue(unknownTurns[offset] <= maxUnknownTurns)
		}
		return test
	})
	r.SetGlobal(program.RegExpHook, newRegExps(r).literal)
}

// Steps returns a measure of the work done so far: the tests, turns of loops, literals and uses of unknown
// values in the package's own code.
func (r *Realm) Steps() int { return r.steps }

// Allow halts the code once it has taken so many more steps.
func (r *Realm) Allow(steps int) { r.stepLimit = r.steps + steps }

func (r *Realm) spend() {
	r.steps++
	if r.stepLimit > 0 && r.steps > r.stepLimit {
		r.Halt(&Failure{Cause: model.Undetermined, Message: "it does too much without a real host", Span: r.Callee()})
	}
}

// Load runs the entry module, and returns its exports. It returns nil when the run fails, or when a
// top-level await never settles.
func (r *Realm) Load() goja.Value {
	main, err := r.VM.RunProgram(r.Program.Code)
	if err != nil {
		r.fail(err)
		return nil
	}
	if r.Await(r.Call(main, goja.Undefined())) == nil {
		return nil
	}
	return r.exports
}

// Call calls a function of the linted code from outside it. It returns nil when that fails.
func (r *Realm) Call(function, this goja.Value, arguments ...goja.Value) goja.Value {
	callable, ok := goja.AssertFunction(function)
	if !ok {
		return nil
	}
	result, err := callable(this, arguments...)
	if err != nil {
		r.fail(err)
		return nil
	}
	return result
}
