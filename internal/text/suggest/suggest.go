// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// Nearest returns the candidate closest to name, or "" when none is close enough to be a typo.
// Case and word separators count for nothing, and of equally close candidates the first wins.
func Nearest(name string, candidates []string) string {
	folded := fold(name)
	// An edit to more than about a quarter of the letters makes another word.
	return nearest(folded, candidates, min((utf8.RuneCountInString(folded)+1)/4, 3))
}

// Certain is Nearest for edits made without asking: it allows one typo, in a name long enough that
// one typo cannot make it an ordinary other word.
func Certain(name string, candidates []string) string {
	folded := fold(name)
	return nearest(folded, candidates, min(utf8.RuneCountInString(folded)/6, 1))
}

// DidYouMean returns `did you mean "x"?`, or "" when Nearest finds nothing.
func DidYouMean(name string, candidates []string) string {
	if meant := Nearest(name, candidates); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return ""
}

func nearest(folded string, candidates []string, maxEdits int) string {
	best := ""
	for _, candidate := range candidates {
		other := fold(candidate)
		if gap := utf8.RuneCountInString(other) - utf8.RuneCountInString(folded); max(gap, -gap) > maxEdits {
			continue
		}
		if edits := distance(folded, other); edits <= maxEdits {
			best, maxEdits = candidate, edits-1
		}
	}
	return best
}

// distance counts two swapped neighbours as one edit, where Levenshtein counts two.
func distance(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	if edits == 2 && len(a) == len(b) {
		i := 0
		for a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return edits
}

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }
