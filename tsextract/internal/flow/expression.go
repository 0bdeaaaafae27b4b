package flow

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

func (in *interpreter) evaluateOr(expression ast.Expression, absent value) value {
	if expression == nil {
		return absent
	}
	return in.evaluate(expression)
}

// evaluate treats a promise as the value that it resolves to.
func (in *interpreter) evaluate(expression ast.Expression) value {
	if !in.step() {
		return nil
	}
	switch e := expression.(type) {
	case *ast.Identifier, *ast.ThisExpression:
		return in.loadNarrowed(e)
	case *ast.DotExpression:
		return in.readMember(in.evaluate(e.Left), e.Identifier.Name.String(), e)
	case *ast.PrivateDotExpression:
		return in.member(in.evaluate(e.Left), "#"+e.Identifier.Name.String(), e)
	case *ast.BracketExpression:
		return in.computedMember(in.evaluate(e.Left), in.evaluate(e.Member), e)
	case *ast.CallExpression:
		return in.evaluateCall(e)
	case *ast.NewExpression:
		return in.construct(in.evaluate(e.Callee), in.evaluateArguments(e.ArgumentList), e)
	case *ast.AwaitExpression:
		return in.await(e.Argument).settled()
	case *ast.YieldExpression:
		return in.evaluateYield(e)
	case *ast.AssignExpression:
		return in.evaluateAssignment(e)
	case *ast.BinaryExpression:
		return in.evaluateBinary(e.Operator, e.Left, e.Right, e)
	case *ast.UnaryExpression:
		return in.evaluateUnary(e)
	case *ast.ConditionalExpression:
		return in.choose(e.Test, in.discarded == e, func() value { return in.evaluate(e.Consequent) }, func() value { return in.evaluate(e.Alternate) })
	case *ast.SequenceExpression:
		last := len(e.Sequence) - 1
		for _, item := range e.Sequence[:last] {
			in.discard(item)
		}
		if in.discarded == e {
			in.discard(e.Sequence[last])
			return undefined
		}
		return in.evaluate(e.Sequence[last])
	case *ast.OptionalChain:
		return in.evaluateChain(e)
	case *ast.Optional:
		return in.present(in.probe(e.Expression))
	default:
		return in.evaluateLiteral(expression)
	}
}

func (in *interpreter) evaluateLiteral(expression ast.Expression) value {
	var made value
	switch e := expression.(type) {
	case *ast.StringLiteral:
		return in.literal(e, e.Value.String())
	case *ast.NumberLiteral:
		switch n := e.Value.(type) {
		case int64:
			made = number(float64(n))
		case float64:
			made = number(n)
		default:
			return anyNumber.inForm(behavior.AsBigInt)
		}
	case *ast.BooleanLiteral:
		return boolean(e.Value).placed(e)
	case *ast.NullLiteral:
		return null
	case *ast.RegExpLiteral:
		made = in.regExp(e.Pattern, e.Flags)
	case *ast.TemplateLiteral:
		return in.evaluateTemplate(e)
	case *ast.ArrayLiteral:
		return in.allocate(in.evaluateList(e.Value), e)
	case *ast.ObjectLiteral:
		return in.evaluateObject(e)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		return in.closure(e)
	default:
		return unknown
	}
	made[0].at = expression
	return made
}

// literal returns a text that is written at a node. Values are immutable, so it is made once.
func (in *interpreter) literal(at ast.Node, written string) value {
	return in.literals.get(at, func() value { return constant(written).placed(at) })
}

func (h *heap) regExp(source, flags string) value {
	return value{{identity: identity{kind: patternKind, truth: truthy, pattern: h.patterns.Get(source, flags)}}}
}

// evaluateTemplate takes a tag to encode what it is given, unless it is String.raw or the package's own.
func (in *interpreter) evaluateTemplate(e *ast.TemplateLiteral) value {
	pieces := make([]value, 0, len(e.Elements)+len(e.Expressions))
	for i, element := range e.Elements {
		pieces = append(pieces, in.literal(element, element.Parsed.String()))
		if i < len(e.Expressions) {
			pieces = append(pieces, in.evaluate(e.Expressions[i]))
		}
	}
	if e.Tag == nil || syntax.LastName(e.Tag) == "raw" {
		return in.concat(e, pieces...).inForm(behavior.AsString)
	}
	strings, substitutions := record{isList: true}, []value(nil)
	for pair := range slices.Chunk(pieces, 2) {
		strings.items = append(strings.items, pair[0])
		substitutions = append(substitutions, pair[1:]...)
	}
	return in.invoke(in.evaluate(e.Tag), undefined, append([]value{in.allocate(strings, e)}, substitutions...), e)
}

