package secret

import (
	"slices"
	"strings"
)

// A hint is how strongly a name says that its value is secret. The weaker it is, the more the value
// must look the part.
type hint uint8

const (
	noHint       hint = iota
	faintHint         // key, tokenValue
	fairHint          // auth, cookie
	tokenHint         // apiKey, clientSecret
	passwordHint      // dbPassword
)

// hints are by a name's last word, in the singular.
var hints = map[string]hint{
	"key": faintHint, "sig": faintHint, "signature": faintHint, "license": faintHint, "session": faintHint, "appid": faintHint,
	"auth": fairHint, "credential": fairHint, "cookie": fairHint,
	"token": tokenHint, "secret": tokenHint, "authorization": tokenHint,
	"password": passwordHint, "passwd": passwordHint, "passphrase": passwordHint, "pwd": passwordHint, "pass": passwordHint,
}

// IsCredentialName reports whether a name by itself says that its value is a token, a key or a password.
func IsCredentialName(name string) bool { return hintOf(name) >= tokenHint }

// hintOf judges a name in any style: apiKey, API_KEY, X-Api-Key, PGPASSWORD.
func hintOf(name string) hint {
	if !hintAnchors().occurIn(name) {
		return noHint
	}
	words := wordsOf(name)
	found := noHint
	for i, word := range words {
		before, last := strings.Join(words[:i], ""), strings.TrimSuffix(word, "s")
		for _, end := range nameEnds {
			if start, ok := strings.CutSuffix(last, end); ok {
				before, last = before+start, end
			}
		}
		switch h := max(hints[word], hints[last]); {
		case h == noHint || slices.ContainsFunc(openWords, func(open string) bool { return strings.HasSuffix(before, open) }):
		case i < len(words)-1:
			found = faintHint
		case last == "key" && namesSecret(before, last), last == "auth" && words[0] == "x": // X-Auth is a header
			return tokenHint
		default:
			return h
		}
	}
	return found
}

// wordsOf splits a name into words in lower case, and drops its digits.
func wordsOf(name string) (words []string) {
	start := 0
	for i := range len(name) + 1 {
		isLetter := i < len(name) && (isLower(name[i]) || isUpper(name[i]))
		if isLetter && (i == 0 || !isLower(name[i-1]) || !isUpper(name[i])) {
			continue
		}
		if start < i {
			words = append(words, strings.ToLower(name[start:i]))
		}
		start = i
		if !isLetter {
			start++
		}
	}
	return words
}

// hides reports whether a value is to be masked under a name with this hint.
func (h hint) hides(value string) bool {
	return h != noHint && len(value) >= minVariety && h.suits(value) && !isStandIn(value)
}

// suits reports whether a value looks the part as much as the hint demands.
func (h hint) suits(value string) bool {
	const minWordyToken = 12 // bytes; "ethereum" is a token too
	hasSpace := strings.Contains(value, " ")
	switch h {
	case passwordHint:
		return !hasSpace || !isUpper(value[0]) || hasDigit(value) // "Your password" is a label
	case tokenHint:
		return !hasSpace && (len(value) >= minWordyToken || isDistinctive(value))
	case fairHint:
		return !hasSpace && isDistinctive(value)
	default:
		return isRandom(value)
	}
}

// IsNamed reports whether a name plainly says that its value is a credential, and the value may be one.
func IsNamed(name, value string) bool {
	h := holder{name: name, hint: hintOf(name)}
	return h.hint >= tokenHint && len(h.secretIn(value)) > 0 && !isSample(value)
}
