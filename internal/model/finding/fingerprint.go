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
	return f.fingerprint(f.Message)
}

// Seal fixes the fingerprint from the present excerpt and a message, so that how much of either is
// masked for display has no effect on a baseline.
func (f *Finding) Seal(message string) { f.Sealed = f.fingerprint(message) }

func (f *Finding) fingerprint(message string) string {
	line := f.Excerpt.Before + f.Excerpt.Marked + f.Excerpt.After
	// Adding a sibling below adds a comma.
	parts := append([]string{f.Rule, strings.TrimSuffix(strings.Join(strings.Fields(line), ""), ",")}, Quoted(message)...)
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// Quoted returns the values that a message quotes.
func Quoted(message string) (values []string) {
	for i, piece := range strings.Split(message, `"`) {
		if i%2 == 1 {
			values = append(values, piece)
		}
	}
	return values
}
