// Package reach gets to the tools that starting a program does not show, on every platform.
//
// Tolerant code goes on after whatever throws or waits for ever. A tour then opens the tests and filters
// that leave a tool out, calls the functions that lead to one and have not run, and recognises by their
// shape the tools that were made and never registered.
package reach

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// Limits that count steps.
const (
	maxRenders  = 5_000 // of components with the props that JSX gives them
	maxRevisits = 2_000 // of functions, for closures after the first
	maxTasks    = 200   // that one visit may set off
	maxYields   = 500   // of one generator
	// These are in the sandbox's steps. Once the visits have taken maxTourSteps, a function is visited only
	// for what it holds itself.
	maxLoadSteps  = 1_000_000
	maxVisitSteps = 50_000
	maxTourSteps  = 150_000
)

// A Tour is one run of a program. Unless the code is tolerant, it only watches.
type Tour struct {
	*record.Recorder
	Platform

	// Skipped says that a test or a filter has left out something that may be a tool.
	Skipped bool
	// Obstacle is the last exception that the code went on after while it loaded, or nil.
	Obstacle *sandbox.Failure
	// Visit identifies the function that the tour itself is calling, the same in every run. It is 0
	// while the code loads.
	Visit int
	// Guessing says that this function gets unknown arguments although other code has real ones for it.
	Guessing bool
	// Makers holds, for each object that may be a tool, the offsets of the calls that made it.
	Makers map[*goja.Object][]int

	leads        *lead.Graph
	opensGates   bool
	openings     []int     // by gate
	functions    []visited // by id
	candidates   []*goja.Object
	madeLiterals map[ast.Expression]bool
	classes      map[*goja.Object][]*lead.Function // the leading classes behind each prototype
	services     map[string]goja.Value             // by the name of the class
	renders      []render
	rendered     int
	firstStep    int
	revisits     int
	waits        int64
	loops        map[int64]loop // by offset
}

// A Platform is what a host adds to a tour. Each part may be nil.
type Platform struct {
	// Receiver gives what to call a registrar on in place of an unknown value.
	Receiver func(unknown *sandbox.Unknown, method string) goja.Value
	// This gives what "this" is in the methods of an object literal.
	This func(object goja.Value) goja.Value
	// Collect records what has been registered since the host had its answers.
	Collect func()
	// Complete adds what the platform knows to a tool that was recognised by its shape.
	Complete func(*model.Definition)
}

// visited is what the tour knows of one leading function or class.
type visited struct {
	// waiting holds what has been made of it and not yet called by the tour: a hook makes its effect anew
	// for each tool.
	waiting   []closure
	latest    goja.Value
	instances []*goja.Object // of a class and its heirs
	// taken counts the instances that a method has been called on.
	taken int
	// toured says that only the tour calls it.
	entered, toured bool
}

// A closure is one value of a function, with the visit in which it was made.
type closure struct {
	value    goja.Value
	visit    int
	guessing bool
}

type render struct {
	closure
	function *lead.Function
	props    goja.Value
}

// NewTour installs the hooks that the recorder's program calls. With opensGates, each test and filter on
// the way to a tool lets it through.
func NewTour(recorder *record.Recorder, opensGates bool) *Tour {
	leads := recorder.Program.Leads
	t := &Tour{
		Recorder: recorder, leads: leads, opensGates: opensGates, Makers: map[*goja.Object][]int{},
		openings: make([]int, len(leads.Gates)), functions: make([]visited, len(leads.Functions)),
		classes: map[*goja.Object][]*lead.Function{}, loops: map[int64]loop{}, services: map[string]goja.Value{},
		madeLiterals: map[ast.Expression]bool{},
	}
	t.installHooks()
	if recorder.Program.Tolerant && !leads.IsPage {
		t.Allow(maxLoadSteps)
	}
	return t
}

