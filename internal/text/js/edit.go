package js

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Prepend returns the edit that writes text just before the token.
func (t Token) Prepend(text string) source.Edit { return insertAt(t.Span().File, t.Span().Start, text) }

// Append returns the edit that writes text just after the token.
func (t Token) Append(text string) source.Edit { return insertAt(t.Span().File, t.Span().End, text) }

// PrependMember returns the edit that adds a member, such as "a: 1", before the one that starts at the
// token. It gets a line of its own if that one has, and comments stay beside what they describe.
func (t Token) PrependMember(member string) source.Edit {
	file, start := t.Span().File, t.Span().Start
	after := t.Previous().Span().End
	lineEnd := strings.IndexAny(file.Text[after:start], "\r\n")
	if lineEnd < 0 || Of(file).CommentAt(after+lineEnd).IsValid() {
		return t.Prepend(member + ", ")
	}
	lineBreak := "\n"
	if file.Text[after+lineEnd] == '\r' {
		lineBreak = "\r\n"
	}
	line := file.Line(file.LineAt(start)).Text()
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return insertAt(file, after+lineEnd, lineBreak+indent+member+",")
}

func insertAt(file *source.File, offset int, text string) source.Edit {
	return source.Edit{Span: file.Span(offset, offset), Text: text}
}
