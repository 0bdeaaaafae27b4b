package flow

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
)

// analyse fills in a root. With seesStored, it reads what other roots leave on the heap.
func (e *entry) analyse(seesStored bool) {
	e.heap.stack = newCallStack()
	limits := rootBudget
	if e.Role == behavior.Module && !e.heap.isPlugin {
		limits.steps = maxServerModuleSteps
	}
	in := newInterpreter(e.heap, limits, e.Role == behavior.Module || e.Role == behavior.OnLoad)
	in.cells.seesStored, in.declared, e.Body = seesStored, e.Definition, in.frame.body
	if e.Role == behavior.Module {
		in.runModule()
	} else {
		e.Parameters, e.Variadic = in.signatureOf(e.callee[0].function)
		returned := in.invoke(e.callee, undefined, in.parameters(e.Root), nil)
		in.noteForwarded(returned)
		for _, changed := range in.cells.order { // queue.push({ command, args })
			in.noteForwarded(value{in.cells.copies[changed].holder})
		}
		e.Returns = in.exportResult(returned)
	}
	if !seesStored {
		e.cells, e.exit, e.mayExposeStored = in.cells, in.merge(in.state, in.catcher.thrown.state), in.exposesUnknown
	}
	in.state = in.catcher.thrown.state
	e.Throws = in.exportResult(in.catcher.thrown.value)
	e.Incomplete, e.ForwardsArguments = in.isIncomplete, in.isIncomplete
	e.WithArguments(func(body *behavior.Body) { e.ForwardsArguments = e.ForwardsArguments || body.ForwardsArguments })
	in.finish()
}

// analyseAgain lets a root see what others have stored. If a limit cuts that short, the first result stays.
func (e *entry) analyseAgain() {
	first := *e.Root
	e.analyse(true)
	if e.Incomplete {
		*e.Root = first
		e.Incomplete = true
	}
}

// runModule goes through the package's own top-level statements for what they use. Their variables
// keep the values that loading gave them.
func (in *interpreter) runModule() {
	in.topLevelSlots = map[*symbols.Variable]int{}
	for _, statement := range in.program.Statements() {
		if _, isFunction := statement.(*ast.FunctionDeclaration); !isFunction && in.program.IsOwn(statement) {
			in.state.reached = true // loading did get past it
			in.execute(statement)
		}
	}
}

// unlisted returns a root for each tool that a handler of every tool knows, and that no list offers.
// A client can call it all the same:
//
//	switch (request.params.name) { case "listed": ...; case "hidden": ... }
func (a *analysis) unlisted(handlers []*entry) (found []*entry) {
	type dispatcher struct {
		scope    int
		function source.Span
	}
	var searches []*entry
	listed := map[dispatcher][]string{}
	for _, e := range handlers {
		if d := e.Definition; e.Role == behavior.Handler && d.Kind == model.Tool && d.Passing == model.AsRequest {
			key := dispatcher{d.Scope, e.Function.Span}
			if listed[key] == nil {
				searches = append(searches, e.forUnlisted(nil))
			}
			listed[key] = append(listed[key], d.Name.Str())
		}
	}
	for _, search := range searches {
		known := listed[dispatcher{search.Definition.Scope, search.Function.Span}]
		if slices.Contains(known, "") { // every case is followed for the tool whose name is not known
			continue
		}
		search.analyse(false)
		behavior.Walk([]*behavior.Root{search.Root}, func(_ *behavior.Trail, body *behavior.Body) {
			for _, test := range body.Comparisons {
				if name, ok := test.Constant.Constant(); ok && name != "" && test.Subject == behavior.RequestedName && !slices.Contains(known, name) {
					written := jsontree.NewString(name)
					written.Span = test.Constant.Site.Span().Or(test.Site.Span())
					known, found = append(known, name), append(found, search.forUnlisted(written))
				}
			}
		})
	}
	return found
}

// forUnlisted returns the same handler as a root for another name, or for none.
func (e *entry) forUnlisted(name *jsontree.Value) *entry {
	d := e.Definition
	definition := &model.Definition{Platform: d.Platform, Kind: d.Kind, Name: name, Handler: d.Handler, Passing: d.Passing, Scope: d.Scope, Conditional: true}
	if name != nil {
		definition.Span = name.Span
	}
	return &entry{Root: &behavior.Root{Role: behavior.Unlisted, Definition: definition, Function: e.Function}, heap: e.heap, callee: e.callee}
}
