package pack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A pattern is one line of an ignore file. It leaves out what it matches, or takes it back in.
type pattern struct {
	includes     bool
	alternatives [][]segment
	// floats says that it names a file or folder at any depth, such as "dist" or "dist/".
	floats bool
	span   source.Span // nowhere for npm's own patterns
}

type segment struct {
	text string
	glob glob // nil when text has no special character
}

const globstar = "**"

// maxPatternLength is in bytes. A longer line is not a file name, and would be slow to parse.
const maxPatternLength = 1024

// appendPattern adds nothing for a blank line or a comment.
func appendPattern(patterns []pattern, line string, span source.Span) []pattern {
	line = strings.ToLower(strings.TrimSpace(line))
	if line == "" || line[0] == '#' || len(line) > maxPatternLength {
		return patterns
	}
	body := strings.TrimLeft(line, "!")
	parsed := pattern{includes: (len(line)-len(body))%2 == 1, span: span}
	for _, text := range expandBraces(body) {
		var segments []segment
		for _, text := range splitPath(text) {
			segments = append(segments, segment{text: text})
			if strings.ContainsAny(text, `*?[(\`) {
				segments[len(segments)-1].glob = parseGlob(text, 0)
			}
		}
		parsed.floats = parsed.floats || len(segments) == 1 || len(segments) == 2 && segments[1].text == ""
		parsed.alternatives = append(parsed.alternatives, segments)
	}
	return append(patterns, parsed)
}

func parsePatterns(lines ...string) []pattern {
	var patterns []pattern
	for _, line := range lines {
		patterns = appendPattern(patterns, line, source.Span{})
	}
	return patterns
}

// splitPath keeps the empty segment that a leading or trailing slash gives.
func splitPath(name string) []string {
	for strings.Contains(name, "//") {
		name = strings.ReplaceAll(name, "//", "/")
	}
	return slices.CompactFunc(strings.Split(name, "/"), func(a, b string) bool { return a == globstar && b == globstar })
}

// A query is a path below the folder whose patterns are asked, in each spelling that npm tries.
type query struct {
	spellings, baseSpellings [][]string
	folder                   bool
}

// newQuery takes segments in lower case.
func newQuery(segments []string, folder bool) query {
	spell := func(segments []string) [][]string {
		slashed := slices.Concat([]string{""}, segments, []string{""})
		all := [][]string{slashed[:len(slashed)-1], segments, slashed, slashed[1:]}
		if folder {
			return all
		}
		return all[:2]
	}
	q := query{spellings: spell(segments), folder: folder}
	if folder && len(segments) > 1 {
		q.baseSpellings = spell(segments[len(segments)-1:])
	}
	return q
}

func (p *pattern) matches(q query) bool {
	return p.matchesAny(q.spellings, q.folder) || p.floats && p.matchesAny(q.baseSpellings, q.folder)
}

func (p *pattern) matchesAny(spellings [][]string, folder bool) bool {
	for _, segments := range p.alternatives {
		for i, name := range spellings {
			if len(segments) == 1 {
				if i == 0 && segments[0].match(baseOf(name)) {
					return true
				}
				continue
			}
			// A folder is entered when something inside it may be taken back in.
			if matchSegments(segments, name, false) || folder && p.includes && i < 2 && matchSegments(segments, name, true) {
				return true
			}
		}
	}
	return false
}

// matchSegments accepts, when partial, a name that a match could start with.
func matchSegments(segments []segment, name []string, partial bool) bool {
	star, resume := -1, 0
	for s, n := 0, 0; ; {
		switch {
		case n == len(name):
			return partial || s == len(segments)
		case s == len(segments) && n == len(name)-1 && name[n] == "":
			return true
		case s == len(segments)-1 && segments[s].text == globstar:
			return true
		case s < len(segments) && segments[s].text == globstar:
			star, resume = s, n
			s++
		case s < len(segments) && segments[s].match(name[n]):
			s, n = s+1, n+1
		case star >= 0:
			resume++
			s, n = star+1, resume
		default:
			return false
		}
	}
}

func (s segment) match(name string) bool {
	if s.glob == nil {
		return s.text == name
	}
	return s.glob.match(name)
}

// baseOf skips the empty segment after a trailing slash.
func baseOf(name []string) string { return cmp.Or(name[len(name)-1], name[len(name)-2]) }
