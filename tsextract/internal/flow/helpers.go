package flow

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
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
	if exports, isLoader := in.modules[in.symbols.Of(e.Callee)]; isLoader {
		if exports == nil {
			return unknown, true
		}
		return in.lift(exports), true
	}
	name := syntax.LastName(e.Callee)
	if strings.HasPrefix(name, "_") {
		name = in.symbols.NameOf(e.Callee)
	}
	if path, ok := helpers[name]; ok {
		return libraryFunction(path)(invocation{in, nil, in.evaluateArguments(e.ArgumentList), e}), true
	}
	if len(e.ArgumentList) == 0 {
		return nil, false
	}
	if name == "__addDisposableResource" {
		return in.useResource(argument(in.evaluateArguments(e.ArgumentList), 1), e), true
	}
	if name == "__asyncValues" || len(e.ArgumentList) == 1 && in.spellsAll(e.Callee, "asyncIterator", "iterator", "Promise") {
		return in.iteratorOf(in.evaluate(e.ArgumentList[0])), true
	}
	// A minifier renames the helpers for async functions, so they are known by what they are given and do.
	body, isLiteral := e.ArgumentList[len(e.ArgumentList)-1].(*ast.FunctionLiteral)
	if !isLiteral {
		return nil, false
	}
	_, isThis := e.ArgumentList[0].(*ast.ThisExpression)
	switch count := len(e.ArgumentList); {
	case count == 2 && (name == "__generator" || isThis && isStep(body)):
		return in.runMachine(in.closure(body), e), true
	case name != "__awaiter" && (!body.Generator && !isStateMachine(body) || !in.spellsAll(e.Callee, "Promise", "next")):
		return nil, false
	case count == 1: // _asyncToGenerator(function* () {})
		return callable(&function{node: body, scope: in.frame.scope, awaits: true}), true
	default: // __async(this, arguments, function* () {})
		arguments := in.evaluateArguments(e.ArgumentList[:count-1])
		result := in.call(&function{node: body, scope: in.frame.scope, awaits: true}, arguments[0], in.spread(argument(arguments, 1)), e)
		if strings.HasPrefix(name, "__asyncGenerator") || in.spellsAll(e.Callee, "asyncIterator") { // what it yields cannot be told from what it awaits
			return unknown, true
		}
		return result, true
	}
}

// useResource is what TypeScript makes of "using lock = acquire()". Its disposer, which is under a symbol,
// is followed at once. That leaves nothing for the recursive helper that ends the block.
func (in *interpreter) useResource(resource value, at ast.Node) value {
	for _, a := range resource {
		if a.kind == recordKind {
			in.callBack([]value{in.content(a).rest}, at)
		}
	}
	return resource
}

// endsUsing reports whether a finally block, which may be nil, is the one that TypeScript writes for "using". It
// throws again whatever the catch clause before it has stored.
func (in *interpreter) endsUsing(finally *ast.BlockStatement) (ends bool) {
	if finally == nil || len(finally.List) == 0 {
		return false
	}
	syntax.Inspect(finally.List[0], func(node ast.Node) bool {
		call, isCall := node.(*ast.CallExpression)
		ends = ends || isCall && in.symbols.NameOf(call.Callee) == "__disposeResources"
		return !ends
	})
	return ends
}

// maxHelperBytes is more than any of the compilers' helpers has.
const maxHelperBytes = 1200

// spellsAll reports whether a callee is a small function in which each of some words occurs, as a
// global, a member or a text. A minifier keeps those.
func (t *tree) spellsAll(callee ast.Expression, words ...string) bool {
	definition := t.symbols.Of(callee).Value()
	if definition == nil || syntax.End(definition)-syntax.Start(definition) > maxHelperBytes {
		return false
	}
	spelt := t.spelt.get(definition, func() (spelt []string) {
		syntax.Inspect(definition, func(node ast.Node) bool {
			if written, isText := syntax.Text(node); isText {
				spelt = append(spelt, written)
			} else if member, ok := node.(*ast.DotExpression); ok {
				spelt = append(spelt, member.Identifier.Name.String())
			} else if v := t.symbols.Of(node); v != nil && v.Kind == symbols.Global {
				spelt = append(spelt, v.Name)
			}
			return true
		})
		return spelt
	})
	return len(missing(words, spelt)) == 0
}

// iteratorOf is what a compiler makes the source of a "for await" into.
func (in *interpreter) iteratorOf(iterable value) value {
	result := in.objectOf(nil, field{name: "value", value: in.elements(iterable).settled().or(unknown)}, field{name: "done", value: anyBoolean})
	return in.objectOf(nil, field{name: "next", value: bind(opaque(sameValue), nil, []value{result})})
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
	this := in.loadThis()
	pending := map[int]*exit{0: {state: in.state, value: undefined}}
	var returned exit
	for len(pending) > 0 {
		label := slices.Min(slices.Collect(maps.Keys(pending)))
		in.state = pending[label].state
		sent := bind(opaque(sameValue), nil, []value{pending[label].value.settled()})
		delete(pending, label)
		machine := in.allocate(record{fields: []field{
			{name: "label", value: number(float64(label))}, {name: "sent", value: sent}, {name: "trys", value: in.listOf(nil)},
		}}, nil)
		instructions := in.invoke(step, this, []value{machine}, at)
		jump := func(to value, s state, v value) {
			for _, a := range to {
				if next := int(a.number); a.precision == exact && next > label {
					if pending[next] == nil {
						pending[next] = &exit{}
					}
					in.gather(pending[next], s, v)
				}
			}
		}
		jump(in.member(in.elements(in.member(machine, "trys", nil)), "1", nil), in.state, unknown)
		for _, instruction := range instructions {
			s, operand := in.state, in.memberOf(instruction, "1", nil)
			s.facts = in.known(instruction)
			switch code := in.memberOf(instruction, "0", nil).or(unknown)[0]; code.number {
			case opReturn:
				in.gather(&returned, s, operand)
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
