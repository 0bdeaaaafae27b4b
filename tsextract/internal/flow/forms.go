package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// A guise is what JavaScript holds where the analysis follows something simpler: a promise as its value, an
// argument of any type as a text, a Date as an unknown value. It has no bearing on taint. A join or a
// summary forgets it, so it holds on every path.
type guise struct {
	form      behavior.Form
	isPromise bool
	// isArray tells an array from the other things that are followed as lists, such as what a library's map()
	// returns. isLookalike marks what is followed as a Map and is none: map.entries(), url.searchParams.
	isArray, isLookalike bool
}

// wearing changes the guise of each alternative.
func (v value) wearing(change func(guise) guise) value {
	result := v
	for i, a := range v {
		if changed := change(a.guise); changed != a.guise {
			result = writable(result, v, 0)
			result[i] = a.with(func(a *atom) { a.guise = changed })
		}
	}
	return result
}

func (v value) inForm(form behavior.Form) value {
	return v.wearing(func(guise) guise { return guise{form: form} })
}

func (v value) asPromise() value {
	return v.wearing(func(g guise) guise { g.isPromise = true; return g })
}

func (v value) settled() value {
	return v.wearing(func(g guise) guise { g.isPromise = false; return g })
}

func (v value) asArray() value {
	return v.wearing(func(guise) guise { return guise{isArray: true} })
}

func (v value) asLookalike() value {
	return v.wearing(func(guise) guise { return guise{isLookalike: true} })
}

// all reports whether there is a value, and a test holds for each alternative.
func (v value) all(test func(*atom) bool) bool {
	return len(v) > 0 && !slices.ContainsFunc(v, func(a *atom) bool { return !test(a) })
}

func (v value) areAllPromises() bool { return v.all(func(a *atom) bool { return a.isPromise }) }

// returnedBy marks the result of a call if whatever was called is async.
func (v value) returnedBy(callees value) value {
	if callees.all(func(a *atom) bool {
		return a.kind == functionKind && isAsync(a.function.node) && !isGenerator(a.function.node)
	}) {
		return v.asPromise()
	}
	return v
}

// allSettled is Promise.all.
func (in *interpreter) allSettled(lists value) value {
	return lists.each(func(a *atom) value {
		if a.kind != recordKind && in.formOf(a) != behavior.AsSet {
			return value{a}
		}
		list := *in.collection(a)
		list.class = ""
		list.items, list.rest = slices.Clone(list.items), list.rest.settled()
		for i, item := range list.items {
			list.items[i] = item.settled()
		}
		return in.allocate(list, a.at)
	})
}

// resultOfAPI gives its guise to what a function of the language or of Node returns.
func resultOfAPI(path behavior.Path, operand, result value, isNew bool) value {
	if path == "JSON.stringify" && operand.all(isLeftOutOfJSON) {
		return undefined
	}
	switch path {
	case "Object.keys", "Object.values", "Object.entries", "Array.from":
		return result.asArray()
	case sameValue:
		return result
	case "Promise", "Promise.resolve", "Promise.all", "Promise.race", "Promise.any", "Promise.allSettled",
		"fetch", "fetch().json", "node:fs.readFile", "node:fs.readdir", "node:fs.stat":
		return result.asPromise()
	case "fetch().text":
		return result.inForm(behavior.AsString).asPromise()
	case "String", "JSON.stringify", "btoa", "atob", "encodeURI", "encodeURIComponent", "decodeURI", "decodeURIComponent", "node:crypto.randomUUID",
		"node:path.join", "node:path.resolve", "node:path.dirname", "node:path.basename", "node:path.extname":
		return result.inForm(behavior.AsString)
	case "Date.now", "Date.parse", "Date.UTC", "performance.now", "process.uptime":
		return result.inForm(behavior.AsNumber)
	case "BigInt":
		return result.inForm(behavior.AsBigInt)
	case "Buffer.from", "Buffer.concat", "Buffer.alloc":
		return result.inForm(behavior.AsBuffer)
	}
	switch {
	case path == "Date" && isNew:
		return result.inForm(behavior.AsDate)
	case path == "Date":
		return result.inForm(behavior.AsString)
	case path == "Math."+behavior.NameOf(path):
		return result.inForm(behavior.AsNumber)
	default:
		return result.inForm(behavior.AsKind)
	}
}

func isLeftOutOfJSON(a *atom) bool {
	return !a.isPromise && !a.isSetting && (a.kind == undefinedKind && !a.isLacking || a.kind == functionKind || a.form == behavior.AsMethod)
}

