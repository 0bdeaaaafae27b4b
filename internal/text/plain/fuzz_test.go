package plain

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzEscapes(f *testing.F) {
	f.Add(" ::error::\x1b[2J\u202e\xff###[group]")
	f.Add("\u00a0::![a](http://b) <img> \\")
	escaped := regexp.MustCompile(`\\.`)
	f.Fuzz(func(t *testing.T, text string) {
		encoded, _ := json.Marshal(text)
		for _, shown := range []string{Text(text), Markdown(text), JSON(string(encoded))} {
			if strings.ContainsFunc(shown, acts) || !utf8.ValidString(shown) || inlineCommand().MatchString(shown) || strings.HasPrefix(strings.TrimSpace(shown), command) {
				t.Fatalf("%q acts", shown)
			}
		}
		if strings.ContainsAny(escaped.ReplaceAllString(Markdown(text), ""), "[<|`:") {
			t.Fatalf("%q is markup", Markdown(text))
		}
		var decoded string
		if err := json.Unmarshal([]byte(JSON(string(encoded))), &decoded); err != nil || decoded != string([]rune(text)) {
			t.Fatalf("decoded as %q: %v", decoded, err)
		}
	})
}
