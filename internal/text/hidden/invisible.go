// Package hidden finds what, in a text written for a model, a person would not see or would not want.
package hidden

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Run is a stretch of a text. Offsets are in bytes.
type Run struct{ Start, End int }

const (
	nonJoiner, joiner  = '\u200c', '\u200d'
	wordBreak          = '\u200b'
	byteOrderMark      = '\ufeff'
	blackFlag          = '\U0001f3f4'
	firstTag, lastTag  = '\U000e0000', '\U000e007f'
	maxSubdivisionTags = 7 // the longest code of a region's flag
)

var (
	// directionMarks order mixed text. The two overrides, which reverse it, are not among them.
	directionMarks = "\u061c\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
	// blanks are invisible, though Unicode files them as letters or controls.
	blanks = "\u115f\u1160\u3164\uffa0\x1b"

	rightToLeft = []*unicode.RangeTable{unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam}
	unspaced    = []*unicode.RangeTable{unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Han, unicode.Hiragana, unicode.Katakana}
)

func isInvisible(r rune) bool {
	const softHyphen = '\u00ad'
	if r <= softHyphen {
		return r == '\x1b'
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r) ||
		isTag(r) || strings.ContainsRune(blanks, r)
}

func isTag(r rune) bool { return firstTag <= r && r <= lastTag }

// Invisible returns the runs of characters that show as nothing, and that no script or emoji needs.
func Invisible(text string) (runs []Run) {
	hasRightToLeft := sync.OnceValue(func() bool {
		return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && unicode.In(r, rightToLeft...) })
	})
	for next := 0; ; {
		skipped := strings.IndexFunc(text[next:], isInvisible)
		if skipped < 0 {
			return runs
		}
		start := next + skipped
		next = len(text) - len(strings.TrimLeftFunc(text[start:], isInvisible))
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		run := text[start:next]
		switch {
		case start == 0 && run == string(byteOrderMark):
		case start > 0 && isSpelling(before, []rune(run)):
		case strings.Trim(run, directionMarks) == "" && utf8.RuneCountInString(run) <= 3 && hasRightToLeft():
		default:
			runs = append(runs, Run{start, next})
		}
	}
}

// isSpelling reports whether invisible characters are part of how the one before them is written.
func isSpelling(before rune, run []rune) bool {
	if before == blackFlag && run[len(run)-1] == lastTag && len(run) <= maxSubdivisionTags+1 {
		return true
	}
	if unicode.Is(unicode.Variation_Selector, run[0]) && (before > unicode.MaxASCII || strings.ContainsRune("0123456789#*", before)) {
		run = run[1:]
	}
	switch string(run) {
	case "":
		return true
	case string(joiner), string(nonJoiner):
		return before > unicode.MaxASCII
	case string(wordBreak):
		return unicode.In(before, unspaced...)
	default:
		return false
	}
}

// Spelt returns the ASCII text that the tag characters in a text stand for.
func Spelt(text string) string {
	return strings.Map(func(r rune) rune {
		if r < firstTag+' ' || r >= lastTag {
			return -1
		}
		return r - firstTag
	}, text)
}
