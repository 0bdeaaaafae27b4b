package finding

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Fingerprint identifies a finding within its file by its rule, the text of its line and the values
// that its message quotes. It survives moved and re-indented lines, and messages that are reworded.
// Two findings may share one.
func (f *Finding) Fingerprint() string {
	if f.Sealed != "" {
		return f.Sealed
	}
	line := f.Excerpt.Before + f.Excerpt.Marked + f.Excerpt.After
	// Adding a sibling below adds a comma.
	parts := append([]string{f.Rule, strings.TrimSuffix(strings.Join(strings.Fields(line), ""), ",")}, Quoted(f.Message)...)
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// A Share is one tool's part in a finding that names several.
type Share struct {
	Fingerprint string
	// Formerly are the entries by which a baseline of an earlier release accepts it.
	Formerly []Entry
}

// An Entry identifies a finding of a known rule in a baseline.
type Entry struct{ File, Fingerprint string }

// Quoted returns the values that a message quotes.
func Quoted(message string) (values []string) {
	for i, piece := range strings.Split(message, `"`) {
		if i%2 == 1 {
			values = append(values, piece)
		}
	}
	return values
}
