// Package js reads JavaScript and TypeScript as tokens, for what bundling erases or comes too late for:
// comments, imports and exports as they are written, and telling which files are worth bundling. It
// accepts any text, JSX and the scripts of a page too. What needs scopes is for tsextract/internal/bind.
package js

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A File is the tokens of one file. It is safe for concurrent use, and is scanned only when a question
// cannot be answered by the absence of a word.
type File struct {
	Source *source.File

	scanOnce atomic.Pointer[func() *scanner]
	imports  func() []Import
	// bySpecifier keeps a file of many imports from costing their square.
	bySpecifier func() map[string][]Import
	exports     func() []Export
}

// Of returns the tokens of a file, whose extension tells its language. A file is scanned at most once,
// unless its tokens are released.
func Of(file *source.File) *File {
	return source.Derive(file, func() *File {
		f := &File{Source: file}
		f.forgetTokens()
		f.imports, f.exports = sync.OnceValue(f.readImports), sync.OnceValue(f.readExports)
		f.bySpecifier = sync.OnceValue(f.groupImports)
		return f
	})
}

// Release frees the tokens, which take up to eight times the size of the text, and keeps the imports.
// Any other question has the file scanned again.
func (f *File) Release() {
	f.imports()
	f.forgetTokens()
}

func (f *File) forgetTokens() {
	f.scanOnce.Store(new(sync.OnceValue(func() *scanner { return scan(f.Source) })))
}

func (f *File) scanned() *scanner { return (*f.scanOnce.Load())() }

// At returns the token that holds a byte offset. Its kind is None in a comment and in white space.
func (f *File) At(offset int) Token {
	tokens := f.scanned().tokens
	i := sort.Search(len(tokens), func(i int) bool { return int(tokens[i].end) > offset })
	if i == len(tokens) || int(tokens[i].start) > offset {
		return Token{}
	}
	return Token{f, tokens, i}
}

// Containing yields the tokens of some kinds whose text, as it is written, holds part.
func (f *File) Containing(part string, kinds ...Kind) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for from := 0; part != ""; {
			skipped := strings.Index(f.Source.Text[from:], part)
			if skipped < 0 {
				return
			}
			token := f.At(from + skipped)
			from += skipped + len(part)
			if slices.Contains(kinds, token.Kind()) && from <= token.Span().End {
				if !yield(token) {
					return
				}
				from = token.Span().End
			}
		}
	}
}

// Find yields the first token of each run of names and punctuation that is spelt as given:
// Find("import", ".", "meta").
func (f *File) Find(run ...string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		if slices.ContainsFunc(run, func(word string) bool { return !strings.Contains(f.Source.Text, word) }) {
			return
		}
		longest := slices.MaxFunc(run, func(a, b string) int { return len(a) - len(b) }) // and so most likely the rarest
		for token := range f.Containing(longest, Name, Punctuation) {
			if first := token.Skip(-slices.Index(run, longest)); first.Starts(run...) && !yield(first) {
				return
			}
		}
	}
}

// Has reports whether Find finds anything.
func (f *File) Has(run ...string) bool { return First(f.Find(run...)).Kind() != None }

// Mentions reports whether any of parts occurs within a name, or in a page's markup, where attributes
// and templates hold code.
func (f *File) Mentions(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return First(f.Containing(part, Name, Markup)).Kind() != None })
}

// Says is Mentions, but also looks into the strings and templates that the file makes any use of.
func (f *File) Says(parts ...string) bool {
	for _, part := range parts {
		for token := range f.Containing(part, Name, Markup, String, Template) {
			if !token.IsUnused() {
				return true
			}
		}
	}
	return false
}

// Strings yields the string literals whose value is text.
func (f *File) Strings(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for token := range f.Containing(text, String) {
			if token.Value() == text && !yield(token) {
				return
			}
		}
	}
}

// Tokens yields every token.
func (f *File) Tokens() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		tokens := f.scanned().tokens
		for i := range tokens {
			if !yield(Token{f, tokens, i}) {
				return
			}
		}
	}
}

// Comments returns the comments with their delimiters, in order. The caller must not change the list.
func (f *File) Comments() []source.Span { return f.scanned().comments }

// CommentAt returns the comment that holds a byte offset, or nowhere.
func (f *File) CommentAt(offset int) source.Span {
	comments := f.Comments()
	i := sort.Search(len(comments), func(i int) bool { return comments[i].End > offset })
	if i == len(comments) || comments[i].Start > offset {
		return source.Span{}
	}
	return comments[i]
}

// After returns the first token that starts at or after a byte offset.
func (f *File) After(offset int) Token {
	tokens := f.scanned().tokens
	return Token{f, tokens, sort.Search(len(tokens), func(i int) bool { return int(tokens[i].start) >= offset })}
}

// TokenAt returns the token at the start of a span, which may be nowhere.
func TokenAt(span source.Span) Token {
	if !span.IsValid() {
		return Token{}
	}
	return Of(span.File).At(span.Start)
}

// Spells reports whether a name, or a string with that value, stands within a span of code.
func Spells(span source.Span, word string) bool {
	if !span.IsValid() {
		return false
	}
	for token := Of(span.File).After(span.Start); span.Contains(token.Span()); token = token.Next() {
		if (token.Kind() == Name || token.Kind() == String) && token.Value() == word {
			return true
		}
	}
	return false
}

// First returns the first of some tokens, or one of kind None.
func First(tokens iter.Seq[Token]) Token {
	for token := range tokens {
		return token
	}
	return Token{}
}
