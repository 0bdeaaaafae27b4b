package flow

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/bundle"
)

// helpers gives the built-in that does what each helper of esbuild, TypeScript and Babel does. Other
// helpers are plain enough to be followed.
var helpers = map[string]string{
	"__toESM": sameValue, "__toCommonJS": sameValue, "__importStar": sameValue, "_interopRequireWildcard": sameValue,
	"__await": sameValue, "__read": sameValue, "__spreadValues": "Object.assign", "__spreadProps": "Object.assign",
	"__assign": "Object.assign", "_objectSpread": "Object.assign", "__rest": sameValue, "__objRest": sameValue,
	"__spreadArray": "Array.prototype.concat.call", "__require": "require", bundle.Require: "require",
	bundle.ComputedImport: "require", bundle.ComputedRequire: "require",
}

// callHelper handles the calls that compilers put in, and reports whether this is one.
func (in *interpreter) callHelper(e *ast.CallExpression) (value, bool) {
	if name := syntax.LastName(e.Callee); len(e.ArgumentList) == 0 && in.isLoader(name) {
		return in.runLoader(name), true
	}
	if path, ok := helpers[helperName(e.Callee)]; ok {
		return libraryFunction(path)(invocation{in, nil, in.evaluateArguments(e.ArgumentList), e}), true
	}
	if len(e.ArgumentList) == 0 {
		return nil, false
	}
	// A minifier renames the helpers for async functions, so they are known by what they are given.
	body, isLiteral := e.ArgumentList[len(e.ArgumentList)-1].(*ast.FunctionLiteral)
	if !isLiteral {
		return nil, false
	}
	_, isThis := e.ArgumentList[0].(*ast.ThisExpression)
	switch count := len(e.ArgumentList); {
	case body.Generator && count == 1:
		made := in.closure(body)
		made[0].function.awaits = true
		return made, true
	case body.Generator && count >= 3:
		arguments := in.evaluateArguments(e.ArgumentList)
		made := arguments[len(arguments)-1][0].function
		made.awaits = true
		return in.call(made, arguments[0], in.spread(arguments[1]), e), true
	case helperName(e.Callee) == "__awaiter" || count == 4 && isStateMachine(body):
		arguments := in.evaluateArguments(e.ArgumentList)
		return in.invoke(arguments[len(arguments)-1], arguments[0], in.spread(argument(arguments, 1)), e), true
	case count == 2 && (helperName(e.Callee) == "__generator" || isThis && isStep(body)):
		return in.runMachine(in.closure(body), e), true
	}
	return nil, false
}

// isStateMachine reports whether a function ends in "return __generator(this, function (_a) {...})".
func isStateMachine(f *ast.FunctionLiteral) bool {
	if len(f.Body.List) == 0 {
		return false
	}
	last, _ := f.Body.List[len(f.Body.List)-1].(*ast.ReturnStatement)
	if last == nil {
		return false
	}
	call, _ := last.Argument.(*ast.CallExpression)
	if call == nil || len(call.ArgumentList) != 2 {
		return false
	}
	step, _ := call.ArgumentList[1].(*ast.FunctionLiteral)
	return step != nil && isStep(step)
}

// isStep reports whether a function has one parameter, and switches on its label or returns [2, ...].
func isStep(f *ast.FunctionLiteral) bool {
	if len(f.ParameterList.List) != 1 || len(f.Body.List) == 0 {
		return false
	}
	switch last := f.Body.List[len(f.Body.List)-1].(type) {
	case *ast.SwitchStatement:
		return syntax.LastName(last.Discriminant) == "label"
	case *ast.ReturnStatement:
		if instruction, ok := syntax.Unwrap(last.Argument).(*ast.ArrayLiteral); ok && len(instruction.Value) > 0 {
			code, isNumber := instruction.Value[0].(*ast.NumberLiteral)
			return isNumber && code.Value == int64(opReturn)
		}
	}
	return false
}

// The instructions that a step of TypeScript's __generator returns.
const (
	opReturn = 2
	opBreak  = 3
)

// runMachine follows an async function that was compiled for ES5, from label to label. Each runs once,
// in order, so a jump backwards is not taken. A catch is entered from the end of the step that opens its try.
func (in *interpreter) runMachine(step value, at ast.Node) value {
	this := in.load(thisName)
	pending := map[int]*exit{0: {state: in.state, value: undefined}}
	var returned exit
	for len(pending) > 0 {
		label := slices.Min(slices.Collect(maps.Keys(pending)))
		in.state = pending[label].state
		sent := &function{node: sentNode, scope: in.topLevel, bound: []value{pending[label].value}}
		delete(pending, label)
		machine := in.allocate(record{fields: []field{
			{name: "label", value: number(float64(label))}, {name: "sent", value: callable(sent)}, {name: "trys", value: in.listOf(nil)},
		}}, nil)
		instructions := in.invoke(step, this, []value{machine}, at)
		jump := func(to value, s state, v value) {
			for _, a := range to {
				if next := int(a.number); a.precision == exact && next > label {
					if pending[next] == nil {
						pending[next] = &exit{}
					}
					pending[next].add(s, v)
				}
			}
		}
		jump(in.member(in.elements(in.member(machine, "trys", nil)), "1", nil), in.state, unknown)
		for _, instruction := range instructions {
			s, operand := in.when(value{instruction}), in.memberOf(instruction, "1", nil)
			switch code := in.memberOf(instruction, "0", nil).or(unknown)[0]; code.number {
			case opReturn:
				returned.add(s, operand)
			case opBreak:
				jump(operand, s, undefined)
			default: // a yield, or the end of a finally
				jump(in.member(machine, "label", nil).each(func(a *atom) value { return number(a.number + 1) }), s, operand)
			}
		}
	}
	in.state = returned.state
	return returned.value
}

// sentNode is the function x => x.
var sentNode = &ast.ArrowFunctionLiteral{
	ParameterList: &ast.ParameterList{List: []*ast.Binding{{Target: &ast.Identifier{Name: "x"}}}},
	Body:          &ast.ExpressionBody{Expression: &ast.Identifier{Name: "x"}},
}
