package js

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

const (
	maxJSXTries = 200
	maxJSXDepth = 500
)

// tryElement reads a JSX element, or else just the "<", as in TypeScript's <T,>(x: T) => x.
func (s *scanner) tryElement() {
	before := *s
	if s.element() {
		s.tokens[len(s.tokens)-1].endsOperand = true
		return
	}
	before.jsxTries = s.jsxTries - 1
	*s = before
	s.operator()
}

func (s *scanner) element() bool {
	s.jsxDepth++
	defer func() { s.jsxDepth-- }()
	isEmpty, ok := s.tag()
	for ok && !isEmpty && s.jsxDepth < maxJSXDepth {
		// JSX allows neither > nor } in text, which gives away the type <T>(x: T) => T.
		length := strings.IndexAny(s.text[s.at:], "<{>}")
		switch {
		case length < 0:
			return false
		case length > 0:
			s.add(Text, s.at+length, false)
		case s.text[s.at] == '{':
			ok = s.braces()
		case strings.HasPrefix(s.text[s.at:], "</"):
			_, ok = s.tag()
			return ok
		default:
			ok = s.text[s.at] == '<' && s.element()
		}
	}
	return ok && isEmpty
}

// tag reads from a "<" to its ">", and reports whether that is a "/>".
func (s *scanner) tag() (isEmpty, ok bool) {
	s.add(Punctuation, s.at+1, false)
	for s.skipSpace() {
		switch c := s.text[s.at]; {
		case c == '>':
			isEmpty = s.last().Is("/")
			s.add(Punctuation, s.at+1, false)
			return isEmpty, true
		case isNameByte(c):
			s.add(Name, s.nameEnd(s.at+1), false)
		case c == '"' || c == '\'': // it has no escapes, and may span lines
			s.add(String, s.past(string(c), s.at+1), false)
		case c == '{':
			if !s.braces() {
				return false, false
			}
		case c == '<':
			s.typeArguments()
		case strings.IndexByte("/=.:-", c) >= 0:
			s.add(Punctuation, s.at+1, false)
		default:
			return false, false
		}
	}
	return false, false
}

// typeArguments reads the <Row> of <Table<Row> rows={rows} />.
func (s *scanner) typeArguments() {
	for depth := 0; s.skipSpace(); {
		switch s.text[s.at] {
		case '<':
			depth++
		case '>':
			depth--
		default:
			s.token()
			continue
		}
		s.add(Punctuation, s.at+1, false)
		if depth == 0 {
			return
		}
	}
}

// braces reads the code from a "{" to its "}".
func (s *scanner) braces() bool {
	opener := len(s.tokens)
	for s.skipSpace() {
		s.token()
		if s.tokens[opener].closer > 0 {
			return true
		}
	}
	return false
}

// page reads HTML or a template for it: its scripts as code, and the rest as Markup.
func (s *scanner) page() {
	if body := strings.TrimPrefix(s.text, source.BOM); strings.HasPrefix(body, "---") && strings.HasSuffix(s.file.Path, ".astro") {
		s.embedded(len(s.text)-len(body)+len("---"), "\n---")
	}
	for from := s.at; ; {
		skipped := strings.IndexByte(s.text[from:], '<')
		if skipped < 0 {
			break
		}
		from += skipped
		switch {
		case strings.HasPrefix(s.text[from:], "<!--"):
			s.markup(from)
			s.comment(s.past("-->", from+len("<!")))
		case hasPrefixFold(s.text[from:], "<script") && s.nameEnd(from+1) == from+len("<script"):
			s.embedded(s.tagEnd(from), "</script")
		}
		from = max(from+1, s.at)
	}
	s.markup(len(s.text))
}

// tagEnd passes over the quoted ">" of <script generic="T extends Array<U>">.
func (s *scanner) tagEnd(i int) int {
	for i < len(s.text) && s.text[i] != '>' {
		if c := s.text[i]; c == '"' || c == '\'' {
			i = s.past(string(c), i+1)
		} else {
			i++
		}
	}
	return min(i+1, len(s.text))
}

func (s *scanner) markup(end int) {
	if end > s.at {
		s.add(Markup, end, false)
	}
}

// embedded reads code from an offset up to a closing mark.
func (s *scanner) embedded(start int, closing string) {
	s.markup(start)
	end := start
	for end < len(s.text) && (s.text[end] != closing[0] || !hasPrefixFold(s.text[end:], closing)) {
		end++
	}
	s.text = s.text[:end]
	s.script()
	s.text, s.open = s.file.Text, -1
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
