package sandbox

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// A string in goja is nothing but its characters, so an unknown value that is joined to one leaves a mark
// in it: this text, the value's id and "x". Only this file knows that spelling, and linted code cannot take
// it apart: a method whose result depends on it returns a new unknown value instead.
const unknownMark = "unknown7f3avalue"

// otherMark is as long as unknownMark, and differs from it at every place.
const otherMark = "qzjybcd5g8hmrstp"

var markedText = lazy.Regexp(`(?i)` + unknownMark + `(\d*)x?`)

func (u *Unknown) text() string { return unknownMark + strconv.Itoa(u.id) + "x" }

// UnknownText returns a string that stands for text which cannot be known.
func (r *Realm) UnknownText(path string) string { return r.AsUnknown(r.Unknown(path)).text() }

// HasUnknownText reports whether part of a string is unknown.
func (r *Realm) HasUnknownText(text string) bool {
	return (strings.Contains(text, "7f3a") || strings.Contains(text, "7F3A")) && markedText().MatchString(text)
}

// UnknownIn returns the first unknown value that a string was built from, or nil.
func (r *Realm) UnknownIn(text string) *Unknown {
	if !r.HasUnknownText(text) {
		return nil
	}
	if id, err := strconv.Atoi(markedText().FindStringSubmatch(text)[1]); err == nil && id < len(r.byID) {
		return r.byID[id]
	}
	return &Unknown{Path: "an unknown value"}
}

// CutUnknown splits a string around the first unknown value in it, which is nil when there is none.
func (r *Realm) CutUnknown(text string) (before string, unknown *Unknown, after string) {
	unknown = r.UnknownIn(text)
	if unknown == nil {
		return text, nil, ""
	}
	mark := markedText().FindStringIndex(text)
	return text[:mark[0]], unknown, text[mark[1]:]
}

// Readable replaces the unknown parts of a string by their paths.
func (r *Realm) Readable(text string) string {
	if !r.HasUnknownText(text) {
		return text
	}
	return markedText().ReplaceAllStringFunc(text, func(mark string) string { return "<" + r.UnknownIn(mark).Path + ">" })
}

type native = func(goja.FunctionCall) goja.Value

// protectUnknownText wraps the methods by which code can get at a part of a string.
func (r *Realm) protectUnknownText() {
	prototype := r.Object(r.Get(r.VM.Get("String"), "prototype"))
	for _, name := range []string{"at", "charAt", "charCodeAt", "codePointAt", "match", "matchAll", "replace", "replaceAll", "slice", "split", "substr", "substring"} {
		method := prototype.Get(name).Export().(native)
		r.SetHidden(prototype, name, func(call goja.FunctionCall) goja.Value {
			if unknown := r.unknownReceiver(call); unknown != nil {
				return r.callOnUnknownText(unknown, name, method, call)
			}
			return method(call)
		})
	}
	iterate := prototype.GetSymbol(goja.SymIterator).Export().(native)
	r.Must(nil, prototype.SetSymbol(goja.SymIterator, func(call goja.FunctionCall) goja.Value {
		if unknown := r.unknownReceiver(call); unknown != nil { // [...text]
			characters := r.derive(unknown, "", nil)
			return characters.GetSymbol(goja.SymIterator).Export().(native)(goja.FunctionCall{This: characters})
		}
		return iterate(call)
	}))
}

// maxProtected is in characters. No name is longer, and a parser that slices a long text at every step must
// not cost its square.
const maxProtected = 1024

func (r *Realm) unknownReceiver(call goja.FunctionCall) *Unknown {
	if text, ok := call.This.(goja.String); ok && text.Length() >= len(unknownMark) && text.Length() <= maxProtected {
		return r.UnknownIn(text.String())
	}
	return nil
}

// callOnUnknownText calls a method a second time with the marks spelt otherwise. If the results agree, as
// those of (home + "/a.json").split("/") do, then they hold for any text, and are kept.
func (r *Realm) callOnUnknownText(unknown *Unknown, name string, method native, call goja.FunctionCall) goja.Value {
	text, result := call.This.String(), method(call)
	var forth, back []string
	for _, mark := range markedText().FindAllString(text, -1) {
		other := otherMark + strings.Map(func(c rune) rune { return c ^ 1 }, mark[len(unknownMark):]) // another digit, or y
		forth, back = append(forth, mark, other), append(back, other, mark)
	}
	var isSame bool
	if _, hasCallback := goja.AssertFunction(call.Argument(1)); hasCallback { // which must not run twice
		isSame = len(markedText().FindAllString(result.String(), -1)) >= len(forth)/2
	} else if name != "matchAll" { // whose iterators cannot be compared
		respell := func(value goja.Value) goja.Value {
			if goja.IsString(value) {
				return r.VM.ToValue(strings.NewReplacer(forth...).Replace(value.String()))
			}
			return value
		}
		second := goja.FunctionCall{This: respell(call.This)}
		for _, argument := range call.Arguments { // path.replace(home, "~")
			second.Arguments = append(second.Arguments, respell(argument))
		}
		isSame = strings.NewReplacer(back...).Replace(method(second).String()) == result.String()
	}
	if isSame {
		return result
	}
	r.use(name)
	derived := r.derive(unknown, "."+name+"()", nil)
	if goja.IsString(result) {
		return r.VM.ToValue(r.AsUnknown(derived).text())
	}
	return derived
}