func (in *interpreter) evaluateList(elements []ast.Expression) record {
	list := record{isList: true}
	for _, element := range elements {
		if spread, ok := element.(*ast.SpreadElement); ok {
			in.extend(&list, in.evaluateIterable(spread.Expression))
		} else {
			list.push(in.evaluateOr(element, undefined).or(unknown))
		}
	}
	return list
}

func (in *interpreter) extend(list *record, iterable value) {
	items, rest := in.sequence(iterable)
	in.steps += len(items)
	for _, item := range items {
		list.push(item)
	}
	if list.options == optionsEnded {
		rest = list.options.word(rest)
	}
	if len(rest) > 0 && list.options == takesValue {
		list.options = takesOptions
	}
	if a := iterable.only(); a != nil && in.isList(a) {
		list.options, list.ifEmpty = max(list.options, in.collection(a).options), list.ifEmpty.and(in.collection(a).ifEmpty)
	}
	list.rest = join(list.rest, rest)
}

func (in *interpreter) evaluateArguments(list []ast.Expression) []value {
	evaluated := in.evaluateList(list)
	return evaluated.asArguments()
}

// asArguments lets the elements of unknown place stand at the next two.
func (r *record) asArguments() []value {
	if len(r.rest) == 0 {
		return r.items
	}
	return append(slices.Clip(r.items), r.rest, r.rest)
}

func (in *interpreter) evaluateObject(e *ast.ObjectLiteral) value {
	r := record{fields: make([]field, 0, len(e.Value))}
	for _, property := range e.Value {
		if spread, ok := property.(*ast.SpreadElement); ok {
			in.copyInto(&r, in.evaluate(spread.Expression))
			continue
		}
		name, key, written := syntax.Property(property)
		keyed, isKeyed := property.(*ast.PropertyKeyed)
		isKnown := true
		if isKeyed && keyed.Computed {
			name, isKnown = in.evaluate(key).only().key()
		}
		v := in.evaluate(written).or(unknown)
		switch {
		case !isKnown:
			r.rest = join(r.rest, v)
		case !isKeyed || keyed.Kind != ast.PropertyKindSet:
			r.overwrite(field{name: name, key: key, value: v, isGetter: isKeyed && keyed.Kind == ast.PropertyKindGet})
		}
	}
	return in.allocate(r, e)
}

// evaluateYield takes a yield for an await, which in compiled code it is.
func (in *interpreter) evaluateYield(e *ast.YieldExpression) value {
	yielded := in.await(e.Argument).settled()
	if in.frame.yielded == nil || !in.state.reached {
		return yielded
	}
	if e.Delegate {
		yielded = in.elements(yielded)
	}
	in.mutate(in.frame.yielded, func(r *record) {
		r.isFilled = !e.Delegate
		r.push(yielded)
	})
	return unknown // what the consumer sends back
}

func (in *interpreter) evaluateChain(e *ast.OptionalChain) value {
	outer := in.skipped
	in.skipped = nil
	result := in.evaluate(e.Expression)
	result = join(result, in.skipped.becomes(undefined))
	in.skipped = outer
	return result
}

func (in *interpreter) present(v value) (kept value) {
	for _, a := range v {
		if a.isNullish() {
			in.skipped = append(in.skipped, value{a}.assuming(v.ifMissing())...)
		} else {
			kept = append(kept, a)
		}
	}
	return kept
}

// await evaluates an expression, which may be nil, whose end the function waits for.
func (in *interpreter) await(expression ast.Expression) value {
	outer := in.awaited
	in.awaited = expression
	result := in.evaluateOr(expression, undefined)
	in.awaited = outer
	return result
}

// evaluateResult evaluates what a function returns. Tests do not narrow a variable, so what comes out
// of one that the function has examined is marked.
func (in *interpreter) evaluateResult(expression ast.Expression) value {
	isExamined := false
	switch e := expression.(type) {
	case *ast.ConditionalExpression:
		return in.choose(e.Test, false, func() value { return in.evaluateResult(e.Consequent) }, func() value { return in.evaluateResult(e.Alternate) })
	case *ast.Identifier:
		v := in.symbols.Of(e)
		isExamined = v != nil && v.Owner != nil && len(v.References) > len(v.Writes())+1
	case *ast.DotExpression, *ast.BracketExpression:
		isExamined = true
	case *ast.BinaryExpression: // a fallback that is made on the spot has not been examined
		_, isVariable := e.Right.(*ast.Identifier)
		isExamined = isVariable && e.Operator != token.PLUS
	}
	if isExamined {
		return in.evaluate(expression).with(func(a *atom) { a.isDoubtful = true })
	}
	outer := in.returned
	defer func() { in.returned = outer }()
	in.returned = syntax.Unwrap(expression)
	return in.await(expression)
}

