package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// namedKind is the Kind of a credential that only its place gives away.
const namedKind = "a credential"

// nameEnds are the last words of the names under which credentials are kept.
var nameEnds = []string{"key", "token", "secret", "password", "passphrase", "authorization"}

// keyKinds come before "key" in the name of a secret one.
var keyKinds = []string{"api", "access", "auth", "secret", "private", "signing", "license", "subscription", "encryption", "service"}

// openWords come before the last word in the name of something that is not secret.
var openWords = []string{"page", "next", "cursor", "continuation", "cancel", "csrf", "design", "public", "publishable", "search"}

// given matches what follows a name when it is given a value. In either form, the groups are a scheme
// and the value.
var given = sync.OnceValue(func() []*regexp.Regexp {
	const quote, scheme = "\\\\?[\"'`]", `(?i:bearer|basic|token) `
	return []*regexp.Regexp{
		// A string, in an assignment, a field, a fallback, a comparison or a call such as headers.set.
		regexp.MustCompile(`^(?:` + quote + `\]?|\)|: string)? *(?:[:,]|={1,3}|!==?|\|\||\?\?)\s{0,40}` + quote +
			`(` + scheme + `(?:` + quote + ` ?\+ ?` + quote + `)?)?([\w.~+/=!@#%^&*-]+)` + quote),
		// Within a text: a query, a setting or a header.
		regexp.MustCompile(`^(?:=|: (` + scheme + `))([\w~+/=-]+)(?:[&\s]|\.\s|\.?$|` + quote + `)`),
	}
})

// Lengths in bytes, below which a value is a word or a placeholder.
const (
	minPassword = 8
	minToken    = 16
)

var nameEndAnchors = sync.OnceValue(func() *anchors { return newAnchors(nameEnds) })

func searchNamed(text string) (matches []Match) {
	for at, i := range nameEndAnchors().in(text) {
		end := nameEnds[i]
		next := at + len(end)
		if next == len(text) || isAlphanumeric(text[next]) {
			continue
		}
		before := strings.ToLower(text[max(at-maxName, 0):at])
		if !namesSecret(strings.TrimRight(before, "_-"), end) {
			continue
		}
		found := valueAfter(text[next:min(next+maxNamedLength, len(text))])
		if found == nil {
			continue
		}
		// After a comma comes the next item of a list, unless this is a header's name.
		isListed := strings.Contains(text[next:next+found[4]], ",") && end != "authorization" && !strings.HasSuffix(before, "-")
		if start, stop := next+found[4], next+found[5]; !isListed && isOpaque(text[start:stop], end, found[2] >= 0) {
			matches = append(matches, Match{Kind: namedKind, Start: start, End: stop, hideFrom: start})
		}
	}
	return matches
}

// These bound, in bytes, the work for one name.
const (
	maxName        = 64
	maxNamedLength = 1 << 10
)

func valueAfter(rest string) []int {
	for _, form := range given() {
		if found := form.FindStringSubmatchIndex(rest); found != nil {
			return found
		}
	}
	return nil
}

func namesSecret(before, end string) bool {
	precedes := func(word string) bool { return strings.HasSuffix(before, word) }
	return !slices.ContainsFunc(openWords, precedes) && (end != "key" || slices.ContainsFunc(keyKinds, precedes))
}

// isOpaque tells a value that looks chosen or drawn from a word, a variable's name, a path or an address.
func isOpaque(value, name string, hasScheme bool) bool {
	shortest := minToken
	if strings.HasPrefix(name, "pass") {
		shortest = minPassword
	}
	hasLetter := strings.ContainsFunc(value, unicode.IsLetter)
	isVariable := value == strings.ToUpper(value) && strings.Contains(value, "_")
	isVersioned := slices.ContainsFunc([]string{".v", "_v", "-v"}, func(mark string) bool { return strings.HasSuffix(value[:len(value)-1], mark) }) // as a storage key may be
	isPlace := strings.ContainsAny(value[:1], "./~#") || strings.HasPrefix(value, "0x") && len(value) == len("0x")+40
	return len(value) >= shortest && hasLetter && (hasDigit(value) || hasScheme) && !isVariable && !isVersioned && !isPlace
}
