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
	line := f.Excerpt.Before + f.Excerpt.Marked + f.Excerpt.After
	// Adding a sibling below adds a comma.
	parts := []string{f.Rule, strings.TrimSuffix(strings.Join(strings.Fields(line), ""), ",")}
	for i, piece := range strings.Split(f.Message, `"`) {
		if i%2 == 1 {
			parts = append(parts, piece)
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}
