package js

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

type scanner struct {
	file     *source.File
	text     string // up to the end of the script being read
	at       int
	tokens   []token
	comments []source.Span
	open     int32 // the index of the innermost open bracket, or -1
	newLine  bool

	// jsxTries is how many more times a "<" may turn out not to open an element; each costs a second reading.
	jsxTries int
	jsxDepth int
}

const bytesPerToken = 4 // few files have fewer, so the list seldom has to grow

func scan(file *source.File) *scanner {
	s := &scanner{file: file, text: file.Text, open: -1, newLine: true, tokens: make([]token, 0, len(file.Text)/bytesPerToken)}
	switch path.Ext(file.Path) {
	case ".ts", ".mts", ".cts": // where <T>x is a cast
		s.script()
	case ".js", ".jsx", ".tsx", ".mjs", ".cjs", "":
		s.jsxTries = maxJSXTries
		s.script()
	default:
		if strings.HasPrefix(strings.TrimPrefix(file.Text, source.BOM), "#!") { // a command may have any name
			s.script()
		} else {
			s.page()
		}
	}
	return s
}

func (s *scanner) script() {
	s.at = len(s.text) - len(strings.TrimPrefix(s.text[s.at:], source.BOM))
	if strings.HasPrefix(s.text[s.at:], "#!") {
		s.at = s.lineEnd(s.at)
	}
	for s.skipSpace() {
		s.token()
	}
}

// skipSpace passes over white space and comments, and reports whether any text is left.
func (s *scanner) skipSpace() bool {
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			s.at++
		case c == '\n' || c == '\r':
			s.at, s.newLine = s.at+1, true
		case c == '/' && s.peek(1) == '/':
			s.comment(s.lineEnd(s.at))
		case c == '/' && s.peek(1) == '*':
			s.comment(s.past("*/", s.at+len("/*")))
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(s.text[s.at:])
			if !isSpace(r) {
				return true
			}
			s.at, s.newLine = s.at+size, s.newLine || r == '\u2028' || r == '\u2029'
		default:
			return true
		}
	}
	return false
}

func (s *scanner) comment(end int) {
	s.newLine = s.newLine || strings.ContainsAny(s.text[s.at:end], "\r\n")
	s.comments = append(s.comments, s.file.Span(s.at, end))
	s.at = end
}

func (s *scanner) token() {
	switch c := s.text[s.at]; {
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		s.add(Number, s.numberEnd(), true)
	case isNameByte(c) || c == '#' || c == '\\':
		end := s.nameEnd(s.at + 1)
		s.add(Name, end, !precedesOperand(s.text[s.at:end]) || s.last().Is(".", "?."))
	case c == '"' || c == '\'':
		s.add(String, s.stringEnd(), true)
	case c == '`':
		s.template()
	case c == '(' || c == '[' || c == '{':
		s.add(Punctuation, s.at+1, false)
		s.enter()
	case c == '}' && s.open >= 0 && s.tokens[s.open].kind == Template:
		s.template()
	case c == ')' || c == ']' || c == '}':
		s.add(Punctuation, s.at+1, true)
		s.leave()
	case c == '/' && s.expectsOperand():
		s.pattern()
	case c == '<' && s.jsxTries > 0 && s.expectsOperand():
		s.tryElement()
	default:
		s.operator()
	}
}

func (s *scanner) add(kind Kind, end int, endsOperand bool) {
	s.tokens = append(s.tokens, token{start: int32(s.at), end: int32(end), link: s.open, kind: kind, startsLine: s.newLine, endsOperand: endsOperand})
	s.at, s.newLine = end, false
}

// enter makes the last token the innermost open bracket.
func (s *scanner) enter() { s.open = int32(len(s.tokens) - 1) }

// leave makes the last token close the innermost open bracket.
func (s *scanner) leave() {
	if s.open < 0 {
		return
	}
	s.tokens[s.open].closer = int32(len(s.tokens) - 1)
	if s.text[s.tokens[s.open].start] == '}' { // every later piece of a template links to its head
		s.open = s.tokens[s.open].link
		s.tokens[len(s.tokens)-1].link = s.open
	}
	s.open = s.tokens[s.open].link
}

