package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Leaks returns, in order, the credentials in source text that are worth reporting: those that their
// form, a name or a URL gives away, and no placeholder, sample or key that is made to be published.
func Leaks(text string) []Match { return scan(text).leaks() }

// A scanned text has been searched in both rounds.
type scanned struct {
	text         string
	strict, wide []Match
}

func scan(text string) *scanned {
	strict, issuedEnd := searchStrictly(text), map[int]int{}
	for _, m := range strict {
		if m.Certain {
			issuedEnd[m.Start] = m.End
		}
	}
	// An issuer's prefix stays in view, to tell which credential it is.
	wide := slices.DeleteFunc(searchWidely(text), func(m Match) bool { return m.End <= issuedEnd[m.Start] })
	return &scanned{text, strict, wide}
}

func (s *scanned) all() []Match { return slices.Concat(s.strict, s.wide) }

func (s *scanned) leaks() (leaks []Match) {
	candidates := slices.DeleteFunc(s.all(), func(m Match) bool { return m.isDoubtful && !s.isRemotePassword(m) })
	slices.SortStableFunc(candidates, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	covered := 0
	for _, m := range candidates {
		if value := m.hiddenIn(s.text); m.Start >= covered && !IsPlaceholder(value) && !isSample(value) && !s.isPublished(m) {
			leaks = append(leaks, m)
		}
		covered = max(covered, m.End)
	}
	return leaks
}

func (s *scanned) isRemotePassword(m Match) bool {
	server := s.text[m.End:]
	return m.Kind == urlPasswordKind && isOpaque(m.hiddenIn(s.text), "password", false) &&
		!strings.HasPrefix(server, "@localhost") && !strings.HasPrefix(server, "@127.")
}

// browserSettings are the keys that stand beside an API key which every visitor of a site is given:
// that of a documentation search, and that of a Firebase web app.
var browserSettings = [][2]string{{"appid", "indexname"}, {"authdomain", "projectid"}}

func (s *scanned) isPublished(m Match) bool {
	const reach = 400 // bytes
	before, after := s.text[max(m.Start-reach, 0):m.Start], s.text[m.End:min(m.End+reach, len(s.text))]
	before = before[strings.LastIndexByte(before, '{')+1:]
	after, _, _ = strings.Cut(after, "}")
	words, object := wordsOf(before), strings.Join(wordsOf(before+" "+after), "")
	name := strings.Join(words[max(len(words)-3, 0):], "")
	return strings.HasSuffix(name, "apikey") && !containsAny(name, []string{"admin", "write"}) &&
		slices.ContainsFunc(browserSettings, func(keys [2]string) bool {
			return strings.Contains(object, keys[0]) && strings.Contains(object, keys[1])
		})
}
