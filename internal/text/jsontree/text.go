package jsontree

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// SpanOf returns where the bytes [start, end) of a string's Text are written. That is exact for a
// JSON string, a JavaScript literal and a whole text file; for a computed string it is v.Span.
func (v *Value) SpanOf(start, end int) source.Span {
	written, base := v.Span.Text(), v.Span.Start
	if written == v.Text && v.Span.IsValid() {
		return v.Span.File.Span(base+start, base+end)
	}
	if len(written) < 2 || !strings.ContainsAny(written[:1], "\"'`") {
		return v.Span
	}
	found := v.Span
	at, closingQuote := 1, len(written)-1
	for decoded := 0; ; {
		if decoded <= start {
			found.Start = base + at
		}
		if decoded >= end {
			found.End = base + at
			return found
		}
		text, size := unescape(written[at:closingQuote])
		if size == 0 || !strings.HasPrefix(v.Text[decoded:], text) {
			return v.Span
		}
		decoded, at = decoded+len(text), at+size
	}
}

// unescape returns the first character of a literal's body, and how many bytes it takes there.
func unescape(body string) (string, int) {
	switch {
	case body == "":
		return "", 0
	case strings.HasPrefix(body, "\r\n"): // a template literal reads it as LF
		return "\n", 2
	case body[0] != '\\':
		r, size := utf8.DecodeRuneInString(body)
		return string(r), size
	case strings.HasPrefix(body, "\\\n"):
		return "", 2
	case strings.HasPrefix(body, "\\\r\n"):
		return "", 3
	}
	if r, size := codeEscape(body); size > 0 {
		low, lowSize := codeEscape(body[size:])
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return string(pair), size + lowSize
		}
		return string(r), size
	}
	r, size := utf8.DecodeRuneInString(body[1:])
	if i := strings.IndexRune("bfnrtv0", r); i >= 0 {
		r = rune("\b\f\n\r\t\v\x00"[i])
	}
	return string(r), size + 1
}

// codeEscape reads \u{X}, \uXXXX or \xXX. The size is 0 for anything else.
func codeEscape(body string) (r rune, size int) {
	var digits string
	switch {
	case strings.HasPrefix(body, `\u{`) && strings.Contains(body, "}"):
		size = strings.Index(body, "}") + 1
		digits = body[3 : size-1]
	case strings.HasPrefix(body, `\u`) && len(body) >= 6:
		digits, size = body[2:6], 6
	case strings.HasPrefix(body, `\x`) && len(body) >= 4:
		digits, size = body[2:4], 4
	}
	code, err := strconv.ParseUint(digits, 16, 21)
	if err != nil {
		return 0, 0
	}
	return rune(code), size
}
