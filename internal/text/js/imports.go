package js

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An Import is an import statement, an "export … from", or a call of import() or require() with a literal.
type Import struct {
	Specifier string
	Span      source.Span // of the specifier, with its quotes
	Statement source.Span // from the first keyword to the end of the specifier, the attributes or the call
	Require   bool        // require("a"), or TypeScript's import a = require("a")
	Dynamic   bool        // import("a")
	Reexport  bool        // export { b } from "a"
	TypeOnly  bool        // import type { B } from "a"
	Default   bool        // import b from "a"
	Namespace bool        // import * as b from "a", or export * from "a"
	// Names are those between the braces, without the ones marked "type".
	Names []ImportedName
	// Attributes are those of with { type: "json" }, and Keyword is that "with", or the older "assert".
	Attributes map[string]string
	Keyword    source.Span

	// These are settled at once, so that an import does not keep the file's tokens.
	isForEffect, isCaught, isAtTop bool
}

// An ImportedName is an export that an import asks for.
type ImportedName struct {
	Name string
	Span source.Span
}

// IsStatement reports whether it is no call.
func (i Import) IsStatement() bool { return !i.Require && !i.Dynamic }

// IsForEffect reports whether it is a statement that takes nothing: import "a".
func (i Import) IsForEffect() bool { return i.isForEffect }

// RunsOnLoad reports whether the import is certain to run when its file is loaded.
func (i Import) RunsOnLoad() bool {
	return !i.TypeOnly && (i.IsStatement() || i.isAtTop)
}

// IsCaught reports whether the code handles the import's failure.
func (i Import) IsCaught() bool { return i.isCaught }

// hasRejectionHandler reports whether the promise of a call is followed by .catch(f) or .then(f, g).
func hasRejectionHandler(callee Token) bool {
	for link := callee.Next().over(); link.Is("."); link = link.Skip(2).over() {
		if link.Next().Is("catch") || link.Next().Is("then") && len(link.Skip(2).Items()) == 2 {
			return true
		}
	}
	return false
}

// Imports returns the file's imports in order. The caller must not change the list.
func (f *File) Imports() []Import { return f.imports() }

// ImportsOf returns the file's imports of one specifier.
func (f *File) ImportsOf(specifier string) []Import { return f.bySpecifier()[specifier] }

func (f *File) groupImports() map[string][]Import {
	groups := map[string][]Import{}
	for _, imported := range f.Imports() {
		groups[imported.Specifier] = append(groups[imported.Specifier], imported)
	}
	return groups
}

// ImportsAny reports whether the file imports a module whose specifier holds part, and is accepted.
func (f *File) ImportsAny(part string, accept func(Import) bool) bool {
	for specifier := range f.Containing(part, String) {
		i, found := slices.BinarySearchFunc(f.Imports(), specifier.Span(), func(i Import, span source.Span) int { return i.Span.Start - span.Start })
		if found && accept(f.Imports()[i]) {
			return true
		}
	}
	return false
}

func (f *File) readImports() []Import {
	var imports []Import
	for _, keyword := range []string{"import", "export", "require", "__require"} { // the last is esbuild's, in an ES module
		for first := range f.Find(keyword) {
			if imported, ok := readImport(first); ok && !first.IsMember() {
				imports = append(imports, imported)
			}
		}
	}
	slices.SortFunc(imports, func(a, b Import) int { return a.Span.Start - b.Span.Start })
	return imports
}

func readImport(first Token) (Import, bool) {
	imported := Import{Reexport: first.Is("export"), isForEffect: first.Next().Kind() == String}
	next := first.Next()
	switch {
	case next.Is("(") && !imported.Reexport:
		return readCall(first)
	case !first.Is("import", "export"):
		return imported, false
	case next.Kind() != String:
		next = imported.readClause(next)
	}
	imported.Specifier, imported.Span, imported.Statement = next.Value(), next.Span(), first.Through(next)
	if keyword := next.Next(); keyword.Is("with", "assert") && keyword.Next().Is("{") {
		imported.readAttributes(keyword, keyword.Next())
		imported.Statement = first.Through(keyword.Next().Closer())
	}
	return imported, next.Kind() == String
}

func readCall(first Token) (imported Import, ok bool) {
	opener, specifier := first.Next(), first.Skip(2)
	if specifier.Kind() != String || !specifier.Next().Is(")", ",") {
		return imported, false
	}
	imported.Dynamic = first.Is("import")
	imported.Require = !imported.Dynamic
	imported.Specifier, imported.Span, imported.Statement = specifier.Value(), specifier.Span(), first.Through(opener.Closer())
	// typeof import("a"), import("a").B and import type a = require("a") are TypeScript's.
	member := opener.over()
	isType := first.Previous().Is("typeof") || member.Is(".") && !member.Next().Is("then", "catch", "finally")
	imported.TypeOnly = imported.Dynamic && isType || first.Skip(-4).Starts("import", "type")
	if options := specifier.Next(); options.Starts(",", "{") && options.Skip(3).Starts(":", "{") {
		imported.readAttributes(options.Skip(2), options.Skip(4))
	}
	at := placeOf(first)
	imported.isAtTop = at == place{}
	imported.isCaught = at.inTry && (imported.Require || first.Previous().Is("await")) || imported.Dynamic && hasRejectionHandler(first)
	return imported, true
}

// readClause reads what stands before "from", and returns the token after that word, or None.
func (i *Import) readClause(t Token) Token {
	if t.Is("type") && !t.Next().Is(",") && t.Skip(2).Kind() != String || t.Starts("type", "{") {
		i.TypeOnly, t = true, t.Next()
	}
	if t.Is("defer") && t.Next().Is("*") {
		t = t.Next()
	}
	if t.Kind() == Name && !i.Reexport {
		i.Default, t = true, t.Next()
		if t.Is(",") {
			t = t.Next()
		}
	}
	switch {
	case t.Starts("*", "as"):
		i.Namespace, t = true, t.Skip(3)
	case t.Is("*"):
		i.Namespace, t = true, t.Next()
	case t.Is("{"):
		for _, item := range t.Items() {
			if !isTypeItem(item) {
				i.Names = append(i.Names, ImportedName{item.Value(), item.Span()})
			}
		}
		t = t.over()
	}
	if !t.Is("from") {
		return Token{}
	}
	return t.Next()
}

// isTypeItem tells { type A } from { type } and { type as b }.
func isTypeItem(item Token) bool {
	return item.Is("type") && !item.Next().Is(",", "}") && (!item.Next().Is("as") || item.Skip(2).Is(",", "}", "as"))
}

func (i *Import) readAttributes(keyword, opener Token) {
	i.Keyword, i.Attributes = keyword.Span(), map[string]string{}
	for _, key := range opener.Items() {
		i.Attributes[key.Value()] = key.Skip(2).Value()
	}
}