func (in *interpreter) evaluateUnary(e *ast.UnaryExpression) value {
	switch e.Operator {
	case token.NOT:
		return not(in.test(e.Operand))
	case token.TYPEOF:
		return in.examine(in.probe(e.Operand)).asTested().each(typeOf)
	case token.PLUS:
		return in.evaluate(e.Operand).asTested().each(asNumber)
	case token.INCREMENT, token.DECREMENT:
		in.actions++
		counted := anyNumber
		if variable, ok := e.Operand.(*ast.Identifier); ok && e.Operator == token.INCREMENT {
			counted = in.evaluate(variable).each(func(a *atom) value { return in.calculate(token.PLUS, a, positive[0], e) })
		}
		in.assign(e.Operand, counted)
		return anyNumber
	case token.DELETE:
		in.assign(syntax.Unwrap(e.Operand), undefined)
		return yes
	}
	return in.evaluate(e.Operand).each(func(a *atom) value {
		switch {
		case e.Operator == token.VOID:
			return undefined
		case e.Operator == token.MINUS && a.precision == exact:
			return number(-a.number)
		case e.Operator == token.BITWISE_NOT && a.precision == exact:
			return number(-a.number - 1)
		case e.Operator == token.BITWISE_NOT && a.isCount(): // of an index, where only its being zero matters
			return simple(numberKind, truthy)
		default:
			return anyNumber
		}
	})
}

func (in *interpreter) evaluateBinary(operator token.Token, left, right ast.Expression, at ast.Node) value {
	switch operator {
	case token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
		return in.shortCircuit(operator, left, right, in.discarded == at)
	case token.STRICT_EQUAL, token.EQUAL:
		return in.equal(in.probe(left), in.probe(right), operator == token.STRICT_EQUAL, at)
	case token.STRICT_NOT_EQUAL, token.NOT_EQUAL:
		return in.not(in.equal(in.probe(left), in.probe(right), operator == token.STRICT_NOT_EQUAL, at), at)
	}
	l, r := in.evaluate(left), in.evaluate(right)
	switch {
	case operator == token.IN:
		in.testedMembers = append(in.testedMembers, l.spelling())
		return in.hasKey(r, l, at)
	case operator == token.INSTANCEOF:
		return in.pairs(in.examine(l), r, in.instanceOf)
	case operator == token.PLUS && (!l.has(numberKind) || l.mayBeText() || r.mayBeText()):
		return sumOf(l, r, in.concat(at, l, r))
	default:
		return in.pairs(l, r, func(a, b *atom) value { return in.calculate(operator, a, b, at) })
	}
}

// maxPairs bounds the combinations of two values that are worked out.
const maxPairs = 400

// pairs combines each alternative of one value with each of another.
func (in *interpreter) pairs(l, r value, combine func(a, b *atom) value) value {
	if len(l)*len(r) > maxPairs {
		return in.derived(unknown, nil, l, r)
	}
	in.steps += len(l) * len(r) / 4
	return l.each(func(a *atom) value { return r.each(func(b *atom) value { return combine(a, b) }) })
}

// calculate knows enough arithmetic for a delay such as 30 * 1000, and for a test of an index.
func (in *interpreter) calculate(operator token.Token, a, b *atom, at ast.Node) value {
	isExact := a.precision == exact && b.precision == exact
	switch operator {
	case token.PLUS:
		if a.precision == lastSlash {
			return value{a}
		}
		if isExact && !a.isSetting && !b.isSetting && in.loops == 0 {
			return number(a.number + b.number)
		}
		if a.isCount() && b.isCount() && a.number+b.number >= 1 {
			return positive
		}
	case token.MULTIPLY:
		if isExact && in.loops == 0 {
			product := number(a.number * b.number)
			product[0].isSetting = a.isSetting || b.isSetting
			return product
		}
	case token.OR, token.AND:
		if a.kind == booleanKind && b.kind == booleanKind && a.truth != maybe && b.truth != maybe {
			if (a.truth == truthy) == (operator == token.OR) {
				return boolean(a.truth == truthy).inForm(behavior.AsNumber)
			}
			return boolean(b.truth == truthy).inForm(behavior.AsNumber)
		}
	case token.LESS:
		return less(a, b, false, at)
	case token.GREATER:
		return less(b, a, false, at)
	case token.LESS_OR_EQUAL:
		return less(b, a, true, at)
	case token.GREATER_OR_EQUAL:
		return less(a, b, true, at)
	}
	return anyNumber
}
