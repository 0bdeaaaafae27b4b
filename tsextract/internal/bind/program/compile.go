package program

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// Hooks are the variables through which instrumented code calls the sandbox. No source text can
// spell their names, and they are not properties of the global object, so linted code cannot reach them.
const (
	// TagHook(id, value) gets each object and array literal, and returns the value.
	TagHook = "<tag>"
	// SiteHook(id) is called just before a registration call.
	SiteHook = "<site>"
	// LoopHook(offset, test) is called on each turn of a loop, and returns whether to go on.
	LoopHook = "<loop>"
	// TestHook(value) gets what a branch depends on, and returns it.
	TestHook = "<test>"
	// ThrowHook(offset, value) gets what is about to be thrown, and returns it.
	ThrowHook = "<throw>"
	// CatchHook(error) begins each catch clause that names its error.
	CatchHook = "<catch>"
	// ObserveHook(method, this, arguments) is called by the methods of Program.Observed.
	ObserveHook = "<observe>"
	// RegExpHook(pattern, flags) stands for a literal, which goja would compile even if it never ran.
	RegExpHook = "<regexp>"
	// FunctionHook(name) gives a deferred function to its variable, and returns it.
	FunctionHook = "<function>"
	// ImportHook(function) gets the helper by which a bundler makes a namespace of a module, and returns the one to use.
	ImportHook = "<import>"
	// ProbeHook is normally undefined. While it is set, a function with captures does nothing but
	// pass them to it: goja has no other way to look into a closure.
	ProbeHook = "<probe>"

	// GateHook(id, test) gets the outcome of one of Leads.Gates, and returns the one to act on.
	GateHook = "<gate>"
	// FilterHook(id, predicate) gets the argument of one of Leads.Filters, and returns the one to use.
	FilterHook = "<filter>"
	// MadeHook(object) gets each literal and instance that may be a tool, and returns it.
	MadeHook = "<made>"
	// ReceiverHook(object, method) returns what to call the method on.
	ReceiverHook = "<receiver>"
)

// Only tolerant code calls these hooks.
const (
	// OfferHook(id, value) gets each of Leads.Functions as it is made, and returns it.
	OfferHook = "<offer>"
	// EnterHook(id) begins the body of one.
	EnterHook = "<enter>"
	// RecoverHook(error, id of a site that it cut short or -1) returns an unknown value.
	RecoverHook = "<recover>"
	// AttemptHook(function) calls it, and AttemptHook(promise, true) waits for it. Neither fails.
	AttemptHook = "<attempt>"
	// TurnHook(offset) precedes the test of a loop that counts nothing.
	TurnHook = "<turn>"
	// AwaitHook(AwaitHook(), value) returns what to await in the value's place.
	AwaitHook = "<await>"
)

// DeclareHooks must run in a runtime before the hooks are set.
var DeclareHooks = sync.OnceValue(func() *goja.Program {
	declaration := &ast.LexicalDeclaration{Idx: 1, Token: token.LET}
	for _, name := range []unistring.String{
		TagHook, SiteHook, LoopHook, TestHook, ThrowHook, CatchHook, ObserveHook, RegExpHook, FunctionHook, ImportHook, ProbeHook, GateHook, FilterHook, MadeHook,
		OfferHook, EnterHook, RecoverHook, AttemptHook, ReceiverHook, TurnHook, AwaitHook,
	} {
		declaration.List = append(declaration.List, &ast.Binding{Target: &ast.Identifier{Name: name, Idx: 1}})
	}
	compiled, err := goja.CompileAST(&ast.Program{Body: []ast.Statement{declaration}, File: file.NewFile("hooks", "", 1)}, false)
	if err != nil {
		panic(err)
	}
	return compiled
})

// Compiled is runnable code, with the tables that its hooks' ids refer to. The tables describe only the
// package's own code, and grow as deferred functions are compiled.
type Compiled struct {
	*Program
	Code *goja.Program
	// Leads is what leads to its tools.
	Leads *lead.Graph
	// Tolerant says that a failure on the way to a tool ends only one statement.
	Tolerant bool
	// Forced are the guards that hold whatever their tests say.
	Forced []*Guard
	// Mixed holds the files in which an inlined library cannot be told from the package's own code.
	Mixed map[string]bool

	marks    marks
	deferred map[*symbols.Variable]*goja.Program // those compiled so far

	Literals  []ast.Expression
	functions []*Function
	calls     map[int]ast.Expression // by the offset of the opening parenthesis, which stack frames give
}

