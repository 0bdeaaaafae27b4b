package manifest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// MaxDepth is how many arrays and objects may be open at once. Real manifests reach about 15.
const MaxDepth = 200

const whitespace = " \t\r\n"

func isWhitespace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// ParseText reads JSON that has no file of its own. It returns nil unless the text is valid.
func ParseText(text string) *jsontree.Value { return Parse(&source.File{Text: text}).Root }

// Parse reads a file. The parser is our own because the libraries for JSON with comments recurse
// without limit, and word their errors for programmers.
func Parse(file *source.File) *Document {
	p := parser{Document: &Document{File: file}, text: file.Text, at: file.Top().Start}
	p.skipTrivia()
	if p.atEnd() {
		p.fail(file.Top(), "the file holds no JSON value")
	}
	root := p.value(0)
	p.skipTrivia()
	if !p.atEnd() {
		p.expected("the end of the file")
	}
	if p.Err == nil {
		p.Root = root
	}
	return p.Document
}

// After its first error a parser stands at the end of the text, so every loop ends by itself.
type parser struct {
	*Document
	text string
	at   int // byte offset
	// members holds those of the objects that are open, so that each object allocates its own once.
	members []jsontree.Member
}

func (p *parser) atEnd() bool { return p.at >= len(p.text) }

func (p *parser) sees(prefix string) bool { return strings.HasPrefix(p.text[p.at:], prefix) }

func (p *parser) take(prefix string) bool {
	seen := p.sees(prefix)
	if seen {
		p.at += len(prefix)
	}
	return seen
}

func (p *parser) skipTrivia() {
	for {
		for !p.atEnd() && isWhitespace(p.text[p.at]) {
			p.at++
		}
		start := p.at
		switch {
		case p.take("//"):
			for !p.atEnd() && !p.sees("\n") && !p.sees("\r") {
				p.at++
			}
		case p.take("/*"):
			length := strings.Index(p.text[p.at:], "*/")
			if length < 0 {
				p.fail(p.File.Span(start, p.at), "this comment is never closed")
				return
			}
			p.at += length + len("*/")
		default:
			return
		}
		p.Comments = append(p.Comments, p.File.Span(start, p.at))
	}
}

func (p *parser) value(depth int) *jsontree.Value {
	start := p.at
	value := &jsontree.Value{}
	switch {
	case depth == MaxDepth && (p.sees("{") || p.sees("[")):
		p.fail(p.token(), "arrays and objects nest deeper than the limit of %d", MaxDepth)
	case p.take("{"):
		value.Kind = jsontree.Object
		outer := len(p.members)
		p.list("}", func() {
			member := p.member(depth + 1)
			p.members = append(p.members, member)
		})
		value.Members, p.members = append(value.Members, p.members[outer:]...), p.members[:outer]
	case p.take("["):
		value.Kind = jsontree.Array
		p.list("]", func() { value.Items = append(value.Items, p.value(depth+1)) })
	case p.sees(`"`):
		value.Kind, value.Text = jsontree.String, p.quoted()
	default:
		p.literal(value)
	}
	value.Span = p.File.Span(start, p.at)
	return value
}

// list reads what follows an opening bracket.
func (p *parser) list(closer string, element func()) {
	opener := p.File.Span(p.at-1, p.at)
	for p.skipTrivia(); !p.take(closer); {
		if p.atEnd() {
			p.fail(opener, "this %q is never closed", opener.Text())
			return
		}
		element()
		end := p.at
		p.skipTrivia()
		switch comma := p.at; {
		case p.take(","):
			p.skipTrivia()
			if p.sees(closer) {
				p.TrailingCommas = append(p.TrailingCommas, p.File.Span(comma, comma+1))
			}
		case p.sees(closer), p.atEnd():
		case p.at > end && (p.sees(`"`) || p.sees("{") || p.sees("[")):
			p.fail(p.File.Span(end, end), "a comma is missing here")
		default:
			p.expected(fmt.Sprintf(`"," or %q`, closer))
		}
	}
}

