package bundle

import (
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// tokenEnd returns the end of the word, string or template that starts at start. Source maps record
// only where tokens begin.
func tokenEnd(text string, start int) int {
	switch {
	case start >= len(text):
		return len(text)
	case isQuote(text[start]):
		return quotedEnd(text, start)
	case !isWordByte(text[start]):
		return start + 1
	}
	end := start
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return end
}

func quotedEnd(text string, start int) int {
	open := []byte{text[start]} // the quotes and braces that are still to be closed
	for i := start + 1; i < len(text); i++ {
		switch inner, c := open[len(open)-1], text[i]; {
		case c == '\\':
			i++
		case c == inner:
			open = open[:len(open)-1]
			if len(open) == 0 {
				return i + 1
			}
		case c == '\n' && len(open) == 1 && inner != '`':
			return i
		case inner == '`' && strings.HasPrefix(text[i:], "${"):
			open, i = append(open, '}'), i+1
		case inner == '}' && c == '{':
			open = append(open, '}')
		case inner == '}' && isQuote(c):
			open = append(open, c)
		}
	}
	return len(text)
}

// foldedEnd extends the end of a string over the strings that are added to it, which esbuild joins into one.
func foldedEnd(text string, end int) int {
	for end > 0 && isQuote(text[end-1]) {
		rest, isSum := strings.CutPrefix(skipSpace(text[end:]), "+")
		rest = skipSpace(rest)
		if !isSum || rest == "" || !isQuote(rest[0]) {
			break
		}
		end = tokenEnd(text, len(text)-len(rest))
	}
	return end
}

// maxHead is in bytes. A longer function head is shown by its first word.
const maxHead = 400

// headEnd returns the end of the parameters of the function that begins at start, or else start.
func headEnd(text string, start int) int {
	depth := 0
	for i := start; i < min(len(text), start+maxHead); i = tokenEnd(text, i) {
		switch {
		case text[i] == '(':
			depth++
		case text[i] == ')':
			depth--
			if depth <= 0 {
				return i + 1
			}
		case depth == 0 && strings.HasPrefix(text[i:], "=>"):
			return start + len(strings.TrimRight(text[start:i], " "))
		}
	}
	return start
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= utf8.RuneSelf || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// skipSpace drops leading white space and comments.
func skipSpace(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\r\n")
		switch {
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[2:], "*/")
		case strings.HasPrefix(text, "//"):
			_, text, _ = strings.Cut(text, "\n")
		default:
			return text
		}
	}
}

// JavaScript, and so esbuild and goja, also end a line at U+2028 and U+2029. Editors do not.
var separatorsAsBreaks = strings.NewReplacer("\u2028", "  \n", "\u2029", "  \n")

// withScriptLines returns a file with the same offsets whose lines are JavaScript's.
func withScriptLines(file *source.File) *source.File {
	if !strings.Contains(file.Text, "\u2028") && !strings.Contains(file.Text, "\u2029") {
		return file
	}
	return &source.File{Text: separatorsAsBreaks.Replace(file.Text)}
}

func lineStart(file *source.File, line int) int { return withScriptLines(file).Line(line).Start }
