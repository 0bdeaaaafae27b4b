package secret

import (
	"slices"
	"strings"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

var placeholderWords = strings.Fields("example your placeholder dummy changeme change-me change_me replace insert redacted sample _here -here xxxx **** 00000000")

// placeholderValues name what belongs in their place.
var placeholderValues = strings.Fields("password pass passwd secret token apikey api_key api-key")

// publicStarts begin keys that are made to be published.
var publicStarts = []string{"pk_", "pk.", "phc_"}

// minVariety is the fewest distinct bytes in a value that nobody made up by holding a key down.
const minVariety = 5

// maxPlaceholder is in bytes. In anything longer, such as a private key, a short word occurs by chance.
const maxPlaceholder = 200

// IsPlaceholder reports whether a value only shows where a credential goes, or is made to be published.
func IsPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	return len(slices.Compact(slices.Sorted(slices.Values([]byte(value))))) < minVariety || slices.Contains(placeholderValues, lower) ||
		slices.ContainsFunc(publicStarts, func(start string) bool { return strings.HasPrefix(value, start) }) ||
		len(value) <= maxPlaceholder && containsAny(lower, placeholderWords)
}

// sampleWords, with runs such as "abc" and "1234", are what people make a sample from.
var sampleWords = lazy.Regexp(`password|passwd|pass|secret|token|key|api|access|auth|bearer|client|user|test|fake|mock|demo|some|value|foo|bar|baz|my|sk|deadbeef|qwerty|[^a-z0-9]`)

// isSample reports whether next to nothing is left of a value without its sample words and runs. It may
// be a weak password all the same, so it is masked, but not reported.
func isSample(value string) bool {
	const minRun, maxLeft, maxPrefix = 3, 3, 8 // a prefix as in "wrkspc_abcde12345"
	lower, left := strings.ToLower(value), []byte{}
	for start, end := 0, 1; start < len(lower); start, end = end, end+1 {
		for end < len(lower) && (lower[end] == lower[end-1]+1 || lower[end-1:end+1] == "90") {
			end++
		}
		if end-start < minRun {
			left = append(left, lower[start:end]...)
		}
	}
	return 2*len(left) < len(lower) && len(left) <= maxPrefix || min(len(sampleWords().ReplaceAll(left, nil)), len(sampleWords().ReplaceAllString(lower, ""))) <= maxLeft
}

// reference matches a value that says where the credential is: "${KEY}", "$KEY", "<key>", "{secret:a}",
// "DB_PASSWORD", a path or an address.
var reference = lazy.Regexp(`\$\{|^\$[A-Z_(]|^<.*>$|^\{.*\}$|^%\w+%$|^[A-Z][A-Z\d]*(?:_[A-Z][A-Z\d]*)+$|^(?:\.{0,2}|~)/[\w.-]+(?:/[a-z_.-]|\.\w+$)|://|^0x[[:xdigit:]]{40}$`)

func isStandIn(value string) bool { return reference().MatchString(value) || IsPlaceholder(value) }

// technicalTerm matches the words whose digits do not make a value unusual.
var technicalTerm = lazy.Regexp(`(?i)base\d\d|sha-?\d|utf-?\d|oauth\d|int\d\d|aes-?\d|rsa-?\d|erc-?\d|[hre]s\d{3}|x509|ed25519|auth0|[._-]v\d+\b`)

// isDistinctive reports whether a value is unlikely to occur in a package as anything but itself.
func isDistinctive(value string) bool {
	return isRandom(value) || len(value) >= window && strings.ContainsFunc(value, unicode.IsLetter) &&
		strings.ContainsAny(value, "0123456789!@#%^&*+") && !technicalTerm().MatchString(value)
}

// isRandom reports whether a value looks drawn, as a hash or a UUID does.
func isRandom(value string) bool {
	const maxBytesPerChange = 5 // drawn hex or base 62 has about 2
	return len(value) >= minToken && !strings.Contains(value, " ") && hasDigit(value) && changesIn(value)*maxBytesPerChange >= len(value)
}

// changesIn counts the places where a word would not go on as the text does: from a letter to a digit or
// back, and from lower to upper case.
func changesIn(text string) (count int) {
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		if isAlphanumeric(a) && isAlphanumeric(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			count++
		}
	}
	return count
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