func (p *parser) member(depth int) jsontree.Member {
	start := p.at
	if !p.sees(`"`) {
		p.expected("a key in double quotes")
		return jsontree.Member{}
	}
	member := jsontree.Member{Key: p.quoted()}
	member.KeySpan = p.File.Span(start, p.at)
	p.skipTrivia()
	if !p.take(":") {
		p.expected(`":" after the key`)
	}
	p.skipTrivia()
	member.Value = p.value(depth)
	return member
}

func (p *parser) quoted() string {
	start, plain := p.at, true
	for p.at++; !p.take(`"`); {
		switch {
		case p.atEnd() || p.text[p.at] == '\n' || p.text[p.at] == '\r':
			p.fail(p.File.Span(start, p.at), `this string is not closed on its line (a line break is written \n)`)
			return ""
		case p.text[p.at] < ' ':
			p.fail(p.token(), `a string cannot hold the control character %U (it is written \u%04[1]x)`, p.text[p.at])
		case p.text[p.at] == '\\':
			plain = false
			p.escape()
		default:
			p.at++
		}
	}
	text := p.text[start+1 : p.at-1]
	if !plain || !utf8.ValidString(text) {
		var decoded string
		_ = json.Unmarshal([]byte(p.text[start:p.at]), &decoded) // the loop has checked it
		return decoded
	}
	return text
}

func (p *parser) escape() {
	start := p.at
	p.at++
	if p.take("u") {
		if _, err := strconv.ParseUint(p.text[p.at:min(p.at+4, len(p.text))], 16, 16); err != nil {
			p.fail(p.File.Span(start, p.at), `\u needs four hexadecimal digits (a backslash is written \\)`)
		}
		return
	}
	escaped, size := utf8.DecodeRuneInString(p.text[p.at:])
	p.at += size
	if !strings.ContainsRune(`"\/bfnrt`, escaped) {
		p.fail(p.File.Span(start, p.at), `JSON has no such escape (a backslash is written \\)`)
	}
}

func (p *parser) literal(value *jsontree.Value) {
	word := p.token().Text()
	switch {
	case word == "null":
		value.Kind = jsontree.Null
	case word == "true" || word == "false":
		value.Kind, value.Bool = jsontree.Bool, word == "true"
	case json.Valid([]byte(word)):
		value.Kind = jsontree.Number
		value.Number, _ = strconv.ParseFloat(word, 64) // out of range is infinite, as in JavaScript
	default:
		p.expected("a value")
		return
	}
	p.at += len(word)
}

// token is the word or single character at which the parser stands.
func (p *parser) token() source.Span {
	rest := p.text[p.at:]
	length := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("+-._$", r)
	}))
	if length == 0 {
		_, length = utf8.DecodeRuneInString(rest)
	}
	return p.File.Span(p.at, p.at+length)
}

func (p *parser) expected(what string) {
	token := p.token()
	found := fmt.Sprintf("%.40q", token.Text())
	switch first, _ := utf8.DecodeRuneInString(token.Text()); {
	case p.atEnd():
		found = "the end of the file"
	case p.sees("<<<<<<<"):
		found = "the marker of a merge conflict"
	case first == '\'':
		found = "a single quote (JSON has only double quotes)"
	case unicode.In(first, unicode.Pi, unicode.Pf):
		found = "a curly quote (JSON has only straight ones)"
	case !unicode.IsPrint(first):
		found = fmt.Sprintf("the invisible character %U", first)
	}
	p.fail(token, "expected %s, but found %s", what, found)
}

func (p *parser) fail(span source.Span, format string, args ...any) {
	if p.Err == nil {
		p.Err = &SyntaxError{Span: span, Message: fmt.Sprintf(format, args...)}
	}
	p.at = len(p.text)
}
