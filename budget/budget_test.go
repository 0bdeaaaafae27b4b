package budget_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
)

// The reference works as JavaScript does: on UTF-16 units, with ECMA-262's WhiteSpace and LineTerminator.
var (
	jsSpace = []uint16{
		0x09, 0x0A, 0x0B, 0x0C, 0x0D, 0x20, 0xA0, 0x1680, 0x2000, 0x2001, 0x2002, 0x2003, 0x2004, 0x2005, 0x2006,
		0x2007, 0x2008, 0x2009, 0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF,
	}
	lineBreak = regexp.MustCompile(`\r?\n`)
)

func jsTrim(text string) []uint16 {
	units := utf16.Encode([]rune(text))
	for len(units) > 0 && slices.Contains(jsSpace, units[0]) {
		units = units[1:]
	}
	for len(units) > 0 && slices.Contains(jsSpace, units[len(units)-1]) {
		units = units[:len(units)-1]
	}
	return units
}

func jsLines(units []uint16) []string {
	if len(units) == 0 {
		return nil
	}
	return lineBreak.Split(string(utf16.Decode(units)), -1)
}

func texts(t *rapid.T) string {
	pieces := []string{"a", "é", "字", "📝", " ", "\n", "\r\n", "\r", "\u0085", "\u200B", "\u2028", "\uFEFF"}
	var text strings.Builder
	for range rapid.IntRange(0, 8).Draw(t, "runs") {
		count := rapid.SampledFrom([]int{1, 2, 39, 79, 1599, 3199}).Draw(t, "count")
		text.WriteString(strings.Repeat(rapid.SampledFrom(pieces).Draw(t, "piece"), count))
	}
	return text.String()
}

func TestTrimTakesWhatJavaScriptTakes(t *testing.T) {
	for r := range rune(0x10000) {
		if got, want := budget.Trim(string(r)) == "", slices.Contains(jsSpace, uint16(r)); got != want {
			t.Errorf("%U: trimmed = %t", r, got)
		}
	}
}

func TestMeasureEqualsJavaScript(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := texts(t)
		units := jsTrim(text)
		if got, want := budget.Measure(text), (budget.Usage{Units: len(units), Lines: len(jsLines(units))}); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestWhatIsNotLostIsWhatTheHostKeeps(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text, byLines := texts(t), rapid.Bool().Draw(t, "byLines")
		start, end := budget.Lost(text, byLines)
		got, want := text[end-len(budget.Trim(text)):start], jsTrim(text)
		if byLines {
			lines := jsLines(want)
			want = utf16.Encode([]rune(strings.Join(lines[:min(len(lines), budget.MaxLines)], "\n")))
			got = lineBreak.ReplaceAllString(got, "\n")
			if strings.HasPrefix(text[start:], "\n") {
				got = strings.TrimSuffix(got, "\r")
			}
		}
		halfCharacter := "\uFFFD"
		if kept := strings.TrimSuffix(string(utf16.Decode(want[:min(len(want), budget.MaxUnits)])), halfCharacter); got != kept {
			t.Fatalf("kept %d bytes, want %d", len(got), len(kept))
		}
	})
}
