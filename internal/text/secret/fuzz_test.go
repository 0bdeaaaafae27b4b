package secret

import (
	"slices"
	"strings"
	"testing"
)

func FuzzMask(f *testing.F) {
	for _, p := range slices.Concat(credentials, lookalikes) {
		f.Add(p.starts[0] + strings.Repeat("aB3x", 10))
	}
	f.Add("https://user:pass\\word@example.com/")
	f.Fuzz(func(t *testing.T, text string) {
		masked := Mask(text)
		if len(masked) != len(text) || strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Fatalf("positions have moved in %q", masked)
		}
		for _, match := range Leaks(text) {
			if strings.ContainsFunc(masked[match.hideFrom:match.End], func(r rune) bool { return r > ' ' && r != '*' }) {
				t.Fatalf("%s shows in %q", match.Kind, masked)
			}
		}
	})
}
