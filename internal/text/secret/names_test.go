package secret

import "testing"

func TestEveryHintHasAnAnchor(t *testing.T) {
	for word, want := range hints {
		if got := hintOf(word); got != want {
			t.Errorf("%s: got hint %d, want %d", word, got, want)
		}
	}
}
