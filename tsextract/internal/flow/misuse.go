package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

var (
	promiseMembers = []string{"then", "catch", "finally", "constructor"}
	objectMethods  = []string{"toString", "valueOf", "toLocaleString", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"}
)

// checkMember looks at the holder of a member that the code reads or calls.
func (in *interpreter) checkMember(holder value, name string, at ast.Node) {
	if (in.probed == at || name == "default") && !slices.Contains(in.testedMembers, name) {
		in.testedMembers = append(in.testedMembers, name)
	}
	if member, ok := at.(*ast.DotExpression); ok {
		in.checkDeclared(member.Left)
		if member.Left == in.misspelt && !in.mayBeOptional(syntax.LastName(member.Left)) {
			in.noteMisuse(behavior.MemberOfNothing, name, at)
		}
	}
	switch {
	case holder.all(func(a *atom) bool { return a.isNullish() && !a.isLacking }):
		// An object may lack a key only on a branch that no call takes: run(needsPage ? { page } : {}).
		// A summary has lost the tests that tell such branches apart, too.
		if _, isDot := at.(*ast.DotExpression); !in.isFromMember(at) && (!isDot || in.budget == rootBudget) {
			in.noteMisuse(behavior.MemberOfNothing, name, at)
		}
	case !holder.areAllPromises():
	case slices.Contains(promiseMembers, name):
		if in.probed == at {
			in.examine(holder)
		}
	case in.formOf(holder[0]) == behavior.AsPromise && in.probed != at && !in.properties().assigned[name]:
		in.noteMisuse(behavior.MemberOfPromise, name, at)
	}
}

// noteMisspelt looks for the read of a member that nothing in the package has, from an object with a key that is
// spelt nearly so. Any other may be added in a way that is not followed: Object.assign(this, options).
func (in *interpreter) noteMisspelt(holder value, name string, member value, at ast.Node) {
	if holder.all(func(a *atom) bool {
		if !member.all((*atom).isNullish) && (a.kind != liveKind || !in.lacksMember(a, name)) {
			return false
		}
		var fields []field
		switch a.kind {
		case liveKind:
			fields = in.keys(a.live).fields
		case recordKind:
			fields = in.content(a).fields
		default:
		}
		return slices.ContainsFunc(fields, func(f field) bool { return suggest.Nearest(name, []string{f.name}) != "" })
	}) && !in.isSpelt(name) {
		in.misspelt = at
	}
}

// isSpelt reports whether the program has a key or a string that could give an object a member.
func (in *interpreter) isSpelt(name string) bool {
	return ask(in.heap, query{topic: "spelt"}, func() map[string]bool {
		spelt := map[string]bool{}
		for _, statement := range in.program.Statements() {
			syntax.Inspect(statement, func(visited ast.Node) bool {
				switch n := visited.(type) {
				case *ast.ObjectLiteral:
					for _, property := range n.Value {
						key, _, _ := syntax.Property(property)
						spelt[key] = true
					}
				case *ast.FieldDefinition:
					spelt[memberName(n.Key, n.Computed)] = true
				case *ast.StringLiteral:
					spelt[n.Value.String()] = true
				}
				return true
			})
		}
		return spelt
	})[name]
}

// isFromMember reports whether the holder of a member is itself written as one: a.b.c, or x.c after const x = a.b.
func (in *interpreter) isFromMember(at ast.Node) bool {
	member, ok := at.(*ast.DotExpression)
	if !ok {
		return slices.Contains(in.testedMembers, "default") // Node gives one to a JSON file: const { version } = file.default
	}
	_, isMember := in.symbols.Resolve(member.Left).(*ast.DotExpression)
	return isMember
}

// checkCallee looks at what the code calls.
func (in *interpreter) checkCallee(callees value, name string, at ast.Node) {
	in.checkDeclared(at)
	if (callees.all(isUncallable) || callees.all(needsNew)) && !in.hasExaminedKinds() {
		in.noteMisuse(behavior.NoFunction, name, at)
	}
}

// hasExaminedKinds reports whether the code has asked for the type of a value that is known, and so may
// have ruled it out by a test that was not decided: if (headers instanceof Headers) headers.has(name);
func (in *interpreter) hasExaminedKinds() bool { return slices.Contains(in.examined, behavior.AsKind) }

// checkDeclared looks at a name that the code calls or reads from. Other runtimes, bundlers and pages have
// globals of their own, so it must be spelt like a local, be used once, and be in code that knows no page.
func (in *interpreter) checkDeclared(name ast.Node) {
	v := in.symbols.Of(name)
	if _, isName := name.(*ast.Identifier); !isName || v == nil || v.Kind != symbols.Global || len(v.References) > 1 || node.MayBeGlobal(v.Name) {
		return
	}
	if ask(in.heap, query{topic: "undeclared", name: v.Name}, func() bool {
		return in.realm.VM.Get(v.Name) == nil && len(in.program.Globals("document"))+len(in.program.Globals("window")) == 0
	}) && !in.properties().assigned[v.Name] {
		in.noteInAnyTurn(behavior.Undeclared, v.Name, name)
	}
}

// checkIterable looks at what the code takes apart as a list.
func (in *interpreter) checkIterable(v value, at ast.Node) {
	if v.all(func(a *atom) bool {
		return a.isNullish() || a.kind == numberKind || a.kind == booleanKind || a.isPromise || a.form == behavior.AsMethod || in.isPlainObject(a)
	}) && len(in.examined) == 0 {
		in.noteMisuse(behavior.NotIterable, "", at)
	}
}

// isPlainObject reports whether an atom is a literal whose keys are all written out, so that none is Symbol.iterator.
func (in *interpreter) isPlainObject(a *atom) bool {
	literal, isLiteral := a.at.(*ast.ObjectLiteral)
	return isLiteral && (a.kind == liveKind || a.kind == recordKind && !a.record.isList && !in.content(a).isParsed) && !slices.ContainsFunc(literal.Value, func(property ast.Property) bool {
		name, _, _ := syntax.Property(property)
		return name == ""
	})
}

// evaluateIterable evaluates what the code spreads or loops over.
func (in *interpreter) evaluateIterable(expression ast.Expression) value {
	v := in.evaluate(expression)
	// As in checkMember, a key may be missing only on a branch that no call takes.
	if _, isCall := syntax.Unwrap(expression).(*ast.CallExpression); isCall || !slices.ContainsFunc(v, (*atom).isNullish) {
		in.checkIterable(v, expression)
	}
	return v
}

// takingApart are the functions that throw when their first argument is missing.
var takingApart = strings.Fields("Object.keys Object.values Object.entries Object.fromEntries Array.from Buffer.from Buffer.concat Promise.all")

// checkOperand looks at what a function of the language is given.
func (in *interpreter) checkOperand(path behavior.Path, operand value, at ast.Node) {
	call, isCall := at.(*ast.CallExpression)
	if !isCall || !operand.all((*atom).isNullish) || !slices.Contains(takingApart, path) {
		return
	}
	if len(call.ArgumentList) == 0 || calleeOf(call.ArgumentList[0]) != nil {
		in.checkIterable(operand, at)
	}
}

func isUncallable(a *atom) bool {
	return a.isNullish() || a.kind == recordKind || a.kind == liveKind && a.at != nil || a.kind == numberKind || a.kind == booleanKind ||
		a.form == behavior.AsString || a.form == behavior.AsNumber
}

func needsNew(a *atom) bool {
	return a.class() != nil || a.kind == opaqueKind && slices.Contains([]string{"Map", "Set", "URL", "URLSearchParams", "Promise"}, a.api.path)
}

// checkMethod looks at a method of an object that the package has made, by a literal or a class.
func (in *interpreter) checkMethod(receiver *atom, methods value, name string, at ast.Node) {
	switch {
	case in.mayBeOptional(name), slices.Contains(objectMethods, name):
	case receiver.liveObject() != nil && in.lacksMember(receiver, name), in.isBareFunction(receiver, name):
		in.noteMisuse(behavior.NoFunction, name, at)
	case receiver.kind == liveKind, receiver.kind == recordKind:
		in.checkCallee(methods, name, at)
	}
}

// isBareFunction reports whether one of the package's own functions lacks a member: getStore.read(), for getStore().read().
func (in *interpreter) isBareFunction(a *atom, name string) bool {
	if a.kind != functionKind || a.function.live == nil || name[0] == '#' || in.isForeign(a.function.node) || in.hasExaminedKinds() {
		return false
	}
	held, getter := in.frozen.Property(a.function.live, name)
	return held == nil && getter == nil && len(in.keys(a.function.live).spread) == 0 && !in.isSpelt(name)
}

// mayBeOptional reports whether the code adds a member of some name, or may look whether one is there.
func (in *interpreter) mayBeOptional(name string) bool {
	return in.properties().assigned[name] || slices.Contains(in.testedMembers, name)
}

const (
	aString   node.Holder = "String()"
	aNumber   node.Holder = "Number()"
	aBoolean  node.Holder = "Boolean()"
	anArray   node.Holder = "Array()"
	aDate     node.Holder = "Date()"
	aSet      node.Holder = "Set()"
	aMap      node.Holder = "Map()"
	aFunction node.Holder = "Function()"
	aURL      node.Holder = "URL()"
	aBuffer   node.Holder = "Buffer()"
)

var builtInClasses = []node.Holder{aString, aNumber, anArray, aDate, aSet, aMap, aFunction}

// checkBuiltIn looks at the call of a method on something that the language or Node has made.
func (in *interpreter) checkBuiltIn(receivers value, name string, arguments []value, at ast.Node) {
	switch {
	case receivers.all(func(a *atom) bool { return in.lacksBuiltIn(a, name) || in.isTypoOnArgument(a, name) }):
		in.noteInAnyTurn(behavior.NoFunction, name, at)
	case callbackMethod(name) != nil && argument(arguments, 0).all(isUncallable) && !in.hasExaminedKinds() &&
		receivers.all(func(a *atom) bool { return in.builtInClass(a) == anArray }):
		in.noteMisuse(behavior.NoFunction, "", at)
	}
}

// lacksBuiltIn reports whether the name of a member is misspelt, or belongs to another of the language's classes
// than the holder's.
func (in *interpreter) lacksBuiltIn(holder *atom, name string) bool {
	class := in.builtInClass(holder)
	if class == "" && holder.kind == opaqueKind && holder.guise == (guise{}) && !strings.ContainsAny(holder.api.path, ".(") {
		return ask(in.heap, query{topic: holder.api.path, name: name}, func() bool {
			return node.Holder(holder.api.path).IsTypo(name) && !in.mayBeExtended(holder.api.path)
		}) && !in.mayBeOptional(name)
	}
	return class != "" && ask(in.heap, query{topic: string(class), name: name}, func() bool {
		return !class.Has(name) && (class.IsTypo(name) || slices.ContainsFunc(builtInClasses, func(other node.Holder) bool { return other.Has(name) }))
	}) && !in.mayBeOptional(name) && !in.hasExaminedKinds() && !in.wasGiven(holder, name)
}

// mayBeExtended reports whether a module's path also stands for a package with more members, as fs-extra has mkdirs.
func (in *interpreter) mayBeExtended(path behavior.Path) bool {
	return slices.ContainsFunc(in.program.Bundle.Imports, func(imported model.Import) bool {
		return !node.IsBuiltIn(imported.Specifier) && canonical(imported.Specifier) == path
	})
}

// wasGiven reports whether one list or collection has a member that its class lacks: Object.assign([], { total }).
func (in *interpreter) wasGiven(holder *atom, name string) bool {
	if holder.kind == liveKind {
		held, getter := in.frozen.Property(holder.live, name)
		return held != nil || getter != nil
	}
	return holder.kind == recordKind && (in.content(holder).field(name) != nil || len(in.content(holder).spread) > 0)
}

// builtInClass returns "" unless a literal, a guise or a schema shows it.
func (in *interpreter) builtInClass(a *atom) node.Holder {
	_, isArray := a.at.(*ast.ArrayLiteral)
	_, isArrow := a.at.(*ast.ArrowFunctionLiteral)
	_, isConstant := a.constant()
	switch form := in.formOf(a); {
	case a.isPromise, a.isLookalike, form == behavior.AsKind && (a.form != behavior.AsKind || a.isURL):
		return ""
	case form == behavior.AsSent:
		return in.classOfArgument(a)
	case form != behavior.AsKind:
		return formClasses[form]
	case a.isArray, isArray && (a.kind == liveKind || a.kind == recordKind):
		return anArray
	case isConstant, a.kind == textKind && a.isWorded && !a.parts[0].isTaint(): // an argument may be a list, which has concat too
		return aString
	case isArrow && a.kind == functionKind && a.function.live == nil:
		return aFunction
	case a.kind == numberKind && a.precision == exact:
		return aNumber
	default:
		return ""
	}
}

var formClasses = map[behavior.Form]node.Holder{
	behavior.AsString: aString, behavior.AsNumber: aNumber, behavior.AsDate: aDate, behavior.AsSet: aSet, behavior.AsMap: aMap,
	behavior.AsMethod: aFunction, behavior.AsBuffer: aBuffer, behavior.AsURL: aURL,
}

// isAsSent reports whether an atom is an argument of this call that nothing has converted or replaced.
func (in *interpreter) isAsSent(a *atom) bool {
	t := a.taint()
	return t != nil && in.declared != nil && in.formOf(a) == behavior.AsSent && t.subject == subject{name: t.name} &&
		!t.members.isParsed() && !in.properties().assigned[behavior.NameOf(t.name)]
}

// classOfArgument returns the class that the SDK's validation gives an argument, or "". A list and its items
// are followed as one, so neither has one.
func (in *interpreter) classOfArgument(a *atom) node.Holder {
	if !in.isAsSent(a) || in.declared.Passing == model.AsRequest || in.declared.Passing == model.AsUnknown {
		return ""
	}
	n := in.declared.Schema
	for key := range strings.SplitSeq(a.taint().name, ".") {
		i := -1
		if n = withoutWrappers(n); n != nil && (n.Kind == schema.Object || n.Kind == schema.Shape) {
			i = slices.IndexFunc(n.Fields, func(f schema.Field) bool { return f.Name == key })
		}
		if i < 0 {
			return ""
		}
		n = n.Fields[i].Node
	}
	if n = withoutWrappers(n); n == nil {
		return ""
	}
	return schemaClasses[n.Kind]
}

var schemaClasses = map[schema.Kind]node.Holder{schema.String: aString, schema.Number: aNumber, schema.Boolean: aBoolean}

func withoutWrappers(n *schema.Node) *schema.Node {
	for n != nil && (n.Kind == schema.Optional || n.Kind == schema.Nullable || n.Kind == schema.Default) {
		n = n.Inner
	}
	return n
}

// isTypoOnArgument is for an argument of any type: it came as JSON, so it has no methods of its own.
func (in *interpreter) isTypoOnArgument(a *atom, name string) bool {
	return in.isAsSent(a) && ask(in.heap, query{topic: "typo", name: name}, func() bool {
		return !slices.ContainsFunc(builtInClasses, func(class node.Holder) bool { return class.Has(name) }) &&
			(aString.IsTypo(name) || anArray.IsTypo(name) || aNumber.IsTypo(name))
	}) && !in.mayBeOptional(name)
}

// lacksMember reports whether one of the package's own classes, or an instance of one, has no member of a name.
func (in *interpreter) lacksMember(holder *atom, name string) bool {
	object := holder.liveObject()
	class := cmp.Or(holder.class(), in.property(object, "constructor").value.only().class())
	return class != nil && name[0] != '#' && !in.isForeign(class) && ask(in.heap, query{topic: "lacks", object: object, name: name}, func() bool {
		held, getter := in.frozen.Property(object, name)
		return held == nil && getter == nil
	})
}

// noteMisuse passes over a loop, whose first turn sees variables before they are set.
func (in *interpreter) noteMisuse(kind behavior.MisuseKind, name string, at ast.Node) {
	if in.loops == 0 {
		in.noteInAnyTurn(kind, name, at)
	}
}

func (in *interpreter) noteInAnyTurn(kind behavior.MisuseKind, name string, at ast.Node) {
	if at != nil && in.state.reached && !in.isLoading {
		in.frame.body.Misuses = append(in.frame.body.Misuses, &behavior.Misuse{Kind: kind, Name: name, Site: in.site(at)})
	}
}
