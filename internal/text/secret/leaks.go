package secret

import (
	"cmp"
	"slices"
	"strings"
)

var placeholderWords = strings.Fields("example your placeholder dummy changeme change-me change_me replace insert redacted sample _here -here xxxx **** 00000000")

// placeholderValues name what belongs in their place.
var placeholderValues = strings.Fields("password pass passwd secret token apikey api_key api-key")

// publicStarts begin keys that are made to be published.
var publicStarts = []string{"pk_", "pk.", "phc_"}

// minVariety is the fewest distinct bytes in a value that nobody made up by holding a key down.
const minVariety = 5

// Leaks returns, in order, the credentials in source text that are worth reporting: those that Find
// returns, those that a name or a URL gives away, and no placeholder.
func Leaks(text string) []Match {
	remote := slices.DeleteFunc(search(text, []pattern{passwordInURL}), func(m Match) bool {
		server := text[m.End:min(m.End+len("@localhost"), len(text))]
		return !isOpaque(text[m.hideFrom:m.End], "password", false) || server == "@localhost" || strings.HasPrefix(server, "@127.")
	})
	candidates := slices.Concat(Find(text), remote, searchNamed(text))
	slices.SortStableFunc(candidates, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var leaks []Match
	covered := 0
	for _, m := range candidates {
		if m.Start >= covered && !IsPlaceholder(text[m.hideFrom:m.End]) {
			leaks = append(leaks, m)
		}
		covered = max(covered, m.End)
	}
	return leaks
}

// maxPlaceholder is in bytes. In anything longer, such as a private key, a short word occurs by chance.
const maxPlaceholder = 200

// IsPlaceholder reports whether a value only shows where a credential goes, or is made to be published.
func IsPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	return len(slices.Compact(slices.Sorted(slices.Values([]byte(value))))) < minVariety || slices.Contains(placeholderValues, lower) ||
		slices.ContainsFunc(publicStarts, func(start string) bool { return strings.HasPrefix(value, start) }) ||
		len(value) <= maxPlaceholder && slices.ContainsFunc(placeholderWords, func(word string) bool { return strings.Contains(lower, word) })
}
