package hidden

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
)

func TestEveryMatchHasTheWordsOfItsPattern(t *testing.T) {
	for _, p := range phrases {
		for _, w := range slices.Concat([]*wording{p.pattern}, p.required) {
			// Without assertions, since the generator would draw until they hold.
			matches := rapid.StringMatching(strings.NewReplacer(`\b`, "", `|$`, "").Replace(w.compiled().String()))
			seeded.Check(t, func(t *rapid.T) {
				if text := matches.Draw(t, "text"); !w.mayMatch(fold(text)) {
					t.Errorf("%q is ruled out for %s", text, w.compiled())
				}
			})
		}
	}
}

func TestOrdinaryTextLacksTheWords(t *testing.T) {
	for _, p := range phrases {
		if p.mayBeIn(fold("Lists the notes of a user, or of any other, from https://example.com.")) {
			t.Errorf("%s would be tried", p.pattern.compiled())
		}
	}
}
