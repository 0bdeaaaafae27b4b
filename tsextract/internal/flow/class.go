package flow

import (
	"iter"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// maxAncestors ends the climb through superclasses, which forged code can make circular.
const maxAncestors = 16

// maxCandidates is how many methods of one name are tried on an object whose class is not known.
const maxCandidates = 4

func (a *atom) class() *ast.ClassLiteral {
	if a == nil || a.function == nil {
		return nil
	}
	class, _ := a.function.node.(*ast.ClassLiteral)
	return class
}

func (in *interpreter) construct(constructors value, arguments []value, at ast.Node) value {
	return in.fork(constructors, func(a *atom) value {
		if a.kind != functionKind {
			return in.callAtom(a, undefined, arguments, at)
		}
		instance := record{class: "Object", prototype: a}
		if class := a.class(); class != nil && class.Name != nil {
			instance.class = class.Name.Name.String()
		}
		this := in.allocate(instance, at)
		if result := in.initialiseAs(a, this, arguments, at, 0); result.has(recordKind) && a.class() == nil {
			return result
		}
		return this
	})
}

// initialiseAs runs a constructor on an instance.
func (in *interpreter) initialiseAs(constructor *atom, this value, arguments []value, at ast.Node, depth int) value {
	class := constructor.class()
	switch {
	case depth > maxAncestors:
	case class == nil && constructor.kind == functionKind:
		return in.call(constructor.function, this, arguments, at)
	case class == nil:
		base := in.callAtom(constructor, undefined, arguments, at)
		if a := this.only(); a != nil && a.kind == recordKind {
			in.mutate(a, func(r *record) { in.copyInto(r, base) })
		}
	default:
		own := in.method(constructor, "constructor", false)
		if class.SuperClass == nil || own == nil {
			in.initialiseSuper(constructor, this, arguments, at, depth)
		}
		if own != nil {
			in.call(own, this, arguments, at)
		}
	}
	return nil
}

// initialiseSuper does what super(...) does: it runs the superclass's constructor, then the fields.
func (in *interpreter) initialiseSuper(class *atom, this value, arguments []value, at ast.Node, depth int) {
	if parent := in.superclass(class); parent != nil {
		in.initialiseAs(parent, this, arguments, at, depth+1)
	}
	instance := this.only()
	for _, element := range class.class().Body {
		if definition, ok := element.(*ast.FieldDefinition); ok && !definition.Static && instance != nil && instance.kind == recordKind {
			initial := in.inClass(class, this, definition.Initializer)
			in.mutate(instance, func(r *record) {
				r.put(field{name: memberName(definition.Key, definition.Computed), key: definition.Key, value: initial})
			})
		}
	}
}

// inClass evaluates an expression that is written in a class, outside its methods.
func (in *interpreter) inClass(class *atom, this value, expression ast.Expression) value {
	if in.frame.depth > maxPending { // static #self = new Tree()
		return unknown
	}
	outer := in.frame.scope
	in.frame.scope, in.frame.depth = in.newScope(class.function), in.frame.depth+1
	in.frame.scope.home, in.frame.scope.this = class, this
	in.store(in.frame.scope.owner.This, this)
	in.store(in.frame.scope.owner.Self, value{class})
	result := in.evaluateOr(expression, undefined)
	in.frame.scope, in.frame.depth = outer, in.frame.depth-1
	return result.or(unknown)
}

func (in *interpreter) superclass(class *atom) *atom {
	literal := class.class()
	if literal == nil || literal.SuperClass == nil {
		return nil
	}
	return in.inClass(class, undefined, literal.SuperClass)[0]
}

// method returns a method that a class itself defines, or nil.
func (in *interpreter) method(class *atom, name string, static bool) *function {
	if definition := findMethod(class.class(), name, static); definition != nil {
		return &function{node: definition.Body, scope: class.function.scope, home: class}
	}
	return nil
}

func findMethod(class *ast.ClassLiteral, name string, static bool) *ast.MethodDefinition {
	for _, element := range class.Body {
		m, ok := element.(*ast.MethodDefinition)
		if ok && m.Static == static && m.Kind != ast.PropertyKindSet && memberName(m.Key, m.Computed) == name {
			return m
		}
	}
	return nil
}

// inherited looks a name up from a class on. It returns nil when none has it.
func (in *interpreter) inherited(class *atom, name string, this *atom, at ast.Node) value {
	for depth := 0; class != nil && depth < maxAncestors; class, depth = in.superclass(class), depth+1 {
		if class.class() == nil {
			if class.liveObject() != nil && class.kind == functionKind {
				return in.member(in.liveMember(class, "prototype"), name, at)
			}
			return nil
		}
		in.steps += len(class.class().Body) / 8
		if definition := findMethod(class.class(), name, false); definition != nil {
			found := callable(in.method(class, name, false))
			if definition.Kind == ast.PropertyKindGet {
				return in.invoke(found, value{this}, nil, at)
			}
			return found
		}
	}
	return nil
}

func (in *interpreter) staticMember(a *atom, name string) value {
	switch {
	case a.class() != nil && (a.function.live == nil || strings.HasPrefix(name, "#")):
		return in.declaredMember(a, a, name, true).or(unknown)
	case a.function.live != nil:
		return in.liveMember(a, name)
	default:
		return unknown
	}
}

// declaredMember reads a member from the text of a class, since the heap shows no private one. It returns
// nil when the class has none of that name.
func (in *interpreter) declaredMember(class, this *atom, name string, isStatic bool) value {
	if definition := findMethod(class.class(), name, isStatic); definition != nil {
		found := callable(in.method(class, name, isStatic))
		if definition.Kind == ast.PropertyKindGet {
			return in.invoke(found, value{this}, nil, nil)
		}
		return found
	}
	for _, element := range class.class().Body {
		f, ok := element.(*ast.FieldDefinition)
		if !ok || f.Static != isStatic || memberName(f.Key, f.Computed) != name {
			continue
		}
		loaded := hidden
		if !in.properties().assigned[strings.TrimPrefix(name, "#")] {
			loaded = in.asLoaded(func() value { return in.inClass(class, value{this}, f.Initializer) })
		} else if !isStatic {
			loaded = in.asLoaded(func() value { return in.constructedField(class, name) })
		}
		in.age(loaded)
		return in.readCell(cell{object: this.liveObject(), name: name}, loaded)
	}
	return nil
}

// age gives what was made anew for a private field the content that earlier code may have put in it:
//
//	#players = new Map();
func (in *interpreter) age(made value) {
	for _, a := range made {
		if a.kind != recordKind {
			continue
		}
		in.mutate(a, func(r *record) {
			if len(r.items)+len(r.fields) == 0 {
				r.rest = join(r.rest, stale)
			}
			for _, f := range r.fields {
				if in.properties().assigned[f.name] && !f.isGetter {
					f.value = join(f.value, stale)
					r.put(f)
				}
			}
		})
	}
}

// asLoaded works out again what loading has. What that uses is not the root's doing.
func (in *interpreter) asLoaded(evaluate func() value) value {
	body, before, outer, wasLoading := in.frame.body, in.state.facts, in.catcher, in.isLoading
	if in.isReloading || !in.state.reached {
		return hidden
	}
	entry := in.state
	in.frame.body, in.catcher, in.isLoading, in.isReloading = &behavior.Body{}, outermost(), true, true
	result := evaluate()
	if !in.state.reached {
		in.state = entry
	}
	in.frame.body, in.state.facts, in.catcher, in.isLoading, in.isReloading = body, before, outer, wasLoading, false
	return result.or(hidden)
}

// constructedField returns what a constructor puts in a private field, whatever it is given:
//
//	constructor(root) { this.#root = resolve(root) + sep; }
func (in *interpreter) constructedField(class *atom, name string) value {
	made := in.construct(value{class}, []value{hidden, hidden, hidden, hidden}, nil)
	return in.member(made, name, nil).each(func(a *atom) value {
		if a.isNullish() || a.kind == booleanKind || a.kind == numberKind { // a method sets it later
			return hidden
		}
		return value{a}
	})
}

func (in *interpreter) privateMember(instance *atom, name string) value {
	for class := range in.lineage(in.liveMember(instance, "constructor").or(unknown)[0]) {
		if found := in.declaredMember(class, instance, name, false); found != nil {
			return found
		}
	}
	return hidden
}

// setterOf returns the setter that an instance's class has for a name, or nil.
func (in *interpreter) setterOf(instance *atom, name string) *function {
	var class *atom
	switch {
	case !in.properties().setters[name]:
	case instance.kind == recordKind:
		class = instance.record.prototype
	case instance.kind == liveKind:
		class = in.liveMember(instance, "constructor").or(unknown)[0]
	}
	for class := range in.lineage(class) {
		for _, element := range class.class().Body {
			if m, ok := element.(*ast.MethodDefinition); ok && !m.Static && m.Kind == ast.PropertyKindSet && memberName(m.Key, m.Computed) == name {
				return &function{node: m.Body, scope: class.function.scope, home: class}
			}
		}
	}
	return nil
}

// lineage yields a class and its superclasses, as far as those are classes of the bundle.
func (in *interpreter) lineage(class *atom) iter.Seq[*atom] {
	return func(yield func(*atom) bool) {
		for depth := 0; class.class() != nil && depth < maxAncestors && yield(class); depth++ {
			class = in.superclass(class)
		}
	}
}

// candidates returns the package's own methods of a name, for a receiver whose class is not known.
func (in *interpreter) candidates(name string) (found value) {
	for _, method := range in.properties().methods[name] {
		in.steps++
		if spent := in.costs[method]; spent == nil || spent.active == 0 {
			found = append(found, callable(&function{node: method, scope: topLevel})...)
		}
	}
	return found
}

// callSuper is super(...) or, with a name, super.name(...).
func (in *interpreter) callSuper(name string, arguments []value, at ast.Node) value {
	this, home := in.loadThis(), in.home()
	switch {
	case home != nil && name == "":
		in.initialiseSuper(home, this, arguments, at, 0)
		return this
	case home != nil:
		return in.invoke(in.inherited(in.superclass(home), name, this[0], at).or(unknown), this, arguments, at)
	}
	inherited := in.inherited(in.superclass(in.classAround()), name, this[0], at)
	if inherited == nil {
		inherited = in.candidates(name).or(unknown)
	}
	return in.invoke(inherited, this, arguments, at)
}

// classAround is home for a method that was found on the heap, whose class only the tree tells.
func (in *interpreter) classAround() *atom {
	for s := in.frame.scope; s.owner != nil; s = s.parent {
		if class := in.properties().classes[s.owner.Node]; class != nil {
			return callable(&function{node: class, scope: s.parent})[0]
		}
	}
	return nil
}

func (in *interpreter) instanceOf(a, constructor *atom) value {
	switch a.kind {
	case undefinedKind, nullKind, booleanKind, numberKind:
		return no
	case recordKind:
	default:
		if a.isArgument() && constructor.kind == opaqueKind && constructor.api.path == "Error" {
			return no // it came as JSON
		}
		return anyBoolean
	}
	r := in.content(a)
	class := r.prototype
	for depth := 0; class.class() != nil && depth < maxAncestors; class, depth = in.superclass(class), depth+1 {
		if class.class() == constructor.class() {
			return yes
		}
	}
	isError := strings.HasSuffix(r.class, "Error") || class != nil && class.kind == opaqueKind && strings.HasSuffix(class.api.path, "Error")
	switch {
	case isError && constructor.kind == opaqueKind && constructor.api.path == "Error":
		return yes
	case constructor.class() != nil, isError && class == nil && constructor.kind == opaqueKind && constructor.api.path != r.class && constructor.api.path != behavior.Unknown:
		return no
	default:
		return anyBoolean
	}
}
