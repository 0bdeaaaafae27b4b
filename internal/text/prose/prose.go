// Package prose writes lists for messages.
package prose

import (
	"fmt"
	"strconv"
	"strings"
)

// maxListed keeps a message to one line.
const maxListed = 5

// And joins words as in "a, b and c". A long list ends in a count of the rest.
func And(words []string) string {
	if len(words) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:maxListed-1], ", "), len(words)-maxListed+1)
	}
	return join(words, " and ")
}

// Or joins all words as in "a, b or c".
func Or(words []string) string { return join(words, " or ") }

func join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + conjunction + words[len(words)-1]
}

// Quoted is And with each word in quotes.
func Quoted(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return And(quoted)
}