// A Function is a function, arrow function or class.
type Function struct {
	Node   ast.Node
	Source string
	// Captures are the variables of enclosing functions that it uses, "this" among them for an arrow.
	Captures []string
}

// sourceMark starts the text that a compiled function has in place of its source: its id follows.
const sourceMark = "\x00"

// FunctionOf returns the function for which goja's own toString gives that text, or nil.
func (c *Compiled) FunctionOf(text string) *Function {
	digits, marked := strings.CutPrefix(text, sourceMark)
	if id, err := strconv.Atoi(digits); marked && err == nil && id < len(c.functions) {
		return c.functions[id]
	}
	return nil
}

// CallAt returns the call or new expression that a stack frame at an offset is making, or nil.
func (c *Compiled) CallAt(offset int) ast.Expression { return c.calls[offset] }

// Compile instruments and compiles the program. Leads may be nil. Each of forced is made to hold, whatever
// its test says.
func (p *Program) Compile(leads *lead.Graph, forced []*Guard) (*Compiled, error) {
	return p.compile(&Compiled{Leads: cmp.Or(leads, &lead.Graph{}), Forced: forced})
}

// CompileTolerant is Compile for a run that is to get as far as it can.
func (p *Program) CompileTolerant(leads *lead.Graph, forced []*Guard) (*Compiled, error) {
	return p.compile(&Compiled{Leads: leads, Forced: forced, Tolerant: true})
}

func (p *Program) compile(c *Compiled) (_ *Compiled, err error) {
	c.Program, c.marks = p, marksOf(c.Leads)
	c.Mixed, c.calls, c.deferred = map[string]bool{}, map[int]ast.Expression{}, map[*symbols.Variable]*goja.Program{}
	c.Code, err = c.instrumented(func(in *instrumenter) []ast.Statement {
		p.walk(func(node ast.Node, _ bool) bool { return !c.declaresDeferred(node) }, in.leave)
		if in.Tolerant {
			replace(in, &p.main.Body.List, append(in.offers(p.Tree.Body), in.tolerant(p.main.Body.List)...))
		}
		return c.script()
	})
	return c, err
}

// instrumented compiles the statements that instrument returns, and then undoes its changes to the tree.
func (c *Compiled) instrumented(instrument func(*instrumenter) []ast.Statement) (*goja.Program, error) {
	c.instrumenting.Lock()
	defer c.instrumenting.Unlock()
	in, earlier := &instrumenter{Compiled: c, symbols: c.Symbols()}, len(c.functions)
	defer func() {
		for _, undo := range slices.Backward(in.undo) {
			undo()
		}
	}()
	statements := instrument(in)
	in.addProbes(c.functions[earlier:])
	for _, guard := range c.Forced {
		replace(in, guard.test, ast.Expression(&ast.SequenceExpression{Sequence: []ast.Expression{*guard.test, guard.outcome}}))
	}
	return goja.CompileAST(&ast.Program{Body: statements, File: c.Tree.File}, false)
}

// script returns the top level. It declares the top-level names with let, since var and function would make
// them properties of the global object, where globalThis.z = 1 would overwrite a module's z.
func (c *Compiled) script() []ast.Statement {
	names := &ast.LexicalDeclaration{Idx: 1, Token: token.LET}
	for _, name := range c.globals {
		names.List = append(names.List, &ast.Binding{Target: &ast.Identifier{Name: name, Idx: 1}})
	}
	body := []ast.Statement{names}
	for _, statement := range c.Tree.Body {
		if declaration, ok := statement.(*ast.FunctionDeclaration); !ok {
			body = append(body, statement)
		} else if !c.declaresDeferred(declaration) {
			body = append(body, definitionOf(declaration.Function))
		}
	}
	return body
}

// definitionOf returns the statement that gives a top-level function to its variable.
func definitionOf(function *ast.FunctionLiteral) ast.Statement {
	unnamed := *function // or its body could not assign to its own name
	unnamed.Name = nil
	return do(assign(function.Name, &unnamed))
}

type instrumenter struct {
	*Compiled
	symbols *symbols.Table
	undo    []func()
}

func replace[T any](in *instrumenter, slot *T, value T) {
	original := *slot
	in.undo = append(in.undo, func() { *slot = original })
	*slot = value
}

