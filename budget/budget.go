// Package budget measures a plugin's agent instructions as the Weavetab SDK does, and finds where the
// host cuts them.
package budget

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// The limits, each of which is itself allowed. A unit is a UTF-16 code unit, so an emoji counts twice.
const (
	MinUnits = 20
	MaxUnits = 3200
	MaxLines = 80

	// NearPercent is the share of a limit from which it counts as approached.
	NearPercent = 90
)

// Usage is the size of a text without the white space around it.
type Usage struct{ Units, Lines int }

// Measure counts as the SDK's auditInstructions does: CRLF is two units, and only LF ends a line.
func Measure(text string) Usage {
	text = Trim(text)
	if text == "" {
		return Usage{}
	}
	return Usage{Units: source.UTF16Len(text), Lines: strings.Count(text, "\n") + 1}
}

// Fits reports whether the SDK accepts a text of this size.
func (u Usage) Fits() bool { return MinUnits <= u.Units && u.Units <= MaxUnits && u.Lines <= MaxLines }

// Trim is JavaScript's trim, which unlike Go's takes U+FEFF and leaves U+0085.
func Trim(text string) string { return strings.TrimFunc(text, isSpace) }

func isSpace(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) }

// Lost returns the bytes [start, end) of text that the host drops. A host that clamps by lines joins
// them again with LF, so that there the CR of a CRLF is free. A character cut in half counts as lost.
func Lost(text string, byLines bool) (start, end int) {
	end = len(strings.TrimRightFunc(text, isSpace))
	first := end - len(Trim(text))
	used := Usage{Lines: 1}
	for i, r := range text[first:end] {
		if byLines && strings.HasPrefix(text[first+i:], "\r\n") {
			continue
		}
		used.Units += utf16.RuneLen(r)
		if r == '\n' {
			used.Lines++
		}
		if used.Units > MaxUnits || byLines && used.Lines > MaxLines {
			return first + i, end
		}
	}
	return end, end
}
