// Package excerpt copies from a package's files what a report shows of them, so that the process
// that writes the report never opens one.
package excerpt

import (
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// reach is how many bytes of a long line are kept on each side of a span's start: more than a
// terminal shows, in any script.
const reach = 400

// A Taker remembers what it has worked out about each file. The zero value is not usable.
type Taker struct {
	masked map[*source.File]string
	hashes map[*source.File]*lineHashes
}

// NewTaker returns a Taker for one lint.
func NewTaker() *Taker {
	return &Taker{masked: map[*source.File]string{}, hashes: map[*source.File]*lineHashes{}}
}

// Of returns the excerpt for a span.
func (t *Taker) Of(span source.Span) finding.Excerpt {
	text, ok := t.masked[span.File]
	if !ok {
		// The whole file, because a cut or a line break may fall inside a credential.
		text = secret.Mask(span.File.Text)
		t.masked[span.File] = text
	}
	line := span.File.Line(span.File.LineAt(span.Start))
	start := min(max(span.Start, line.Start), line.End)
	from := max(line.Start, characterStart(text, start-reach))
	to := min(line.End, characterStart(text, start+reach))
	end := min(max(span.End, start), to)
	return finding.Excerpt{
		Before: text[from:start], Marked: text[start:end], After: text[end:to],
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