func (in *instrumenter) leave(node ast.Node, slot *ast.Expression, own bool) {
	switch n := node.(type) {
	case *ast.Identifier:
		if slot != nil && in.isDeferred(in.symbols.Of(n)) {
			replace(in, slot, readOfDeferred(n))
		}
	case *ast.ObjectLiteral:
		in.spellOutDeferred(n)
	case *ast.Binding:
		if n.Initializer != nil && strings.HasPrefix(syntax.LastName(n.Target), "__toESM") { // a second copy is numbered
			replace(in, &n.Initializer, hook(ImportHook, n.Idx0(), n.Initializer))
		}
	case *ast.RegExpLiteral:
		replace(in, slot, hook(RegExpHook, n.Idx, text(n.Pattern, n.Idx), text(n.Flags, n.Idx)))
	case *ast.ClassLiteral:
		in.observe(n, own)
	}
	if !own {
		return
	}
	switch n := node.(type) {
	case *ast.ObjectLiteral, *ast.ArrayLiteral:
		in.Literals = append(in.Literals, *slot)
		replace(in, slot, hook(TagHook, n.Idx0(), number(len(in.Literals)-1, n.Idx0()), *slot))
	case *ast.CallExpression:
		in.calls[syntax.Offset(n.LeftParenthesis)] = n
		in.checkReceiver(n)
	case *ast.NewExpression:
		in.calls[syntax.Offset(n.New)] = n
	case *ast.IfStatement:
		in.watchTest(&n.Test)
	case *ast.ConditionalExpression:
		in.watchTest(&n.Test)
	case *ast.UnaryExpression:
		if n.Operator == token.NOT {
			in.watchTest(&n.Operand)
		}
	case *ast.ThrowStatement:
		replace(in, &n.Argument, hook(ThrowHook, n.Throw, number(syntax.Offset(n.Throw), n.Throw), n.Argument))
	case *ast.TryStatement:
		in.watchCatch(n.Catch)
	case *ast.WhileStatement:
		in.countTurns(&n.Test, n.While)
	case *ast.DoWhileStatement:
		in.countTurns(&n.Test, n.Do)
	case *ast.ForStatement:
		in.countTurns(&n.Test, n.For)
	case *ast.FunctionLiteral:
		in.identify(n, &n.Source)
	case *ast.ArrowFunctionLiteral:
		in.identify(n, &n.Source)
	case *ast.ClassLiteral:
		in.identify(n, &n.Source)
	}
	if in.Tolerant {
		in.tolerate(node, slot)
	}
	in.watchLead(node, slot)
}

// watchTest passes over the tests that are always boolean, and so never unknown.
func (in *instrumenter) watchTest(test *ast.Expression) {
	binary, isBinary := (*test).(*ast.BinaryExpression)
	if _, isUnary := (*test).(*ast.UnaryExpression); !isUnary && (!isBinary || !binary.Comparison) {
		replace(in, test, hook(TestHook, (*test).Idx0(), *test))
	}
}

// watchCatch takes a clause that may be nil.
func (in *instrumenter) watchCatch(clause *ast.CatchStatement) {
	if clause == nil {
		return
	}
	if caught, isNamed := clause.Parameter.(*ast.Identifier); isNamed {
		replace(in, &clause.Body.List, append([]ast.Statement{do(hook(CatchHook, clause.Catch, caught))}, clause.Body.List...))
	}
}

func (in *instrumenter) countTurns(test *ast.Expression, at file.Idx) {
	original := *test
	if original == nil {
		original = boolean(true, at)
	}
	replace(in, test, hook(LoopHook, at, number(syntax.Offset(at), at), original))
}

func (in *instrumenter) identify(node ast.Node, source *string) {
	in.functions = append(in.functions, &Function{Node: node, Source: *source, Captures: capturesOf(in.symbols.Function(node))})
	replace(in, source, sourceMark+strconv.Itoa(len(in.functions)-1))
}

func hook(name unistring.String, at file.Idx, arguments ...ast.Expression) ast.Expression {
	return &ast.CallExpression{Callee: &ast.Identifier{Name: name, Idx: at}, LeftParenthesis: at, ArgumentList: arguments, RightParenthesis: at}
}

func number(n int, at file.Idx) ast.Expression   { return &ast.NumberLiteral{Idx: at, Value: int64(n)} }
func boolean(b bool, at file.Idx) ast.Expression { return &ast.BooleanLiteral{Idx: at, Value: b} }

func text(s string, at file.Idx) ast.Expression {
	return &ast.StringLiteral{Idx: at, Value: unistring.NewFromString(s)}
}
