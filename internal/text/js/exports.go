package js

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An Export is one name that a file exports.
type Export struct {
	// Name is "default" for a default export and for module.exports itself, and "*" for export * from "a".
	Name string
	// Local is the variable that is exported, if it has a name.
	Local string
	// Span is from "export" to the name, or else just the name in a list or the target of an assignment.
	Span source.Span
	// Declares is the keyword of the declaration, such as "const", "enum" or "const enum"; "" in a list.
	Declares string
	From     string // the specifier of a re-export
	TypeOnly bool   // export type, export interface or export declare
	CommonJS bool   // module.exports = …, exports.a = …, or TypeScript's export = …
}

// Exports returns the file's exports in order. The caller must not change the list.
func (f *File) Exports() []Export { return f.exports() }

// HasModuleSyntax reports whether the file has an import or export statement that is not just for types.
func (f *File) HasModuleSyntax() bool {
	return slices.ContainsFunc(f.Imports(), func(i Import) bool { return i.IsStatement() && !i.TypeOnly }) ||
		slices.ContainsFunc(f.Exports(), func(e Export) bool { return !e.CommonJS && !e.TypeOnly }) || f.Has("export", "{", "}")
}

func (f *File) readExports() []Export {
	var exports []Export
	for keyword := range f.Find("export") {
		if !keyword.IsMember() && keyword.Opener().Kind() == None { // and not of a namespace
			exports = append(exports, readExport(keyword)...)
		}
	}
	for object := range f.Find("exports") {
		if exported, ok := readAssignment(object); ok {
			exports = append(exports, exported)
		}
	}
	slices.SortStableFunc(exports, func(a, b Export) int { return a.Span.Start - b.Span.Start })
	return exports
}

func readAssignment(object Token) (Export, bool) {
	first, last, name := object, object, "default"
	if object.IsMember() {
		first = object.Skip(-2)
	}
	if object.Next().Is(".") {
		last = object.Skip(2)
		name = last.Text()
	}
	isExports := first.Is("module") || first.index == object.index && last.index != object.index
	return Export{Name: name, Span: first.Through(last), CommonJS: true}, isExports && !first.IsMember() && last.Next().Is("=")
}

func readExport(keyword Token) []Export {
	t := keyword.Next()
	imported, _ := readImport(keyword)
	base := Export{From: imported.Specifier, TypeOnly: imported.TypeOnly || t.Is("interface", "declare")}
	if t.Starts("type", "{") || t.Starts("type", "*") {
		t = t.Next()
	}
	named := func(name Token, local string) Export {
		exported := base
		exported.Name, exported.Local, exported.Span = name.Value(), local, keyword.Through(name)
		return exported
	}
	switch {
	case t.Is("="):
		return []Export{{Name: "default", Span: keyword.Through(t), CommonJS: true}}
	case t.Is("default"):
		base.TypeOnly = t.Next().Is("interface")
		if value := t.Next(); value.Kind() == Name && (value.Next().Is(";") || value.Next().Kind() == None || value.Next().startsStatement()) {
			return []Export{named(t, value.Text())}
		}
		return []Export{named(t, "")}
	case t.Starts("*", "as"):
		return []Export{named(t.Skip(2), "")}
	case t.Is("*"):
		return []Export{named(t, "")}
	case t.Is("{"):
		return readList(t, base)
	}
	for t.Is("declare", "async", "abstract") {
		t = t.Next()
	}
	base.Declares = t.Text()
	if t.Starts("const", "enum") {
		base.Declares, t = "const enum", t.Next()
	}
	var exports []Export
	for _, name := range declaredBy(t) {
		exports = append(exports, named(name, name.Text()))
	}
	return exports
}

func readList(opener Token, base Export) []Export {
	var exports []Export
	for _, local := range opener.Items() {
		exported := base
		if isTypeItem(local) {
			exported.TypeOnly, local = true, local.Next()
		}
		name := local
		if local.Next().Is("as") {
			name = local.Skip(2)
		}
		exported.Name, exported.Local, exported.Span = name.Value(), local.Value(), name.Span()
		exports = append(exports, exported)
	}
	return exports
}

// declaredBy returns the names that the declaration after a keyword declares.
func declaredBy(keyword Token) []Token {
	t := keyword.Next()
	if t.Is("*") { // function* a() {}
		t = t.Next()
	}
	names := boundBy(t)
	if !keyword.Is("const", "let", "var") {
		return names
	}
	angles := 0 // the comma of Map<A, B> starts no variable
	for t = t.over(); t.Kind() != None && !t.startsStatement(); t = t.over() {
		switch {
		case t.Is("<") && t.Span().Start == t.Previous().Span().End:
			angles++
		case t.Is(">", ">=") && angles > 0:
			angles--
		case t.Is(",") && angles == 0:
			names = append(names, boundBy(t.Next())...)
		}
	}
	return names
}

// boundBy returns the names in a target such as a, [a, b] or { a, b: c }.
func boundBy(target Token) []Token {
	var names []Token
	for pending := []Token{target}; len(pending) > 0; pending = pending[1:] {
		switch t := pending[0]; {
		case t.Is("..."):
			pending = append(pending, t.Next())
		case t.index != target.index && t.over().Is(":"):
			pending = append(pending, t.over().Next())
		case t.Is("{", "["):
			pending = append(pending, t.Items()...)
		case t.Kind() == Name:
			names = append(names, t)
		}
	}
	return names
}
