package excerpt

import (
	"strconv"
	"unicode/utf16"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Hasher remembers the hashes of each file's lines.
type Hasher map[*source.File]*lineHashes

// LineHash returns SARIF's primaryLocationLineHash for the line on which a span starts. GitHub's
// upload action warns about any value that differs from the one it computes, so this matches it.
func (h Hasher) LineHash(span source.Span) string {
	known := h[span.File]
	if known == nil {
		known = &lineHashes{seen: map[uint64]int{}}
		h[span.File] = known
	}
	line := span.File.LineAt(span.Start)
	for len(known.lines) < line {
		start := 0 // a byte order mark counts
		if len(known.lines) > 0 {
			start = span.File.Line(len(known.lines) + 1).Start
		}
		hash := hashFrom(span.File.Text[start:])
		known.seen[hash]++
		known.lines = append(known.lines, lineHash{hash, known.seen[hash]})
	}
	found := known.lines[line-1]
	return strconv.FormatUint(found.hash, 16) + ":" + strconv.Itoa(found.occurrence)
}

type lineHashes struct {
	lines []lineHash // as far as has been asked
	seen  map[uint64]int
}

type lineHash struct {
	hash       uint64
	occurrence int // from 1
}

// hashFrom hashes the first UTF-16 units of text, without blanks and with every line break as LF.
func hashFrom(text string) uint64 {
	const window, multiplier, endOfFile = 100, 37, 0xFFFF
	var buffer [window + 2]uint16
	units := buffer[:0]
	for i, r := range text {
		if len(units) >= window {
			break
		}
		switch {
		case r == ' ', r == '\t', r == '\n' && i > 0 && text[i-1] == '\r':
		case r == '\r':
			units = append(units, '\n')
		default:
			units = utf16.AppendRune(units, r)
		}
	}
	buffer[len(units)] = endOfFile
	var hash uint64
	for _, unit := range buffer[:window] {
		hash = hash*multiplier + uint64(unit)
	}
	return hash
}
