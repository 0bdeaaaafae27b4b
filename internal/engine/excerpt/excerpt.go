// Package excerpt copies from a package's files what a report shows of them, so that the process
// that writes the report never opens one.
package excerpt

import (
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// reach is how many bytes of a long line are kept on each side of a span's start: more than a
// terminal shows, in any script.
const reach = 400

// Of returns the excerpt for a span. Masked gives the text of a span with its credentials overwritten.
func Of(span source.Span, masked func(source.Span) string) finding.Excerpt {
	line := span.Line()
	start := min(max(span.Start, line.Start), line.End)
	from := max(line.Start, characterStart(span.File.Text, start-reach))
	to := min(line.End, characterStart(span.File.Text, start+reach))
	end := min(max(span.End, start), to)
	text := masked(span.File.Span(from, to))
	return finding.Excerpt{
		Before: text[:start-from], Marked: text[start-from : end-from], After: text[end-from:],
		CutBefore: from > line.Start, CutAfter: to < line.End,
	}
}

// characterStart moves an offset back to the start of the character that it falls in.
func characterStart(text string, offset int) int {
	for limit := offset - utf8.UTFMax; offset > max(limit, 0) && offset < len(text) && !utf8.RuneStart(text[offset]); {
		offset--
	}
	return offset
}
