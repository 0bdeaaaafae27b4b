package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

func (in *interpreter) executeAll(statements []ast.Statement) {
	for _, statement := range statements {
		if !in.state.reached {
			return
		}
		in.execute(statement)
	}
}

func (in *interpreter) execute(statement ast.Statement) {
	if statement == nil || !in.step() {
		return
	}
	switch s := statement.(type) {
	case *ast.BlockStatement:
		in.executeAll(s.List)
	case *ast.ExpressionStatement:
		in.discard(s.Expression)
	case *ast.VariableStatement:
		in.declare(s.List, false)
	case *ast.LexicalDeclaration:
		in.declare(s.List, true)
	case *ast.ClassDeclaration:
		in.store(in.symbols.Of(s.Class.Name), in.closure(s.Class))
	case *ast.ReturnStatement:
		in.leave(&in.frame.returned, in.evaluateResult(s.Argument).placed(s))
	case *ast.ThrowStatement:
		in.throw(in.evaluate(s.Argument).placed(s))
	case *ast.IfStatement:
		in.choose(s.Test, true, func() value { in.execute(s.Consequent); return nil }, func() value { in.execute(s.Alternate); return nil })
	case *ast.TryStatement:
		in.executeTry(s)
	case *ast.WithStatement:
		in.execute(s.Body)
	case *ast.BranchStatement:
		in.jump(s)
	case *ast.LabelledStatement:
		in.executeLabelled(s)
	case *ast.SwitchStatement:
		in.within(&target{isSwitch: true}, func() { in.executeSwitch(s) })
	default:
		in.executeLoop(statement)
	}
}

func (in *interpreter) leave(by *exit, v value) {
	in.actions++
	in.gather(by, in.state, v)
	in.state = state{}
}

func (in *interpreter) declare(bindings []*ast.Binding, isLexical bool) {
	for _, binding := range bindings {
		slot, isLocal := in.slotOf(in.symbols.Of(binding.Target))
		switch {
		case in.isLoadedSchema(binding):
		case binding.Initializer != nil:
			in.assign(binding.Target, in.evaluate(binding.Initializer))
		case isLocal && (isLexical || in.state.variables.get(slot) == nil): // a var may repeat a declaration
			in.setSlot(slot, undefined)
		}
	}
}

// isLoadedSchema reports whether loading has shown that a top-level variable is a Zod schema which no
// setting went into. Following an inlined Zod through it would take long, and find nothing.
func (in *interpreter) isLoadedSchema(binding *ast.Binding) bool {
	v := in.symbols.Of(binding.Target)
	if v == nil || !v.IsTopLevel() || binding.Initializer == nil {
		return false
	}
	held := in.variable(v, nil).only()
	return held != nil && held.kind == liveKind && in.zodType(held.live) != nil &&
		!hasNode(binding.Initializer, func(node ast.Node) bool { return in.symbols.IsGlobal(node, "process") })
}

// A target is a statement that break or continue can leave.
type target struct {
	labels           []string
	isLoop, isSwitch bool
	broken, resumed  exit
}

func (in *interpreter) jump(s *ast.BranchStatement) {
	for _, t := range slices.Backward(in.frame.targets) {
		matches := t.isLoop || t.isSwitch && s.Token == token.BREAK
		if s.Label != nil {
			matches = slices.Contains(t.labels, s.Label.Name.String())
		}
		switch {
		case matches && s.Token == token.BREAK:
			in.leave(&t.broken, nil)
		case matches:
			in.leave(&t.resumed, nil)
		}
	}
}

// within runs a statement that can be broken out of.
func (in *interpreter) within(t *target, run func()) {
	f := in.frame
	t.labels, f.labels = f.labels, nil
	f.targets = append(f.targets, t)
	run()
	f.targets = f.targets[:len(f.targets)-1]
	in.state = in.merge(in.state, t.broken.state)
}

func (in *interpreter) executeLabelled(s *ast.LabelledStatement) {
	in.frame.labels = append(in.frame.labels, s.Label.Name.String())
	switch s.Statement.(type) {
	case *ast.ForStatement, *ast.ForOfStatement, *ast.ForInStatement, *ast.WhileStatement, *ast.DoWhileStatement:
		in.execute(s.Statement)
	default:
		in.within(&target{}, func() { in.execute(s.Statement) })
	}
}

func (in *interpreter) executeSwitch(s *ast.SwitchStatement) {
	discriminant := in.evaluate(s.Discriminant)
	name, isKnown := discriminant.only().constant()
	entries := make([]state, len(s.Body))
	for i, clause := range s.Body {
		// A dispatcher is entered once for each of its tools, so the cases of the others take no steps.
		if other, isText := syntax.Text(clause.Test); isKnown && isText && other != name && !discriminant[0].isSetting {
			continue
		}
		if clause.Test != nil && in.state.reached {
			entries[i], in.state = in.branches(in.equal(discriminant, in.evaluate(clause.Test), true, clause.Test), clause.Test)
		}
	}
	unmatched := in.state
	if s.Default >= 0 {
		entries[s.Default], unmatched = unmatched, state{}
	}
	in.state = state{}
	for i, clause := range s.Body {
		in.state = in.merge(in.state, entries[i])
		in.executeAll(clause.Consequent)
	}
	in.state = in.merge(in.state, unmatched)
}

// fallsOff reports whether the end of a statement, if it is reached here, is surely reached in a real run.
// The cases of a switch or of several ifs may be all that there are, and a call may never return.
func fallsOff(statement ast.Statement) bool {
	switch s := statement.(type) {
	case *ast.BlockStatement:
		return len(s.List) == 0 || fallsOff(s.List[len(s.List)-1])
	case *ast.IfStatement:
		return s.Alternate != nil && fallsOff(s.Consequent) && fallsOff(s.Alternate)
	case *ast.TryStatement:
		return fallsOff(s.Body) && (s.Catch == nil || fallsOff(s.Catch.Body))
	case *ast.ExpressionStatement:
		expression := s.Expression
		if awaited, ok := expression.(*ast.AwaitExpression); ok {
			expression = awaited.Argument
		}
		method, isMethod := calleeOf(expression).(*ast.DotExpression)
		return calleeOf(expression) == nil || isMethod && slices.Contains([]string{"console", "logger", "log"}, syntax.LastName(method.Left))
	case *ast.ReturnStatement, *ast.ThrowStatement:
		return true
	default:
		return false
	}
}
