package suppress

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

type delimiters struct{ open, close string }

var commentStyles = []delimiters{{"//", "\n"}, {"/*", "*/"}, {"/**", "*/"}, {"<!--", "-->"}}

// isBlank takes in what a paste from a web page or a chat leaves unseen, such as a no-break or zero-width space.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func trim(text string) string { return strings.TrimFunc(text, isBlank) }

func scan(file *source.File) []*Comment {
	var comments []*Comment
	var quotes quoteTracker
	for next := 0; ; {
		skipped := strings.Index(file.Text[next:], Marker)
		if skipped < 0 {
			break
		}
		start := next + skipped
		next = start + len(Marker)
		if comment := parse(file, start, &quotes); comment != nil {
			comments, next = append(comments, comment), comment.Span.End
		}
	}
	return comments
}

// parse returns nil unless the marker at start opens a comment.
func parse(file *source.File, start int, quotes *quoteTracker) *Comment {
	number := file.LineAt(start)
	line := file.Line(number)
	before := strings.TrimRightFunc(file.Text[line.Start:start], isBlank)
	i := slices.IndexFunc(commentStyles, func(style delimiters) bool { return strings.HasSuffix(before, style.open) })
	if i < 0 {
		return nil
	}
	code := strings.TrimSuffix(before, commentStyles[i].open)
	if quote := quotes.openAt(line, line.Start+len(code)); quote != 0 && strings.IndexByte(file.Text[start:line.End], quote) >= 0 {
		return nil // a string that only shows such a comment
	}
	body, rest, _ := strings.Cut(file.Text[start:line.End], commentStyles[i].close)
	ids, reason, _ := strings.Cut(body[len(Marker):], reasonMark)
	comment := &Comment{
		Span:   file.Span(start, start+len(trim(body))),
		Reason: trim(reason),
		line:   number,
	}
	offset := start + len(Marker)
	for id := range strings.FieldsFuncSeq(ids, func(r rune) bool { return r == ',' || isBlank(r) }) {
		if offset += strings.Index(file.Text[offset:], id) + len(id); offset == start+len(Marker+id) {
			comment.Misspelt = file.Span(start, offset)
			break
		}
		comment.Rules = append(comment.Rules, Rule{Span: file.Span(offset-len(id), offset)})
	}
	// JSX writes a comment that stands alone as {/* ... */}.
	if code, rest = trim(code), trim(rest); code == "" && rest == "" || code == "{" && rest == "}" {
		comment.line = codeBelow(file, number)
	}
	return comment
}

// A quoteTracker goes on from where it last stopped, so that a line of many comments is read once.
type quoteTracker struct {
	next  int // the offset of the first byte that has not been read
	quote byte
}

// openAt returns the quotation mark that is open at an offset in a line, or 0. Offsets must not decrease.
func (q *quoteTracker) openAt(line source.Span, offset int) byte {
	if q.next <= line.Start {
		*q = quoteTracker{next: line.Start}
	}
	for ; q.next < offset; q.next++ {
		switch c := line.File.Text[q.next]; {
		case c == '\\':
			q.next++
		case c == q.quote:
			q.quote = 0
		case q.quote == 0 && (c == '"' || c == '\'' || c == '`'):
			q.quote = c
		}
	}
	return q.quote
}

// codeBelow passes over blank lines and other comments, so that comments can be stacked and a long
// reason can go on in further lines.
func codeBelow(file *source.File, line int) int {
	const maxSkipped = 20
	awaited := "" // the end of the comment that is open
	for last := min(line+maxSkipped, file.LineCount()); line < last; {
		line++
		text := trim(file.Line(line).Text())
		if i := slices.IndexFunc(commentStyles, func(style delimiters) bool { return strings.HasPrefix(text, style.open) }); awaited == "" && i >= 0 {
			awaited = commentStyles[i].close
		}
		_, after, ends := strings.Cut(text+"\n", awaited)
		if trim(after) != "" {
			break
		}
		if ends {
			awaited = ""
		}
	}
	return line
}
