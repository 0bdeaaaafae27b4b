package flow

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/symbols"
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
	if callees.all(isUncallable) && !in.hasExaminedKinds() {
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
	if _, isName := name.(*ast.Identifier); !isName || v == nil || v.Kind != symbols.Global || len(v.References) > 1 || !unicode.IsLower(rune(v.Name[0])) {
		return
	}
	if ask(in.heap, query{topic: "undeclared", name: v.Name}, func() bool {
		return in.realm.VM.Get(v.Name) == nil && !slices.Contains(otherGlobals, v.Name) && len(in.program.Globals("document"))+len(in.program.Globals("window")) == 0
	}) && !in.properties().assigned[v.Name] {
		in.noteMisuse(behavior.Undeclared, v.Name, name)
	}
}

// otherGlobals are those of CommonJS, of Workers and of pages.
var otherGlobals = strings.Fields(`require module exports arguments self caches scheduler addEventListener
	location history localStorage sessionStorage screen chrome browser scrollTo scrollBy getComputedStyle alert`)

// checkIterable looks at what the code takes apart as a list.
func (in *interpreter) checkIterable(v value, at ast.Node) {
	if v.all(func(a *atom) bool {
		return a.isNullish() || a.kind == numberKind || a.kind == booleanKind || a.isPromise
	}) && len(in.examined) == 0 {
		in.noteMisuse(behavior.NotIterable, "", at)
	}
}

func isUncallable(a *atom) bool {
	return a.isNullish() || a.kind == recordKind || a.kind == liveKind && a.at != nil || a.kind == numberKind || a.kind == booleanKind
}

// checkMethod looks at a method of an object that the package has made, by a literal or a class.
func (in *interpreter) checkMethod(receiver *atom, methods value, name string, at ast.Node) {
	switch {
	case in.mayBeOptional(name), slices.Contains(objectMethods, name):
	case receiver.liveObject() != nil && in.lacksMember(receiver, name):
		in.noteMisuse(behavior.NoFunction, name, at)
	case receiver.kind == liveKind, receiver.kind == recordKind:
		in.checkCallee(methods, name, at)
	}
}

// mayBeOptional reports whether the code adds a member of some name, or may look whether one is there.
func (in *interpreter) mayBeOptional(name string) bool {
	return in.properties().assigned[name] || slices.Contains(in.testedMembers, name)
}

var builtInClasses = []string{"String", "Number", "Array", "Date", "Set", "Map", "Function"}

// lacksBuiltIn reports whether a method belongs to another of the language's classes than the receiver's. One
// that none of them has may be newer than the engine.
func (in *interpreter) lacksBuiltIn(receiver *atom, name string) bool {
	class := builtInClass(receiver)
	if class == "" || in.mayBeOptional(name) || in.hasExaminedKinds() {
		return false
	}
	owners := ask(in.heap, query{topic: "owners", name: name}, func() []string {
		return slices.DeleteFunc(slices.Clone(builtInClasses), func(class string) bool {
			return !in.realm.Get(in.realm.Get(in.realm.VM.Get(class), "prototype"), name).ToBoolean()
		})
	})
	return len(owners) > 0 && !slices.Contains(owners, class) && in.formOf(receiver) == receiver.form
}

// builtInClass returns "" unless a literal or a guise shows it.
func builtInClass(a *atom) string {
	_, isArray := a.at.(*ast.ArrayLiteral)
	_, isArrow := a.at.(*ast.ArrowFunctionLiteral)
	_, isConstant := a.constant()
	switch {
	case isArray && (a.kind == liveKind || a.kind == recordKind):
		return "Array"
	case a.form == behavior.AsString, isConstant && !a.isURL:
		return "String"
	case isArrow && a.kind == functionKind && a.function.live == nil:
		return "Function"
	case a.form == behavior.AsDate:
		return "Date"
	case a.form == behavior.AsNumber, a.kind == numberKind && a.precision == exact:
		return "Number"
	default:
		return ""
	}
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
	if at != nil && in.state.reached && in.loops == 0 && !in.isLoading {
		in.frame.body.Misuses = append(in.frame.body.Misuses, &behavior.Misuse{Kind: kind, Name: name, Site: in.site(at)})
	}
}
