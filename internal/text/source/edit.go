package source

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"
)

// An Edit replaces a span with text.
type Edit struct {
	Span Span
	Text string
}

// A Digest identifies the text to which an edit applies.
type Digest [sha256.Size]byte

// Digest returns the digest of f's text.
func (f *File) Digest() Digest {
	f.digestOnce.Do(func() { f.digest = sha256.Sum256([]byte(f.Text)) })
	return f.digest
}

// Apply returns the text of f after edits that do not overlap.
func (f *File) Apply(edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	}) {
		out.WriteString(f.Text[done:edit.Span.Start])
		out.WriteString(edit.Text)
		done = edit.Span.End
	}
	out.WriteString(f.Text[done:])
	return out.String()
}
