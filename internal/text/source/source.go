// Package source holds the text of linted files and addresses ranges in it.
package source

import (
	"cmp"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// BOM is the UTF-8 byte order mark. Editors hide it, so it takes no column.
const BOM = "\uFEFF"

// A File is the text of one file, exactly as saved unless that was in UTF-16.
type File struct {
	Path string // relative to the package root, with forward slashes
	Text string
	// UTF16 says that Text was converted. It then starts with BOM.
	UTF16 bool

	indexOnce  sync.Once
	lineStarts []int  // byte offsets
	wide       []mark // the end of each non-ASCII character, so that a column on a long line is cheap

	digestOnce sync.Once
	digest     Digest

	derived sync.Map // by the nil pointer of the result's type
}

// Derive returns what compute makes of a file, and keeps it with the file: one result for each type.
// Racing callers may each compute it, and all get the same one.
func Derive[T any](f *File, compute func() *T) *T {
	key := (*T)(nil)
	result, ok := f.derived.Load(key)
	if !ok {
		result, _ = f.derived.LoadOrStore(key, compute())
	}
	return result.(*T)
}

// A mark is one place, counted from the start of the file in bytes and in UTF-16 units.
type mark struct{ bytes, units int }

// A Position is a place in a file. Both fields start at 1, and Column counts UTF-16 units.
type Position struct {
	Line, Column int
}

// A Span is a range of bytes in a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// Span returns the range [start, end) of f.
func (f *File) Span(start, end int) Span { return Span{File: f, Start: start, End: end} }

// Top returns an empty span at the start of f, for findings about the file as a whole.
func (f *File) Top() Span { return f.Span(f.start(), f.start()) }

// start returns the offset after any byte order mark.
func (f *File) start() int { return len(f.Text) - len(strings.TrimPrefix(f.Text, BOM)) }

// LineCount returns the number of lines; text after the last line break counts even when empty.
func (f *File) LineCount() int { return len(f.lines()) }

// Line returns the span of a line (from 1), without its line break.
func (f *File) Line(line int) Span {
	starts := f.lines()
	line = min(max(line, 1), len(starts))
	start, end := starts[line-1], len(f.Text)
	if line < len(starts) {
		end = starts[line]
	}
	for end > start && (f.Text[end-1] == '\n' || f.Text[end-1] == '\r') {
		end--
	}
	return f.Span(start, end)
}

// LineAt returns the line (from 1) that holds a byte offset.
func (f *File) LineAt(offset int) int { return max(sort.SearchInts(f.lines(), offset+1), 1) }

// Position converts a byte offset.
func (f *File) Position(offset int) Position {
	offset = min(max(offset, f.lines()[0]), len(f.Text))
	line := f.LineAt(offset)
	return Position{Line: line, Column: f.unitsBefore(offset) - f.unitsBefore(f.lines()[line-1]) + 1}
}

// Offset is the inverse of Position. A column past the end of its line means the end of that line.
func (f *File) Offset(at Position) int {
	line := f.Line(at.Line)
	units := f.unitsBefore(line.Start) + max(at.Column-1, 0)
	from := f.lastMark(func(m mark) bool { return m.units > units })
	offset := min(from.bytes+units-from.units, line.End)
	if _, size := utf8.DecodeRuneInString(f.Text[max(offset-1, line.Start):line.End]); offset > line.Start && size == utf8.UTFMax {
		offset-- // the column splits a surrogate pair
	}
	return offset
}

func (f *File) unitsBefore(offset int) int {
	from := f.lastMark(func(m mark) bool { return m.bytes > offset })
	return from.units + offset - from.bytes
}

func (f *File) lastMark(isPast func(mark) bool) mark {
	return f.wide[sort.Search(len(f.wide), func(i int) bool { return isPast(f.wide[i]) })-1]
}

// lines splits at LF, CRLF and CR, as editors and the language server protocol do.
func (f *File) lines() []int {
	f.indexOnce.Do(func() {
		text := f.Text
		f.lineStarts = append(make([]int, 0, 1+strings.Count(text, "\n")), f.start())
		f.wide = []mark{{}}
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case '\r' < c && c < utf8.RuneSelf:
			case c == '\n', c == '\r' && !strings.HasPrefix(text[i+1:], "\n"):
				f.lineStarts = append(f.lineStarts, i+1)
			case c >= utf8.RuneSelf:
				last := f.wide[len(f.wide)-1]
				r, size := utf8.DecodeRuneInString(text[i:])
				f.wide = append(f.wide, mark{bytes: i + size, units: last.units + i - last.bytes + utf16.RuneLen(r)})
				i += size - 1
			}
		}
	})
	return f.lineStarts
}

// IsValid reports whether s is somewhere.
func (s Span) IsValid() bool { return s.File != nil }

// Text returns the text that s covers.
func (s Span) Text() string {
	if !s.IsValid() {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Line returns the line on which s starts, without its line break. That of nowhere is nowhere.
func (s Span) Line() Span {
	if !s.IsValid() {
		return s
	}
	return s.File.Line(s.File.LineAt(s.Start))
}

// Or returns s, or fallback when s is nowhere.
func (s Span) Or(fallback Span) Span {
	if s.IsValid() {
		return s
	}
	return fallback
}

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.IsValid() && s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// UTF16Len returns JavaScript's length of text.
func UTF16Len(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// UTF16Offset returns how many bytes the first units UTF-16 units of text take.
// A character that the count would split is left out.
func UTF16Offset(text string, units int) int {
	offset := 0
	for offset < len(text) {
		r, size := utf8.DecodeRuneInString(text[offset:])
		units -= utf16.RuneLen(r)
		if units < 0 {
			break
		}
		offset += size
	}
	return offset
}

// Compare orders spans by file and then by start. Nowhere comes first.
func Compare(a, b Span) int {
	path := func(s Span) string {
		if !s.IsValid() {
			return ""
		}
		return s.File.Path
	}
	return cmp.Or(cmp.Compare(path(a), path(b)), cmp.Compare(a.Start, b.Start))
}
