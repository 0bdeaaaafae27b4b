// Package flow finds out what handlers do without running them.
//
// It is an abstract interpreter over the parsed bundle. It starts from the functions that evaluation
// found, and reads their closures and the top-level variables from the sandbox. A value is a small set
// of alternatives (value.go); an argument is a taint that lists the harmful text it may still hold;
// guards take hazards away along the branch on which they passed (guard.go); and a call is analysed
// once for each distinct set of abstract arguments (memo.go), which are widened when that gets costly
// (widen.go).
package flow

import (
	"maps"
	"slices"
	"sync"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stubs/zod"
)

// Enforced returns what validation guarantees about a definition's argument at a path of keys.
type Enforced func(definition *model.Definition, path ...string) schema.Guarantee

// Analyse follows every root of a package.
func Analyse(code *model.Code, enforced Enforced) *behavior.Analysis {
	a := &analysis{enforced: enforced, isPlugin: code.Plugin != nil, patterns: hazard.Patterns{}, interpreters: map[*sandbox.Realm]*interpreter{}}
	a.entered, a.sent = map[ast.Node]bool{}, map[ast.Node]bool{}
	a.collect(code)
	result := &behavior.Analysis{Unreached: sync.OnceValue(a.unreached)}
	for _, e := range a.entries {
		if !e.interpreter.analyse(e) && result.Exhausted == nil {
			result.Exhausted = e.Root
		}
		result.Roots = append(result.Roots, e.Root)
	}
	for _, in := range a.interpreters {
		result.Steps += in.steps
	}
	return result
}

// An analysis is what the interpreters of one package share. Each realm has its own.
type analysis struct {
	enforced     Enforced
	isPlugin     bool
	patterns     hazard.Patterns
	interpreters map[*sandbox.Realm]*interpreter
	entries      []entry
	programs     []*program.Program
	// entered holds the functions that were followed, and sent those that were given to a page to run.
	entered, sent map[ast.Node]bool
}

// An entry is a root that is still to be analysed.
type entry struct {
	*behavior.Root
	interpreter *interpreter
	callee      value
}

func (a *analysis) collect(code *model.Code) {
	for _, definition := range code.Definitions {
		a.add(behavior.Handler, definition, definition.Handler)
		for _, key := range slices.Sorted(maps.Keys(definition.Callbacks)) {
			a.add(behavior.Callback, definition, definition.Callbacks[key])
		}
	}
	if code.Plugin != nil {
		a.add(behavior.OnLoad, nil, code.Plugin.OnLoad)
		a.add(behavior.OnUnload, nil, code.Plugin.OnUnload)
	}
	var realms []*sandbox.Realm
	for _, server := range code.Servers {
		if live, ok := server.Live.(sandbox.Live); ok {
			realms = append(realms, live.Realm)
		}
	}
	for _, e := range slices.Backward(a.entries) { // onLoad first: its run is the one with nothing forced
		realms = append(realms, e.interpreter.realm)
	}
	for _, realm := range realms {
		if parsed := realm.Program.Program; !slices.Contains(a.programs, parsed) {
			a.programs = append(a.programs, parsed)
			a.entries = append(a.entries, entry{Root: &behavior.Root{Role: behavior.Module}, interpreter: a.interpreter(realm)})
		}
	}
}

func (a *analysis) add(role behavior.Role, definition *model.Definition, described *model.Function) {
	if described == nil {
		return
	}
	live, ok := described.Live.(sandbox.Live)
	if !ok {
		return
	}
	in := a.interpreter(live.Realm)
	callee := in.lift(live.Value)
	if own := callee[0].function; own != nil {
		in.roots[own.node] = true
	}
	a.entries = append(a.entries, entry{&behavior.Root{Role: role, Definition: definition, Function: described}, in, callee})
}

func (a *analysis) interpreter(realm *sandbox.Realm) *interpreter {
	if a.interpreters[realm] == nil {
		in := newInterpreter(a, realm)
		// Runs of one program share its tree, and so whatever is known from the tree alone.
		for _, other := range a.interpreters {
			if other.realm.Program.Program == realm.Program.Program {
				in.roots, in.index = other.roots, other.index
			}
		}
		a.interpreters[realm] = in
	}
	return a.interpreters[realm]
}

// analyse fills in a root, and reports whether it was followed to the end.
func (in *interpreter) analyse(e entry) bool {
	e.Body = &behavior.Body{}
	in.root, in.selector, in.cutShort = e.Root, "", false
	in.kept, in.recorded = map[cell]value{}, map[cell]checks{}
	in.limit = in.steps + max((in.budget-in.steps)/2, minRootSteps)
	if e.Role == behavior.Module && !in.isPlugin {
		in.limit = min(in.limit, in.steps+maxServerModuleSteps)
	}
	in.state, in.catcher = state{reached: true, steps: &in.steps}, &catcher{}
	in.frame = &frame{scope: &scope{}, body: e.Body}
	if e.Role == behavior.Module {
		in.runModule()
	} else {
		e.Parameters, e.Variadic = in.signatureOf(e.callee[0].function)
		returned := in.invoke(e.callee, undefined, in.parameters(), nil)
		e.Returns = in.export(returned.assuming(in.state.checks))
	}
	in.state = in.catcher.thrown.state
	e.Throws = in.export(in.catcher.thrown.value.assuming(in.state.checks))
	return !in.cutShort
}

// runModule goes through the package's own top-level statements for what they use. Their variables
// keep the values that loading gave them.
func (in *interpreter) runModule() {
	var own []ast.Statement
	for _, statement := range in.realm.Program.Statements() {
		if _, isFunction := statement.(*ast.FunctionDeclaration); !isFunction && in.realm.Program.IsOwn(statement) {
			own = append(own, statement)
		}
	}
	l := in.layoutOf(&ast.ArrowFunctionLiteral{ParameterList: &ast.ParameterList{}, Body: &ast.BlockStatement{List: own}})
	in.frame.scope = &scope{layout: l, base: in.newSlots(len(l.slots))}
	maps.DeleteFunc(l.slots, func(name string, _ int) bool { return in.realm.Program.IsTopLevel(name) })
	for _, statement := range own {
		in.state.reached, in.state.steps = true, &in.steps // loading did get past it
		in.execute(statement)
	}
}

// isLoadedSchema reports whether loading has shown that a top-level variable is a Zod schema which no
// setting went into. Following an inlined Zod through it would take long, and find nothing.
func (in *interpreter) isLoadedSchema(binding *ast.Binding) bool {
	name, isNamed := binding.Target.(*ast.Identifier)
	if in.depth > 0 || !isNamed || binding.Initializer == nil || !in.realm.Program.IsTopLevel(name.Name.String()) {
		return false
	}
	return zod.IsType(in.realm, in.realm.Variable(name.Name.String())) && !mentions(binding.Initializer, "process")
}

func mentions(node ast.Node, name string) (found bool) {
	syntax.Inspect(node, func(inner ast.Node) bool {
		identifier, ok := inner.(*ast.Identifier)
		found = found || ok && identifier.Name.String() == name
		return !found
	})
	return found
}

// isLoading reports whether the root is one that evaluation has run already.
func (in *interpreter) isLoading() bool {
	return in.root.Role == behavior.Module || in.root.Role == behavior.OnLoad
}