// VisitAll calls each leading function that has not run, callers first. Nothing that fails on the way
// counts as a failure, since the arguments are made up.
func (t *Tour) VisitAll() {
	t.Speculative, t.Failure = true, nil
	t.finishWaiting()
	t.settle()
	t.firstStep = t.Steps()
	for t.renderNext() || t.visitNext() {
		t.settle()
	}
	t.Allow(maxLoadSteps)
	if t.Collect != nil {
		t.Collect()
	}
	t.Failure = nil
}

// LoadModules runs the modules that are loaded on demand, whose functions need their variables.
func (t *Tour) LoadModules() {
	t.Speculative = true
	for _, loader := range t.leads.Modules {
		t.Allow(maxLoadSteps / 4)
		t.Failure = nil
		t.Await(t.Call(t.Variable(loader.Name), goja.Undefined()))
	}
}

// finishWaiting runs timers for as long as that leads anywhere. Those of upkeep set themselves again without end.
func (t *Tour) finishWaiting() {
	for before := -1; before != t.progress(); t.Advance(outerPatience) {
		before = t.progress()
	}
}

func (t *Tour) settle() {
	t.Failure = nil
	t.Settle(maxTasks)
	t.Failure = nil
	clear(t.loops)
}

// Render has a component called later with its props, if it leads to a tool.
func (t *Tour) Render(component, props goja.Value) {
	if f := t.leading(component); f != nil && t.rendered < maxRenders {
		t.rendered++
		t.renders = append(t.renders, render{closure{component, t.Visit, t.Guessing}, f, props})
	}
}

// leading returns the function or class that a value was made from, if that leads to a tool.
func (t *Tour) leading(value goja.Value) *lead.Function {
	if compiled := t.FunctionOf(value); compiled != nil {
		return t.leads.Function(compiled.Node)
	}
	return nil
}

func (t *Tour) renderNext() bool {
	if len(t.renders) == 0 {
		return false
	}
	next := t.renders[0]
	t.renders = t.renders[1:]
	t.begin(next.function, next.closure)
	t.Call(next.value, goja.Undefined(), next.props, t.Unknown("a ref"))
	return true
}

// begin starts a visit. What two components each make of one function need not exist together, so the
// visit depends on the one that made it.
func (t *Tour) begin(f *lead.Function, made closure) {
	t.Visit, t.Guessing = made.visit*(len(t.functions)+1)+f.ID+1, made.guessing
	if spent := t.Steps() - t.firstStep; spent > 4*maxTourSteps && !t.leads.IsPage {
		t.Allow(maxVisitSteps / 20)
	} else {
		t.Allow(maxVisitSteps)
	}
}

func (t *Tour) visitNext() bool {
	seen := make([]bool, len(t.functions))
	for _, f := range t.leads.Functions {
		state := &t.functions[f.ID]
		isRepeat := f.Installs || state.toured && f.Owner == nil && (t.leads.IsPage || len(f.Sites) > 0)
		if f.Dead || state.entered && (!isRepeat || t.revisits >= maxRevisits) || !t.isReady(f) || !t.leads.IsPage && !t.isWorthVisiting(f, seen) {
			continue
		}
		made, this := t.take(f)
		if state.entered {
			t.revisits++
		}
		state.entered, state.toured, made.guessing = true, true, made.guessing || f.IsRelay
		t.begin(f, made)
		if syntax.IsClass(f.Node) {
			t.Instantiate(made.value)
		} else {
			t.resume(t.Call(made.value, this, t.argumentsFor(f.Node)...), f)
		}
		return true
	}
	return false
}

// isWorthVisiting reports whether a function holds something that has not run, or calls a function that is
// worth it and has not run either. Seen holds those that were found not to be.
func (t *Tour) isWorthVisiting(f *lead.Function, seen []bool) bool {
	if seen[f.ID] {
		return false
	}
	seen[f.ID] = true
	if f.Installs || f.IsSource || t.functions[f.ID].toured ||
		slices.ContainsFunc(f.Sites, func(id int) bool { return !t.Reached[id] }) ||
		slices.ContainsFunc(f.Shapes, func(shape *lead.Shape) bool { return !t.HasMade(shape) }) {
		return true
	}
	hasTime := t.Steps()-t.firstStep < maxTourSteps
	return slices.ContainsFunc(f.Callees, func(callee *lead.Function) bool {
		isInner := syntax.Start(f.Node) <= syntax.Start(callee.Node) && syntax.End(callee.Node) <= syntax.End(f.Node)
		return (hasTime || isInner) && !t.functions[callee.ID].entered && t.isWorthVisiting(callee, seen)
	})
}

