package plain

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
)

var hostile = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{"\x1b[2J", "\n", "\r", "\u009b", "\u202e", "\u2028", "\U000e0041", "\x7f", ":", "#", "[", "##vso", " ", `\`})
	return strings.Join(rapid.SliceOf(rapid.OneOf(pieces, rapid.String())).Draw(t, "pieces"), "")
})

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[31mb\n":           `a\x1b[31mb\n`,
		"abc\u202edef":           `abc\u202edef`,
		"\xff":                   `\xff`,
		"  ::error::x":           `  \x3a:error::x`,
		"a ##vso[task.complete]": "a #\u266fvso[task.complete]",
		"##[error]":              "#\u266f[error]",
		"std::vector":            "std::vector",
		"名前 👩\u200d💻 مرحبا":      "名前 👩\u200d💻 مرحبا",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTextNeverActs(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		got := Text(hostile.Draw(t, "text"))
		if strings.ContainsFunc(got, acts) || !utf8.ValidString(got) || inlineCommand().MatchString(got) || strings.HasPrefix(strings.TrimSpace(got), command) {
			t.Fatalf("%q", got)
		}
	})
}

func TestJSONKeepsItsMeaning(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := hostile.Draw(t, "text")
		encoded, _ := json.Marshal(text)
		safe := JSON(string(encoded))
		var decoded string
		if err := json.Unmarshal([]byte(safe), &decoded); err != nil || decoded != text || strings.ContainsFunc(safe, acts) || inlineCommand().MatchString(safe) {
			t.Fatalf("%q: %v", safe, err)
		}
	})
}

func TestMarkdown(t *testing.T) {
	if got, want := Markdown("![a](http://x.io) <b> a|b"), `\!\[a\]\(http\://x\.io\) \<b\> a\|b`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