func (s *scanner) last() Token {
	return Token{&File{Source: s.file}, s.tokens, len(s.tokens) - 1}
}

// expectsOperand tells /a/ from a division, and <a> from a comparison. After a "}" either may follow,
// and it is far more often a new statement.
func (s *scanner) expectsOperand() bool {
	last := s.last()
	return !last.data().endsOperand || last.Is("}") || last.closesHead()
}

func precedesOperand(name string) bool {
	switch name {
	case "await", "case", "default", "delete", "do", "else", "in", "instanceof", "new", "of", "return", "throw", "typeof", "void", "yield":
		return true
	}
	return false
}

func (s *scanner) operator() {
	c, size := s.text[s.at], 1
	switch rest := s.text[s.at:]; {
	case c == ',' || c == ';' || c == ':':
	case strings.HasPrefix(rest, "..."), strings.HasPrefix(rest, "==="), strings.HasPrefix(rest, "!=="):
		size = 3
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "?.") && !isDigit(s.peek(2)):
		size = 2
	case c == '.' || c == '?' && s.peek(1) != '?':
	default:
		if s.peek(1) == c && strings.IndexByte("+-*&|?<", c) >= 0 {
			size++
		}
		if s.peek(size) == '=' {
			size++
		}
	}
	// a++ and TypeScript's a! leave an operand behind them.
	text := s.text[s.at : s.at+size]
	isPostfix := (text == "++" || text == "--" || text == "!") && !s.newLine && !s.expectsOperand()
	s.add(Punctuation, s.at+size, isPostfix)
}

func (s *scanner) template() {
	isHead := s.text[s.at] == '`'
	end, opens := len(s.text), false
	for i := s.at + 1; i < end; i++ {
		switch c := s.text[i]; {
		case c == '\\':
			i++
		case c == '`':
			end = i + 1
		case c == '$' && strings.HasPrefix(s.text[i:], "${"):
			end, opens = i+len("${"), true
			i++
		}
	}
	if isHead && !opens {
		s.add(String, end, true)
		return
	}
	s.add(Template, end, !opens)
	if !isHead {
		s.leave()
	}
	if opens {
		s.enter()
	}
}

// pattern takes a slash for an operator after all when no pattern ends on its line.
func (s *scanner) pattern() {
	const maxPattern = 1 << 16 // bytes, so that a long line of slashes does not cost its square
	inClass := false
	for i := s.at + 1; i < min(len(s.text), s.at+maxPattern) && s.text[i] != '\n' && s.text[i] != '\r'; i++ {
		switch c := s.text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			s.add(Pattern, s.nameEnd(i+1), true)
			return
		}
	}
	s.operator()
}

// stringEnd ends a string that is never closed with its line.
func (s *scanner) stringEnd() int {
	for i := s.at + 1; i < len(s.text); i++ {
		switch s.text[i] {
		case s.text[s.at]:
			return i + 1
		case '\n', '\r':
			return i
		case '\\':
			i++
			if strings.HasPrefix(s.text[min(i, len(s.text)):], "\r\n") {
				i++
			}
		}
	}
	return len(s.text)
}

func (s *scanner) numberEnd() int {
	end := s.nameEnd(s.at)
	if end < len(s.text) && s.text[end] == '.' {
		end = s.nameEnd(end + 1)
	}
	return end
}

func (s *scanner) nameEnd(i int) int {
	for i < len(s.text) && isNameByte(s.text[i]) {
		size := 1
		if s.text[i] >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(s.text[i:])
			if isSpace(r) {
				break
			}
		}
		i += size
	}
	return i
}

func (s *scanner) lineEnd(from int) int {
	for i := from; i < len(s.text); i++ {
		if c := s.text[i]; c == '\n' || c == '\r' || c == 0xE2 && (strings.HasPrefix(s.text[i:], "\u2028") || strings.HasPrefix(s.text[i:], "\u2029")) {
			return i
		}
	}
	return len(s.text)
}

// past returns the offset after the next mark, or the end of the text.
func (s *scanner) past(mark string, from int) int {
	if i := strings.Index(s.text[from:], mark); i >= 0 {
		return from + i + len(mark)
	}
	return len(s.text)
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= utf8.RuneSelf
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
