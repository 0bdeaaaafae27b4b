package js

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Kind is a class of token.
type Kind uint8

// The kinds of token.
const (
	None        Kind = iota // there is no token: before the first, or after the last
	Name                    // an identifier or a keyword
	Punctuation             // an operator or a bracket
	Number                  // 1.5e3
	String                  // 'a', "a" or `a`
	Template                // a piece of a template with substitutions: `a${, }b${ or }c`
	Pattern                 // /a/g
	Text                    // what stands between tags in JSX
	Markup                  // what stands between the scripts and comments of a page
)

type token struct {
	start, end int32 // byte offsets
	// link is the index of the matching bracket for a closing one, and for any other token that of the
	// bracket around it. It is -1 where there is none.
	link int32
	// closer is the index of the bracket that closes this one, or 0.
	closer      int32
	kind        Kind
	startsLine  bool
	endsOperand bool
}

// A Token is a place among a file's tokens. Moving past either end gives one of kind None.
type Token struct {
	file   *File
	tokens []token
	index  int
}

func (t Token) data() token {
	if t.index < 0 || t.index >= len(t.tokens) {
		return token{link: -1}
	}
	return t.tokens[t.index]
}

func (t Token) at(index int) Token { return Token{t.file, t.tokens, index} }

// Kind returns the token's kind.
func (t Token) Kind() Kind { return t.data().kind }

// Span returns where the token is, or nowhere for None.
func (t Token) Span() source.Span {
	if d := t.data(); d.kind != None {
		return t.file.Source.Span(int(d.start), int(d.end))
	}
	return source.Span{}
}

// Through returns the span from this token to the end of a later one.
func (t Token) Through(last Token) source.Span {
	span := t.Span()
	span.End = max(span.End, last.Span().End)
	return span
}

// Text returns the token as it is written.
func (t Token) Text() string { return t.Span().Text() }

// Value returns the value of a String, and the text of any other token.
func (t Token) Value() string {
	text := t.Text()
	if t.Kind() != String {
		return text
	}
	if strings.Contains(text, `\`) {
		if tree, err := parser.ParseFile(nil, "", text, 0); err == nil && len(tree.Body) == 1 {
			switch literal := tree.Body[0].(*ast.ExpressionStatement).Expression.(type) {
			case *ast.StringLiteral:
				return literal.Value.String()
			case *ast.TemplateLiteral:
				return literal.Elements[0].Parsed.String()
			}
		}
	}
	return strings.TrimSuffix(text[1:], text[:1])
}

// Next returns the token after this one.
func (t Token) Next() Token { return t.Skip(1) }

// Previous returns the token before this one.
func (t Token) Previous() Token { return t.Skip(-1) }

// Skip returns the token that is count further on, or back if count is negative.
func (t Token) Skip(count int) Token { return t.at(t.index + count) }

// Is reports whether the token is a name or punctuation with one of these spellings.
func (t Token) Is(spellings ...string) bool {
	return (t.Kind() == Name || t.Kind() == Punctuation) && slices.Contains(spellings, t.Text())
}

// Starts reports whether this token and those after it are spelt as given.
func (t Token) Starts(run ...string) bool {
	for i, spelling := range run {
		if !t.Skip(i).Is(spelling) {
			return false
		}
	}
	return true
}

// IsMember reports whether a name follows a dot.
func (t Token) IsMember() bool { return t.Previous().Is(".", "?.") }

// IsUnused reports whether a token is the string of const a = "b", where a is not exported and never
// mentioned again.
func (t Token) IsUnused() bool {
	isWhole := t.Next().Is(";") || t.Next().Kind() == None || t.Next().startsStatement()
	if t.Kind() != String || !isWhole || !t.Previous().Is("=") || !t.Skip(-3).Is("const", "let", "var") || t.Skip(-4).Is("export") {
		return false
	}
	name := t.Skip(-2)
	for other := range t.file.Containing(name.Text(), Name, Markup) {
		if other.index != name.index && (other.Kind() == Markup || other.Text() == name.Text()) {
			return false
		}
	}
	return true
}

// Closer returns the bracket that closes an opening one, and None for any other token.
func (t Token) Closer() Token {
	if closer := t.data().closer; closer > 0 {
		return t.at(int(closer))
	}
	return t.at(len(t.tokens))
}

// Opener returns the bracket that a closing one matches, and for any other token the bracket around it.
func (t Token) Opener() Token { return t.at(int(t.data().link)) }

// Items returns the first token of each comma-separated item within an opening bracket.
func (t Token) Items() []Token {
	var items []Token
	isFirst := true
	for item := t.Next(); item.index < t.Closer().index; item = item.over() {
		if isFirst && !item.Is(",") {
			items = append(items, item)
		}
		isFirst = item.Is(",")
	}
	return items
}

// over returns the token after this one, or after the bracket that it opens.
func (t Token) over() Token {
	for t.data().closer > 0 { // the middle of a template both closes and opens
		t = t.Closer()
	}
	return t.Next()
}

// back returns the token before this one, or the start of the brackets that end there.
func (t Token) back() Token {
	t = t.Previous()
	if t.Is(")", "]", "}") || t.Kind() == Template && t.Text()[0] == '}' {
		return t.Opener()
	}
	return t
}

// startsStatement tells by a semicolon, or by a line break between the end of one operand and a name.
func (t Token) startsStatement() bool {
	before := t.Previous()
	if before.Kind() == None || before.Kind() == Markup || before.Is(";") {
		return true
	}
	return t.Kind() == Name && !before.closesHead() && (before.Is("}") || t.data().startsLine && before.data().endsOperand)
}

// closesHead reports whether a token is the last parenthesis of if (…), for (…) or while (…).
func (t Token) closesHead() bool {
	keyword := t.Opener().Previous()
	if keyword.Is("await") {
		keyword = keyword.Previous()
	}
	return t.Is(")") && keyword.Is("if", "for", "while", "with", "switch", "catch") && !keyword.IsMember()
}
