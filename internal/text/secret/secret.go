// Package secret recognises credentials in text, to report them and to keep them out of reports.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// maxLength bounds, in bytes, the work for one candidate. An 8,192-bit RSA key takes 6.5 kB.
const maxLength = 8 << 10

// A Match is a credential in a text. Offsets are in bytes.
type Match struct {
	Kind       string // reads well after "is", such as "a GitHub token"
	Start, End int

	hideFrom int // what comes before only tells the kind
}

// Find returns the credentials in text, in order.
func Find(text string) []Match {
	matches := search(text, credentials)
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return matches
}

// Mask overwrites credentials, and what may be credentials, with asterisks. Byte offsets and line
// breaks stay as they are, and so does the validity of JSON.
func Mask(text string) string {
	matches := slices.Concat(search(text, credentials), search(text, lookalikes), searchNamed(text))
	if len(matches) == 0 {
		return text
	}
	masked := []byte(text)
	for _, match := range matches {
		for i := match.hideFrom; i < match.End; i++ {
			if masked[i] > ' ' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

func search(text string, patterns []pattern) []Match {
	var matches []Match
	for _, p := range patterns {
		for _, start := range p.starts {
			matches = p.appendMatches(matches, text, start)
		}
	}
	return matches
}

func (p pattern) appendMatches(matches []Match, text, start string) []Match {
	for next := 0; ; {
		skipped := strings.Index(text[next:], start)
		if skipped < 0 {
			return matches
		}
		at := next + skipped
		next = at + len(start)
		if isAlphanumeric(start[0]) && continuesWord(text, at) {
			continue
		}
		if found := p.rest().FindStringSubmatchIndex(text[next:min(next+maxLength, len(text))]); found != nil {
			part := found[len(found)-2:]
			matches = append(matches, Match{Kind: p.kind, Start: at, End: next + part[1], hideFrom: next + part[0]})
			next += part[1]
		}
	}
}

// continuesWord does not count the letter of an escape such as \n as the start of a word.
func continuesWord(text string, at int) bool {
	return at > 0 && isAlphanumeric(text[at-1]) && (at < 2 || text[at-2] != '\\')
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
