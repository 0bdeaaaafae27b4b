package flow

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
)

// A budget bounds one interpreter. It counts steps and not time, so that a busy machine gets the same result.
type budget struct {
	steps int
	// A function is followed with the very arguments of each call until its calls have taken allowance
	// steps, or lie depth calls deep, or it is on the stack recursion times. From then on a summary stands for it.
	allowance, depth, recursion int
	// Once the interpreter has taken inline steps, the depth is 1 for a function that is not known to be cheap.
	inline int
}

var (
	rootBudget    = budget{steps: 400_000, allowance: 2000, depth: 12, recursion: 2, inline: 20_000}
	summaryBudget = budget{steps: 100_000, allowance: 500, depth: 3, recursion: 1, inline: 400}
)

// An interpreter analyses one root or one summary. What it finds depends on its input and on the frozen
// heap, and on nothing that another interpreter has done.
type interpreter struct {
	*heap
	budget budget
	steps  int
	slots  int
	// isLoading says that the code has run already, so that the heap holds whatever it stores.
	// isReloading says that it is followed only to learn the value of a private field.
	isLoading, isReloading bool
	// isIncomplete is behavior.Root's.
	isIncomplete bool
	// exposesUnknown says that a sink was given something which loading did not fix, and the caller does not choose.
	exposesUnknown bool

	state   state
	frame   *frame
	catcher *catcher
	costs   map[ast.Node]*cost
	cells   cells
	// topLevelSlots holds the variables of a module's top-level blocks.
	topLevelSlots map[*symbols.Variable]int

	// actions counts what this call does besides testing and logging. Of those, effects are seen outside
	// the package or end the call, and escapes are not followed.
	actions, effects, escapes int
	// oldestWrite is the lowest slot or record changed in this call: it tells whether the caller can see that.
	oldestWrite int
	// decisions counts the tests that could go only one way.
	decisions int
	// loops counts those that are being run to a fixpoint.
	loops int

	// The expression whose value nothing reads, is only tested, is awaited or returned, or is returned.
	discarded, probed, awaited, returned ast.Node
	// tester is the frame whose condition is being evaluated, or nil.
	tester *frame
	// promised is the latest call of an async function to have ended.
	promised ast.Node
	// examined holds the forms of the values whose type the code has asked for.
	examined []behavior.Form
	// testedMembers are the names of those that it has read only to see whether they are there.
	testedMembers []string
	// misspelt is the latest read of a member by a misspelt name.
	misspelt ast.Node
	// declared is the definition whose schema the arguments still follow, or nil.
	declared *model.Definition
	// skipped holds the nullish values at which the optional chain in progress stops.
	skipped value
}

// A frame is one call in progress.
type frame struct {
	scope    *scope
	body     *behavior.Body
	returned exit
	// yielded is the list of what a generator yields.
	yielded *atom
	targets []*target
	labels  []string // those of the statement about to run
	// depth counts the calls since the interpreter began, and foreignDepth those of dependencies'
	// functions since the package's own code.
	depth, foreignDepth int
}

func newInterpreter(h *heap, limits budget, isLoading bool) *interpreter {
	if h.isSpent() {
		limits.steps = cheapSteps
	}
	return &interpreter{
		heap: h, budget: limits, isLoading: isLoading, slots: 1,
		state: state{reached: true}, frame: &frame{scope: topLevel, body: &behavior.Body{}}, catcher: outermost(),
		costs: map[ast.Node]*cost{},
	}
}

// step reports whether there is anything to evaluate: the code is reached, and the budget holds.
func (in *interpreter) step() bool {
	in.steps++
	if in.steps%64 == 0 && in.isSpent() {
		in.budget.steps = 0
	}
	if in.steps > in.budget.steps {
		in.isIncomplete, in.state.reached = true, false
	}
	return in.state.reached
}

func (in *interpreter) learn(known *facts) { in.state.facts = in.state.facts.and(known) }

// known returns the facts that hold here if a value is one of its alternatives.
func (in *interpreter) known(a *atom) *facts { return in.state.facts.and(a.given) }

func (in *interpreter) act() {
	in.actions++
	in.effects++
}

// escape notes that the code does something that is not followed. If a guard has failed, that may be
// how the code acts on it.
func (in *interpreter) escape() {
	in.act()
	in.escapes++
	in.state.facts = in.state.facts.revised(func(entry fact) assurance {
		entry.escaped = entry.failed != 0
		return entry.assurance
	})
}

// fork runs something once for each alternative of a value, and merges the outcomes.
func (in *interpreter) fork(v value, run func(*atom) value) value {
	if len(v) == 0 {
		return nil
	}
	if len(v) == 1 && v[0].given == nil {
		return run(v[0]).revealing(v[0].ifTested)
	}
	before := in.state
	var after exit
	for _, a := range v {
		in.state = before
		in.learn(a.given.revised(func(entry fact) assurance { return entry.withFailed(0) }))
		result := run(a).revealing(a.ifTested)
		in.gather(&after, in.state, result.assuming(a.given.failures()))
	}
	in.state = after.state
	return after.value
}

func (h *heap) site(node ast.Node) behavior.Site {
	if node == nil {
		return nil
	}
	return func() source.Span { return h.program.Span(node) }
}

// calleeSite points at what a call is made on.
func (h *heap) calleeSite(call ast.Node) behavior.Site {
	callee := calleeOf(call)
	if callee == nil {
		return h.site(call)
	}
	return func() source.Span { return h.program.CalleeSpan(callee) }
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
