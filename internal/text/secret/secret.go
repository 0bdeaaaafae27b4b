// Package secret recognises credentials in text, to report them and to keep them out of reports.
//
// It searches in two rounds. The strict one (patterns.go, named.go) is what [MaskStrictly] hides, and
// fingerprints rest on that, so it must match the same text for ever. Anything more belongs in the wide
// one (wide.go).
package secret

import (
	"slices"
	"strings"
	"sync"
)

// maxLength bounds, in bytes, the work for one candidate. An 8,192-bit RSA key takes 6.5 kB.
const maxLength = 8 << 10

// A Match is a credential in a text. Offsets are in bytes.
type Match struct {
	Kind       string // reads well after "is", such as "a GitHub token"
	Start, End int
	// Certain says that the form is one that an issuer gives to nothing else.
	Certain bool

	hideFrom int    // what comes before only tells the kind
	name     string // the one under which it is kept, if known
	// isDoubtful marks what is enough to hide, and too little to report.
	isDoubtful bool
}

func (m Match) hiddenIn(text string) string { return text[m.hideFrom:m.End] }

// MaskStrictly is the masking that goes into fingerprints. It hides too little for display.
func MaskStrictly(text string) string { return overwrite(text, searchStrictly(text)) }

var strictPatterns = sync.OnceValue(func() *table { return newTable(slices.Concat(credentials, lookalikes)) })

func searchStrictly(text string) []Match {
	return append(strictPatterns().search(text), searchNamed(text)...)
}

// overwrite puts asterisks on matches. Byte offsets and line breaks stay as they are.
func overwrite(text string, matches []Match) string {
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

// A table is patterns, ready to be searched for together.
type table struct {
	starts   *anchors
	patterns []pattern // one for each start
}

func newTable(patterns []pattern) *table {
	t := &table{}
	var starts []string
	for _, p := range patterns {
		for _, start := range p.starts {
			starts, t.patterns = append(starts, start), append(t.patterns, p)
		}
	}
	t.starts = newAnchors(starts)
	return t
}

// search returns matches in order. Those of different starts may overlap.
func (t *table) search(text string) (matches []Match) {
	resume := map[int]int{} // the end of each start's last match
	for at, i := range t.starts.in(text) {
		p, start := t.patterns[i], t.starts.words[i]
		if at < resume[i] || !strings.HasPrefix(text[at:], start) || isAlphanumeric(start[0]) && continuesWord(text, at) {
			continue
		}
		next := at + len(start)
		found := p.rest().FindStringSubmatchIndex(text[next:min(next+maxLength, len(text))])
		if found == nil {
			continue
		}
		part := found[len(found)-2:]
		match := Match{Kind: p.kind, Start: at, End: next + part[1], Certain: p.isCertain, hideFrom: next + part[0], isDoubtful: !p.isCertain}
		resume[i] = match.End
		if p.accepts == nil || p.accepts(match.hiddenIn(text)) {
			matches = append(matches, match)
		}
	}
	return matches
}

// continuesWord does not count the letter of an escape such as \n as the start of a word.
func continuesWord(text string, at int) bool {
	return at > 0 && isAlphanumeric(text[at-1]) && (at < 2 || text[at-2] != '\\')
}

func isAlphanumeric(c byte) bool { return isDigit(c) || isLower(c) || isUpper(c) }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
