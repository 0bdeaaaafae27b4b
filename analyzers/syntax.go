package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Syntax is what the package's own code says, as opposed to what it does. No comment or string is taken
// for code, and spans are in the author's files.
var Syntax = Share("syntax", "read the package's own code", func(pass *analysis.Pass) *SyntaxFacts {
	return &SyntaxFacts{Code.Of(pass)}
}, Code)

// SyntaxFacts answers from the tokens and trees that evaluation has made, and computes nothing unasked.
// It is safe for concurrent use. Globals, Calls, Bindings and Uses know only code that compiles.
type SyntaxFacts struct{ code *model.Code }

// Files returns the package's own files that its entries reach, entries first.
func (s *SyntaxFacts) Files() []*source.File { return s.code.Sources }

// Tokens returns a file's tokens.
func (s *SyntaxFacts) Tokens(file *source.File) *js.File { return js.Of(file) }

// Imports returns every import that a file spells, those of types too. Code.Imports has their targets.
func (s *SyntaxFacts) Imports(file *source.File) []js.Import { return js.Of(file).Imports() }

// Exports returns what a file exports.
func (s *SyntaxFacts) Exports(file *source.File) []js.Export { return js.Of(file).Exports() }

// Comments returns a file's comments.
func (s *SyntaxFacts) Comments(file *source.File) []source.Span { return js.Of(file).Comments() }

// Globals returns the uses of a name that nothing declares, such as "__dirname" or "import.meta". The
// names that CommonJS provides count too, but a require("a") is among the imports instead.
func (s *SyntaxFacts) Globals(name string) []model.Use {
	return gather(s, model.Tree.Globals, name, func(use model.Use) source.Span { return use.Span })
}

// Calls returns the calls of any function or method, and the constructions of any class, of that name.
func (s *SyntaxFacts) Calls(name string) []model.Call {
	return gather(s, model.Tree.Calls, name, func(call model.Call) source.Span { return call.Span })
}

// Bindings returns the variables, functions and classes of that name.
func (s *SyntaxFacts) Bindings(name string) []model.Binding {
	return gather(s, model.Tree.Bindings, name, func(binding model.Binding) source.Span { return binding.Span })
}

// Uses reports whether the code has a property of that name, or uses a string with that text.
func (s *SyntaxFacts) Uses(text string) bool {
	return slices.ContainsFunc(s.code.Trees, func(tree model.Tree) bool { return tree.Uses(text) })
}

// gather sorts the answers of all trees by place, and keeps one where two entries share a file.
func gather[T any](s *SyntaxFacts, ask func(model.Tree, string) []T, name string, where func(T) source.Span) []T {
	var all []T
	for _, tree := range s.code.Trees {
		all = append(all, ask(tree, name)...)
	}
	all = slices.DeleteFunc(all, func(item T) bool { return !where(item).IsValid() })
	slices.SortStableFunc(all, func(a, b T) int { return source.Compare(where(a), where(b)) })
	return slices.CompactFunc(all, func(a, b T) bool { return where(a) == where(b) })
}
