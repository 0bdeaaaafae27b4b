package excerpt

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func spanOf(text, part string) source.Span {
	start := strings.Index(text, part)
	return (&source.File{Text: text}).Span(start, start+len(part))
}

func TestExcerptIsTheFirstLine(t *testing.T) {
	got := Of(spanOf(source.BOM+"let a = {\r\n};\r\n", "{\r\n}"), secret.NewMasker(nil).Span)
	if want := (finding.Excerpt{Before: "let a = ", Marked: "{"}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestCutInsideCredential(t *testing.T) {
	text := `"ghp_` + strings.Repeat("Q7", 18) + `"` + strings.Repeat(" ", reach-20) + "here"
	if got := Of(spanOf(text, "here"), secret.NewMasker(nil).Span); !got.CutBefore || strings.Contains(got.Before, "Q7") {
		t.Errorf("got %+v", got)
	}
}

func TestExcerptsAreShortAndWhole(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		side := rapid.StringOfN(rapid.RuneFrom([]rune("a名😀 ")), 0, 400, -1)
		got := Of(spanOf(side.Draw(t, "before")+"X"+side.Draw(t, "after"), "X"), secret.NewMasker(nil).Span)
		if line := got.Before + got.Marked + got.After; got.Marked != "X" || !utf8.ValidString(line) || len(line) > 2*reach+utf8.UTFMax {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestLineHash(t *testing.T) {
	hash := func(text string, line int) string { return Hasher{}.LineHash((&source.File{Text: text}).Line(line)) }
	// What GitHub's upload action computes for an empty file.
	if got := hash("", 1); got != "c129715d7a2bc9a3:1" {
		t.Errorf("empty file: %s", got)
	}
	if plain, untidy := hash("a\nb = 1\nc\n", 2), hash("moved\r\na\r\n\tb  =  1\r\nc\r\n", 3); plain != untidy {
		t.Errorf("%s differs from %s", plain, untidy)
	}
	repeated := strings.Repeat("the same line again and again\n", 20)
	if first, third := hash(repeated, 1), hash(repeated, 3); third != strings.TrimSuffix(first, "1")+"3" {
		t.Errorf("repeats give %s and %s", first, third)
	}
}
