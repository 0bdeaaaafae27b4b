// Package plain keeps text from a linted package from acting where it is shown.
package plain

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// The GitHub Actions runner obeys "::" at the start of a line of output.
const command = "::"

// inlineCommand matches what is obeyed anywhere in a line: "##[" by GitHub Actions and Azure Pipelines,
// and "##vso[" by the latter.
var inlineCommand = lazy.Regexp(`##((?i:vso)?\[)`)

// Text returns one line that a terminal or a CI log only displays. Control characters, invisible
// formatting characters and bytes that are not UTF-8 are written as escapes.
func Text(text string) string {
	text = Visible(text)
	if strings.HasPrefix(strings.TrimSpace(text), command) {
		text = strings.Replace(text, command, `\x3a:`, 1)
	}
	return Disarm(text)
}

// Disarm is the part of Text that concerns commands in the middle of a line. It puts a musical
// sharp for one "#", which keeps the width.
func Disarm(text string) string { return replaceCommands(text, "#\u266f$1") }

func replaceCommands(text, replacement string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return inlineCommand().ReplaceAllString(text, replacement)
}

// Visible is the part of Text that concerns single characters.
func Visible(text string) string {
	return escape(text, func(character string) string {
		quoted := strconv.QuoteToASCII(character)
		return quoted[1 : len(quoted)-1]
	})
}

// Markdown returns text that renders as itself, also in a table cell, with no link, image or HTML.
func Markdown(text string) string {
	var out strings.Builder
	for _, r := range Text(text) {
		// The last three would make a link of a bare address.
		if strings.ContainsRune("\\`*_[]()<>&|~#!$:.@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// JSON makes the output of encoding/json as safe to print as Text, without changing its meaning.
func JSON(encoded string) string {
	encoded = escape(encoded, func(character string) string {
		if character == "\n" { // layout: the encoder has escaped those in strings
			return character
		}
		var units strings.Builder
		for _, unit := range utf16.Encode([]rune(character)) {
			fmt.Fprintf(&units, `\u%04x`, unit)
		}
		return units.String()
	})
	return replaceCommands(encoded, `#\u0023$1`)
}

func escape(text string, spell func(character string) string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if acts(r) || r == utf8.RuneError && size == 1 {
			out.WriteString(text[copied:i])
			out.WriteString(spell(text[i : i+size]))
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func acts(r rune) bool {
	const nonJoiner, joiner = '\u200c', '\u200d' // Persian, Indic scripts and emoji are spelt with them
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return r != nonJoiner && r != joiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}
