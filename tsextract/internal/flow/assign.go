package flow

import (
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

func (in *interpreter) evaluateAssignment(e *ast.AssignExpression) value {
	var result value
	if e.Operator == token.ASSIGN {
		result = in.evaluate(e.Right)
	} else {
		result = in.evaluateBinary(e.Operator, e.Left, e.Right, e)
	}
	if _, isConstant := result.only().constant(); isConstant && e.Operator == token.PLUS && in.loops > 0 {
		result = join(result, outline(result[0])) // later turns add more
	}
	in.actions++
	in.assign(e.Left, result)
	return result
}

// assign binds a variable, a member or a pattern.
func (in *interpreter) assign(target ast.Expression, v value) {
	if !in.state.reached {
		return
	}
	switch t := target.(type) {
	case *ast.Identifier:
		in.store(in.symbols.Of(t), v)
	case *ast.AssignExpression:
		in.assign(t.Left, in.orDefault(v, t.Right))
	case *ast.ObjectPattern:
		in.destructure(t, v)
	case *ast.ArrayPattern:
		in.checkIterable(v, t)
		for i, element := range t.Elements {
			if element != nil {
				in.assign(element, in.member(v, strconv.Itoa(i), element))
			}
		}
		if t.Rest != nil {
			in.assign(t.Rest, in.elementsFrom(v, len(t.Elements)))
		}
	case *ast.DotExpression:
		in.assignMember(t.Left, constant(t.Identifier.Name.String()), v, &t.Identifier)
	case *ast.PrivateDotExpression:
		in.assignMember(t.Left, constant("#"+t.Identifier.Name.String()), v, &t.Identifier)
	case *ast.BracketExpression:
		in.assignMember(t.Left, in.evaluate(t.Member), v, t.Member)
	}
}

func (in *interpreter) orDefault(v value, fallback ast.Expression) value {
	if fallback == nil {
		return v
	}
	present, absent := splitNullish(v, fallback)
	if len(absent) == 0 {
		return v
	}
	before := in.state
	result := join(present, in.evaluate(fallback).assuming(absent.common()))
	if len(present) > 0 {
		in.state = in.merge(before, in.state)
	}
	return result
}

func (in *interpreter) destructure(pattern *ast.ObjectPattern, v value) {
	var taken []string
	for _, property := range pattern.Properties {
		name, key, target := syntax.Property(property)
		var fallback ast.Expression
		if short, ok := property.(*ast.PropertyShort); ok {
			fallback = short.Initializer
		}
		taken = append(taken, name)
		if name == "" {
			in.assign(target, in.computedMember(v, in.evaluate(key), key))
			continue
		}
		outer := in.probed
		if _, hasDefault := target.(*ast.AssignExpression); hasDefault || fallback != nil {
			in.probed = key
		}
		member := in.readMember(v, name, key)
		in.probed = outer
		in.assign(target, in.orDefault(member, fallback))
	}
	if pattern.Rest != nil {
		in.assign(pattern.Rest, in.omit(v, taken))
	}
}

func (in *interpreter) omit(v value, names []string) value {
	var rest record
	in.copyInto(&rest, v)
	rest.fields = slices.DeleteFunc(rest.fields, func(f field) bool { return slices.Contains(names, f.name) })
	return in.allocate(rest, nil)
}

func (in *interpreter) assignMember(holder ast.Expression, key, v value, at ast.Node) {
	objects := in.evaluate(holder)
	name, isKnown := key.only().key()
	_, isElement := isIndex(name)
	isCertain := len(objects.withoutNullish()) == 1
	for _, object := range objects {
		if (!isKnown || isElement && in.loops > 0) && (object.kind == recordKind || object.mayHaveMembers()) {
			in.cleanInPlace(object, v, at)
		}
		if object.kind == liveKind && object.at != nil && key.only() != nil && in.mayBeAnyName(key[0]) && v.isTainted() {
			in.writeCell(cell{object: object.live, name: chosenKey}, nil, without(v, func(a *atom) bool { return !a.isHarmful() }), false)
		}
		switch setter := in.setterOf(object, name); {
		case setter != nil:
			in.call(setter, value{object}, []value{v}, at)
		case object.kind == recordKind, object.kind == liveKind && (!isKnown || in.isList(object)):
			in.mutate(object, func(r *record) { r.set(field{name: name, key: at, value: v.or(unknown)}, isKnown, isCertain) })
		case object.liveObject() != nil && isKnown:
			in.writeCell(cell{object: object.liveObject(), name: name}, in.loadedMember(object, name), v, isCertain)
		case object.kind == opaqueKind:
			in.assignOpaque(object, name, v, at)
		case object.isURL:
			in.rebind(holder, in.changeURL(object, name, v, at))
		case isKnown && object.isArgument():
			f := field{name: name, key: at, value: v}
			in.overwriteArgument(object, f)
			in.rebind(holder, in.allocate(record{fields: []field{f}, spread: value{object}}, nil))
		}
	}
}

// set is an assignment to a member. Unless it is certain that this record is meant, the old value may stay.
func (r *record) set(f field, isKnown, isCertain bool) {
	index, isElement := isIndex(f.name)
	r.isFilled = true
	switch {
	case isKnown && !r.isList:
		if old := r.field(f.name); old != nil && !isCertain {
			f.value = join(old.value, f.value)
		}
		r.put(f)
	case isElement && index < len(r.items) && isCertain:
		r.items = slices.Clone(r.items)
		r.items[index] = f.value
	case f.name != "length":
		r.items, r.rest = nil, join(join(joinAll(r.items), r.rest), f.value)
	case f.value.only().isExactly(0) && isCertain:
		r.items, r.rest, r.isFilled, r.ifEmpty = nil, nil, false, nil
	}
}

// overwriteArgument is args.file = clean(args.file). Whoever holds the object sees the change.
func (in *interpreter) overwriteArgument(object *atom, f field) {
	t := object.taint()
	in.declared = nil
	if t.name == "" {
		in.write(behavior.Arguments, f.name, f.key)
	}
	in.supersede(in.argumentMember(t, f.name), f.value)
}

// supersede takes the arguments in an old value to be as harmless as the one that has replaced it.
func (in *interpreter) supersede(old, replacement value) {
	cleared := hazard.Any
	for _, a := range replacement {
		for _, p := range a.parts {
			if p.isTaint() {
				cleared &^= p.taint.hazards
			}
		}
	}
	for _, a := range old {
		if a.isArgument() {
			in.learn(knowing(a.taint().subject, proved(cleared)))
		}
	}
}

// cleanInPlace is list[i] = clean(list[i]), which is taken to be done to every element.
func (in *interpreter) cleanInPlace(object *atom, v value, at ast.Node) {
	if v.isTainted() {
		in.supersede(without(in.anyMember(object, unknown[0], at), func(old *atom) bool { return !old.isArgument() || !v.holds(old.taint().name) }), v)
	}
}

// rebind gives a variable a changed copy of a value that is not changed in place here.
func (in *interpreter) rebind(holder ast.Expression, v value) {
	if variable, ok := holder.(*ast.Identifier); ok {
		in.store(in.symbols.Of(variable), v)
	}
}