var (
	// conversions are the methods that give a string, whatever they are called on.
	conversions = []string{"toString", "toFixed", "toISOString", "toLocaleString", "toUpperCase", "toLowerCase"}
	// textMakers are the other methods of a string that give one, and listMakers those of an array that give an array.
	textMakers = strings.Fields("trim trimStart trimEnd slice substring replace replaceAll padStart padEnd repeat normalize charAt")
	listMakers = strings.Fields("map filter slice concat sort reverse flat flatMap toSorted toReversed")

	urlTexts = strings.Fields("origin protocol host hostname port pathname search hash")
)

// resultOfRead gives its guise to a member that the code reads, and does not call.
func (in *interpreter) resultOfRead(holder value, name string, member value, at ast.Node) value {
	in.noteMisspelt(holder, name, member, at)
	isMethod := func(a *atom) bool {
		class := in.builtInClass(a)
		return (class == aString || class == anArray || class == aDate) && name != "length" && name != "constructor" && class.Has(name)
	}
	isURL := holder.all(func(a *atom) bool { return a.isURL })
	switch {
	case isURL && name == "searchParams":
		return member.asLookalike()
	case isURL && slices.Contains(urlTexts, name):
		return member.inForm(behavior.AsString)
	case slices.Contains(conversions, name) && !holder.all((*atom).isAllArguments) && !member.has(booleanKind), holder.all(isMethod):
		return member.inForm(behavior.AsMethod)
	case name == "length" && holder.all(func(a *atom) bool { return in.builtInClass(a) == aString }) && !member.has(numberKind):
		return member.inForm(behavior.AsNumber)
	case holder.all(func(a *atom) bool { return !a.isTainted() && in.lacksBuiltIn(a, name) }): // list.size, list.lenght
		return undefined
	default:
		return member
	}
}

// resultOfMethod does the same for a built-in method, whose model may hand back its receiver.
func (in *interpreter) resultOfMethod(receiver *atom, name string, result value) value {
	switch class := in.builtInClass(receiver); {
	case class == anArray && slices.Contains(listMakers, name), class == aString && name == "split":
		return result.asArray()
	case class == aMap && name == "entries":
		return result.asLookalike()
	case class == anArray && name == "join", class == aString && slices.Contains(textMakers, name):
		return result.inForm(behavior.AsString)
	case receiver.form == behavior.AsDate && strings.HasPrefix(name, "get"):
		return result.inForm(behavior.AsNumber)
	case receiver.form == behavior.AsDate && strings.HasPrefix(name, "to"), slices.Contains(conversions, name):
		return result.inForm(behavior.AsString)
	case receiver.kind == textKind && !receiver.isTainted() && !strings.HasPrefix(name, "trim") && result.all(func(a *atom) bool { return a.kind == textKind }):
		return result.inForm(behavior.AsString)
	case receiver.kind == textKind, name == "parse":
		return result.inForm(behavior.AsKind)
	default:
		return result
	}
}

// sumOf gives its guise to l + r, which is followed as a text although it may add numbers.
func sumOf(l, r, sum value) value {
	isNumber := func(a *atom) bool {
		return !a.isPromise && (a.form == behavior.AsNumber || a.kind == numberKind && a.form == behavior.AsKind)
	}
	isTerm := func(a *atom) bool { return isNumber(a) || a.guise == guise{form: behavior.AsSent} }
	switch {
	case l.all(isNumber) && r.all(isNumber):
		return sum.inForm(behavior.AsNumber)
	case l.all(isTerm) && r.all(isTerm):
		return sum.inForm(behavior.AsSent)
	default:
		return sum
	}
}

// examine notes that the code asks what type a value has. Such a test does not narrow it, so its guise may turn up on
// either side: result instanceof Promise ? result.then(wrap) : wrap(result).
func (in *interpreter) examine(v value) value {
	for _, a := range v {
		if form := in.formOf(a); (form != behavior.AsKind || a.kind != opaqueKind && !a.isTainted()) && !slices.Contains(in.examined, form) {
			in.examined = append(in.examined, form)
		}
	}
	return v
}

var collectionForms = map[string]behavior.Form{"Set": behavior.AsSet, "Map": behavior.AsMap}

// formOf returns the form of an atom, unless the code has examined one like it.
func (in *interpreter) formOf(a *atom) behavior.Form {
	form := a.form
	switch {
	case a.isPromise:
		form = behavior.AsPromise
	case a.isURL:
		form = behavior.AsURL
	case a.kind == liveKind && a.live.ClassName() == "Date":
		form = behavior.AsDate
	case a.kind == recordKind:
		form = cmp.Or(collectionForms[a.record.class], form)
	case a.kind == liveKind && a.at == nil:
		form = collectionForms[in.classOf(a.live)]
	}
	if slices.Contains(in.examined, form) {
		return behavior.AsKind
	}
	return form
}

func isGenerator(function ast.Node) bool {
	literal, ok := function.(*ast.FunctionLiteral)
	return ok && literal.Generator
}
