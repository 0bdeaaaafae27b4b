package reach

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/browser"
)

// Limits that count steps.
const (
	maxTurns    = 10_000 // of one loop that counts nothing, in one visit
	maxRenders  = 5_000  // of components with the props that JSX gives them
	maxRevisits = 2_000  // of functions, for closures after the first
	// maxArguments covers the parameters of a constructor, which may be inherited.
	maxArguments = 8
)

// A Tour is one run of planned code.
type Tour struct {
	*record.Recorder
	plan *Plan
	// Receiver gives what to call a registrar on in place of an unknown value.
	Receiver func(unknown *sandbox.Unknown, method string) goja.Value

	// Visit identifies the function that the tour itself is calling, the same in every run. It is 0
	// while the code loads.
	Visit int
	// Guessing says that this function gets unknown arguments although other code has real ones for it.
	Guessing bool
	// Makers holds, for each object that may be a tool, the offsets of the calls that made it.
	Makers map[*goja.Object][]int

	// These go by function id. Waiting holds what has been made of a function and not yet called by the
	// tour: a hook makes its effect anew for each tool. Toured says that only the tour calls it.
	waiting         [][]closure
	latest          []goja.Value
	entered, toured []bool

	selves   map[ast.Node]goja.Value // an instance of each class
	renders  []render
	rendered int
	revisits int
	turns    map[int64]int
}

// A closure is one value of a function, with the visit in which it was made.
type closure struct {
	value    goja.Value
	visit    int
	guessing bool
}

type render struct {
	closure
	function *function
	props    goja.Value
}

// NewTour installs the hooks that the plan's code calls.
func (p *Plan) NewTour(recorder *record.Recorder) *Tour {
	n := len(p.functions)
	t := &Tour{
		Recorder: recorder, plan: p,
		waiting: make([][]closure, n), latest: make([]goja.Value, n), entered: make([]bool, n), toured: make([]bool, n),
		selves: map[ast.Node]goja.Value{}, turns: map[int64]int{}, Makers: map[*goja.Object][]int{},
	}
	for name, hook := range map[string]sandbox.Native{
		offerHook: t.offer, enterHook: t.enter, recoverHook: t.recover, receiverHook: t.receiver, turnHook: t.turn,
		madeHook: t.made, awaitHook: t.await, jsxHook: sandbox.Identity,
	} {
		t.SetHidden(t.VM.GlobalObject(), name, hook)
	}
	return t
}

// Run loads the code, and then calls each leading function that has not run, callers first. Only
// passing a limit counts as a failure: anything else may come of the missing page.
func (t *Tour) Run() {
	t.Load()
	limit := t.settle()
	for t.renderNext() || t.visitNext() {
		clear(t.turns)
		t.settle()
	}
	t.Failure = limit
}

func (t *Tour) settle() (limit *sandbox.Failure) {
	if t.Failure != nil && t.Failure.Cause == model.LimitReached {
		limit = t.Failure
		if len(t.Settings) > 0 {
			limit.Cause = model.Undetermined
		}
	}
	t.Failure = nil
	t.Drain()
	t.Failure = nil
	return limit
}

// Render has a component called later with its props, if it leads to a tool.
func (t *Tour) Render(component, props goja.Value) {
	if compiled := t.FunctionOf(component); compiled != nil && t.rendered < maxRenders {
		if f := t.plan.byNode[compiled.Node]; f.leads {
			t.rendered++
			t.renders = append(t.renders, render{closure{component, t.Visit, t.Guessing}, f, props})
		}
	}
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
func (t *Tour) begin(f *function, made closure) {
	t.Visit, t.Guessing = made.visit*(len(t.plan.functions)+1)+f.id+1, made.guessing
}

func (t *Tour) visitNext() bool {
	var next *function
	var made closure
	var this goja.Value
	for i := 0; i < len(t.plan.order) && made.value == nil; i++ {
		if next = t.plan.order[i]; !t.entered[next.id] || t.toured[next.id] && next.owner == nil && t.revisits < maxRevisits {
			made, this = t.take(next)
		}
	}
	if made.value == nil {
		return false
	}
	if t.toured[next.id] {
		t.revisits++
	}
	t.entered[next.id], t.toured[next.id], made.guessing = true, true, made.guessing || next.turn == relay
	t.begin(next, made)
	arguments := make([]goja.Value, maxArguments)
	for i := range arguments {
		arguments[i] = t.Unknown("an argument")
	}
	if _, isClass := next.node.(*ast.ClassLiteral); isClass {
		t.selves[next.node] = t.instantiate(made.value, arguments)
	} else {
		t.Call(made.value, this, arguments...)
	}
	return true
}

// take returns a function's next closure and its receiver. The closure has no value if none is waiting.
func (t *Tour) take(f *function) (made closure, this goja.Value) {
	switch owner := f.owner.(type) {
	case nil:
		if waiting := t.waiting[f.id]; len(waiting) > 0 {
			t.waiting[f.id] = waiting[1:]
			return waiting[0], t.Unknown("this")
		}
	case *ast.ClassLiteral:
		if this = t.selves[owner]; f.static {
			this = t.latest[t.plan.byNode[owner].id]
		}
	case *ast.ObjectLiteral:
		if i := slices.Index(t.Program.Literals, ast.Expression(owner)); i >= 0 && i < len(t.Instances) && len(t.Instances[i]) > 0 {
			this = browser.Instance(t.Realm, t.Instances[i][0])
		}
	}
	if this == nil || f.name == "constructor" {
		return closure{}, nil
	}
	return closure{value: t.Get(this, f.name)}, this
}

// instantiate falls back on an instance without fields when the constructor throws.
func (t *Tour) instantiate(class goja.Value, arguments []goja.Value) (instance goja.Value) {
	if t.Try(func() { instance = t.Must(t.VM.New(class, arguments...)) }) {
		return instance
	}
	return t.VM.CreateObject(t.Object(t.Get(class, "prototype")))
}
