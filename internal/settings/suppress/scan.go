package suppress

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

type delimiters struct{ open, close string }

var commentStyles = []delimiters{{"//", "\n"}, {"/*", "*/"}, {"/**", "*/"}, {"<!--", "-->"}}

// isBlank takes in what a paste from a web page or a chat leaves unseen, such as a no-break or zero-width space.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func trim(text string) string { return strings.TrimFunc(text, isBlank) }

func scan(file *source.File) []*Comment {
	var comments []*Comment
	for next := 0; ; {
		skipped := strings.Index(file.Text[next:], Marker)
		if skipped < 0 {
			break
		}
		start := next + skipped
		next = start + len(Marker)
		if comment := parse(file, start); comment != nil {
			comments, next = append(comments, comment), comment.Span.End
		}
	}
	return comments
}

// parse returns nil unless the marker at start opens a comment.
func parse(file *source.File, start int) *Comment {
	number := file.LineAt(start)
	line := file.Line(number)
	before := strings.TrimRightFunc(file.Text[line.Start:start], isBlank)
	i := slices.IndexFunc(commentStyles, func(style delimiters) bool { return strings.HasSuffix(before, style.open) })
	if i < 0 {
		return nil
	}
	code := strings.TrimSuffix(before, commentStyles[i].open)
	body, rest, _ := strings.Cut(file.Text[start:line.End], commentStyles[i].close)
	ids, reason, _ := strings.Cut(body[len(Marker):], reasonMark)
	comment := &Comment{
		Span:   file.Span(start, start+len(trim(body))),
		Reason: trim(reason),
		line:   number,
	}
	offset := start + len(Marker)
	for id := range strings.FieldsFuncSeq(ids, func(r rune) bool { return r == ',' || isBlank(r) }) {
		offset += strings.Index(file.Text[offset:], id) + len(id)
		if offset == start+len(Marker+id) {
			comment.Misspelt = file.Span(start, offset)
			break
		}
		comment.Rules = append(comment.Rules, Rule{Span: file.Span(offset-len(id), offset)})
	}
	// JSX writes a comment that stands alone as {/* ... */}.
	code, rest = trim(code), trim(rest)
	if code == "" && rest == "" || code == "{" && rest == "}" {
		comment.line = codeBelow(file, number)
	}
	switch token := js.Of(file).At(start); token.Kind() {
	case js.String, js.Template, js.Pattern, js.Text:
		// No comment can stand inside a long text, so there a line that looks like one counts for the text's next line.
		comment.isInText = true
		if comment.line == number || file.Line(comment.line).Start >= token.Span().End {
			return nil
		}
	}
	return comment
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