// resume runs a generator to its end, as an effect system would.
func (t *Tour) resume(iterator goja.Value, f *lead.Function) {
	if function, ok := f.Node.(*ast.FunctionLiteral); !ok || !function.Generator {
		return
	}
	for range maxYields {
		if step := t.Call(t.Get(iterator, "next"), iterator, t.Unknown("a yielded value")); step == nil || t.Get(step, "done").ToBoolean() {
			return
		}
	}
}

// isReady reports whether a closure of a function is waiting or, for a method, an object to call it on.
func (t *Tour) isReady(f *lead.Function) bool {
	state := &t.functions[f.ID]
	if f.Owner == nil {
		return len(state.waiting) > 0
	}
	return f.Key != "constructor" && state.taken < len(t.receivers(f))
}

// receivers returns the objects that a method can be called on.
func (t *Tour) receivers(method *lead.Function) []*goja.Object {
	if literal, ok := method.Owner.(*ast.ObjectLiteral); ok {
		return t.Instances[literal]
	}
	class := &t.functions[t.leads.Function(method.Owner).ID]
	if !method.Static {
		return class.instances
	}
	if class.latest == nil {
		return nil
	}
	return []*goja.Object{t.Object(class.latest)}
}

// take returns the next closure of a function that is ready, and its receiver.
func (t *Tour) take(f *lead.Function) (made closure, this goja.Value) {
	state := &t.functions[f.ID]
	if f.Owner == nil {
		made, state.waiting = state.waiting[0], state.waiting[1:]
		return made, t.Unknown("this")
	}
	this = t.receivers(f)[state.taken]
	state.taken++
	if t.This != nil && !syntax.IsClass(f.Owner) {
		this = t.This(this)
	}
	return closure{value: t.Get(this, f.Key)}, this
}

// Instantiate returns an instance of a class, made with unknown arguments. If the constructor throws, the
// instance has no fields.
func (t *Tour) Instantiate(class goja.Value) (instance *goja.Object) {
	var written ast.Node
	if own := t.FunctionOf(class); own != nil {
		written = own.Node
	}
	if !t.Try(func() { instance = t.Object(t.Must(t.VM.New(class, t.argumentsFor(written)...))) }) {
		instance = t.VM.CreateObject(t.Object(t.Get(class, "prototype")))
	}
	t.made(goja.FunctionCall{Arguments: []goja.Value{instance}})
	return instance
}

// noteInstance files an object under each leading class that it is an instance of, and reports whether
// there is one.
func (t *Tour) noteInstance(instance *goja.Object) bool {
	classes := t.classesOf(instance)
	for _, class := range classes {
		state := &t.functions[class.ID]
		state.instances = append(state.instances, instance)
	}
	if len(classes) > 0 {
		t.functions[classes[0].ID].entered = true
	}
	return len(classes) > 0
}

// classesOf returns the leading classes of an instance, the most derived first.
func (t *Tour) classesOf(instance *goja.Object) []*lead.Function {
	var prototype *goja.Object
	if t.IsUnknown(instance) || !t.Try(func() { prototype = instance.Prototype() }) || prototype == nil {
		return nil
	}
	classes, ok := t.classes[prototype]
	if !ok {
		for class := t.Get(prototype, "constructor"); t.FunctionOf(class) != nil; class = t.Object(class).Prototype() {
			if f := t.leading(class); f != nil {
				classes = append(classes, f)
			}
			if t.Object(class).Prototype() == nil {
				break
			}
		}
		t.classes[prototype] = classes
	}
	return classes
}
