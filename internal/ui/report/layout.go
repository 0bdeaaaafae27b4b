package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

// Widths are in terminal cells.
const (
	maxExcerpt = 110
	leadIn     = 30 // what a line that is too long keeps before the marked part
	ellipsis   = "..."
	tab        = "    "
)

// A laidOut is an excerpt as a terminal shows it.
type laidOut struct {
	text           string
	indent, marked int // the cells before the underline, and under it
}

func layOut(e finding.Excerpt) laidOut {
	before, marked, after := displayed(e.Before), displayed(e.Marked), displayed(e.After)
	indent, width := uniseg.StringWidth(before), uniseg.StringWidth(marked)
	if e.CutBefore || indent > leadIn && indent+width >= maxExcerpt {
		before = ellipsis + keepEnd(before, indent, leadIn)
		indent = uniseg.StringWidth(before)
	}
	rest, restWidth := keepStart(marked+after, maxExcerpt-indent)
	if e.CutAfter || len(rest) < len(marked)+len(after) {
		rest += ellipsis
	}
	return laidOut{strings.TrimRight(plain.Disarm(before+rest), " "), indent, max(1, min(width, restWidth))}
}

func displayed(text string) string { return plain.Visible(strings.ReplaceAll(text, "\t", tab)) }

// shorten cuts text to a width, between characters as a reader sees them.
func shorten(text string, width int) string {
	if len(text) <= width { // it cannot be too wide
		return text
	}
	if kept, _ := keepStart(text, width); len(kept) < len(text) {
		return kept + ellipsis
	}
	return text
}

// keepStart returns the longest start of text that fits in limit, and its width.
func keepStart(text string, limit int) (string, int) {
	const maxBytesPerCell = 16 // combining marks take no room, and can be piled up without end
	total := 0
	for rest, state := text, -1; rest != ""; {
		_, next, width, nextState := uniseg.FirstGraphemeClusterInString(rest, state)
		if total+width > limit || len(text)-len(next) > limit*maxBytesPerCell {
			return text[:len(text)-len(rest)], total
		}
		total, rest, state = total+width, next, nextState
	}
	return text, total
}

// keepEnd returns the longest end of text that fits in limit. It always drops the first character,
// which the worker's cut may have split.
func keepEnd(text string, total, limit int) string {
	for state := -1; text != "" && (state == -1 || total > limit); {
		var width int
		_, text, width, state = uniseg.FirstGraphemeClusterInString(text, state)
		total -= width
	}
	return text
}
