package flow

import (
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// The budget counts steps, not time, so that a busy machine gets the same result. It grows with the
// code, and one root may use half of what is left.
const (
	baseSteps    = 600_000
	stepsPerByte = 4
	maxSteps     = 1_500_000
	minRootSteps = 500
	// A server's top level has no arguments and no grants. One that takes longer is mostly inlined libraries.
	maxServerModuleSteps = 150_000
	// maxDepth is in calls, and keeps well within the worker's stack.
	maxDepth = 6000
)

// An interpreter analyses the roots of one realm.
type interpreter struct {
	*analysis
	realm *sandbox.Realm
	index func() *index
	roots map[ast.Node]bool
	// topLevel is the scope of a function that captures nothing.
	topLevel *scope

	// What has been read from the sandbox, and what handlers have added to it.
	lifted      map[*goja.Object]value
	snapshots   map[cell]value
	captures    map[*goja.Object]map[string]goja.Value
	collections map[*goja.Object]*record
	validators  map[*goja.Object]*validator
	zodTypes    map[*goja.Object]*goja.Object // by their _zod members
	shared      map[cell]value

	literals  map[ast.Node]value
	layouts   map[ast.Node]*layout
	summaries map[uint64][]*summary
	// followed holds the identities of the calls whose side effects have been seen.
	followed map[uint64]bool
	tables   map[table]map[string]int
	rewrites map[rewriting]hazard.Rewrite

	steps, budget, limit int
	slots                int

	root *behavior.Root
	// selector is the name under which a shared handler is asked for the root's definition.
	selector string
	cutShort bool
	// kept holds the arguments that the root has stored in cells.
	kept map[cell]value
	// recorded holds, for a cell, the guards that had failed when the root stored something in it.
	recorded map[cell]checks
	// cellUses counts the reads and writes of either, which make a call depend on more than its arguments.
	cellUses int

	state   state
	frame   *frame
	catcher *catcher
	depth   int
	// oldestWrite is the lowest slot or record changed in this call: it tells whether callers see an effect.
	oldestWrite int
	// assignments counts those that this call and its callers can see.
	assignments struct{ all, ofArguments int }
	// signals counts the exceptions, and the calls and stores that may be seen where they are not followed.
	signals int
	// discarded is the expression or statement whose value nothing reads.
	discarded ast.Node
	// probed is the expression whose value is only being tested.
	probed ast.Node
	// awaited is the expression whose value is being awaited or returned.
	awaited ast.Node
	// promised is the latest call of an async function to have ended.
	promised ast.Node
	// skipped holds the nullish values at which the optional chain in progress stops.
	skipped value
}

// A frame is one call in progress.
type frame struct {
	scope    *scope
	body     *behavior.Body
	returned exit
	yielded  value
	targets  []*target
	labels   []string // those of the statement about to run
	loops    int
	// decided counts the tests that could go only one way.
	decided int
	jumps   int
	// mayStop says that the call may turn back for a reason that is not understood.
	mayStop bool
	// foreignDepth counts the calls of dependencies' functions since the package's own code.
	foreignDepth int
	// consulted holds what the root's schema said of each argument that the call has read.
	consulted map[string]hazard.Set
}

// A catcher collects what leaves a try block or a function by an exception.
type catcher struct {
	thrown exit     // by a throw in the package's own code
	failed exit     // from inside an API
	call   *summary // nil for a try block
}

// throw adds what a call throws. It tells apart only the first few errors, which every caller would copy.
func (c *catcher) throw(s state, v value) {
	if c.thrown.add(s, v); len(c.thrown.value) > maxAlike+1 {
		c.thrown.value = join(c.thrown.value[:maxAlike], unknown.assuming(c.thrown.value[maxAlike:].common()))
	}
}

func newInterpreter(a *analysis, realm *sandbox.Realm) *interpreter {
	return &interpreter{
		analysis:    a,
		realm:       realm,
		index:       sync.OnceValue(func() *index { return newIndex(realm.Program.Program) }),
		roots:       map[ast.Node]bool{},
		lifted:      map[*goja.Object]value{},
		snapshots:   map[cell]value{},
		captures:    map[*goja.Object]map[string]goja.Value{},
		collections: map[*goja.Object]*record{},
		validators:  map[*goja.Object]*validator{},
		shared:      map[cell]value{},
		literals:    map[ast.Node]value{},
		layouts:     map[ast.Node]*layout{},
		summaries:   map[uint64][]*summary{},
		zodTypes:    map[*goja.Object]*goja.Object{},
		followed:    map[uint64]bool{},
		tables:      map[table]map[string]int{},
		rewrites:    map[rewriting]hazard.Rewrite{},
		budget:      min(baseSteps+stepsPerByte*len(realm.Program.Bundle.Script.Text), maxSteps),
		topLevel:    &scope{},
		slots:       1,
	}
}

// step reports whether there is anything to evaluate: the code is reached, and the budget holds.
func (in *interpreter) step() bool {
	if in.steps++; in.steps > in.limit {
		in.cutShort, in.state.reached = true, false
	}
	return in.state.reached
}

func (in *interpreter) learn(known checks) { in.state.checks = in.state.checks.and(known) }

// mayFail notes that an exception can start here.
func (in *interpreter) mayFail() { in.fail(in.state) }

func (in *interpreter) fail(s state) {
	// The variables of a call end with it, so they need no merging.
	if call := in.catcher.call; call != nil && in.oldestWrite >= call.firstSlot {
		s.variables, s.changed = call.entry.variables, call.entry.changed
	}
	in.catcher.failed.add(s, nil)
}

// fork runs something once for each alternative of a value, and merges the outcomes.
func (in *interpreter) fork(v value, run func(*atom) value) value {
	if len(v) == 0 {
		return nil
	}
	if len(v) == 1 && len(v[0].given) == 0 {
		return run(v[0])
	}
	before := in.state
	var after exit
	for _, a := range v {
		in.state = before
		in.learn(a.given)
		result := run(a)
		after.add(in.state, result)
	}
	in.state = after.state
	return after.value
}

func (in *interpreter) site(node ast.Node) behavior.Site {
	if node == nil {
		return nil
	}
	compiled := in.realm.Program
	return func() source.Span { return compiled.Span(node) }
}

// calleeSite points at what a call is made on.
func (in *interpreter) calleeSite(call ast.Node) behavior.Site {
	callee := calleeOf(call)
	if callee == nil {
		return in.site(call)
	}
	compiled := in.realm.Program
	return func() source.Span { return compiled.CalleeSpan(callee) }
}

func calleeOf(call ast.Node) ast.Expression {
	switch c := call.(type) {
	case *ast.CallExpression:
		return c.Callee
	case *ast.NewExpression:
		return c.Callee
	default:
		return nil
	}
}
