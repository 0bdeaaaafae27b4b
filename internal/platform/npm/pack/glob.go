package pack

import (
	"path"
	"slices"
	"strings"
)

// A glob matches one path segment in minimatch's dialect, in lower case.
type glob []term

// A term is one character's pattern in path.Match's dialect, or else a group such as "+(a|b)".
// A bare "*" is a group with no alternatives.
type term struct {
	character    string
	operator     rune
	alternatives []glob
}

// maxNesting bounds groups within groups, each level of which multiplies the cost of a match.
const maxNesting = 3

func parseGlob(text string, depth int) glob {
	var terms glob
	for rest := []rune(text); len(rest) > 0; {
		next, length := term{character: `\` + string(rest[0])}, 1
		alternatives, groupEnd := groupAt(rest)
		switch classEnd := slices.Index(rest[min(2, len(rest)):], ']'); {
		case groupEnd > 0 && depth < maxNesting:
			next, length = term{operator: rest[0]}, groupEnd
			for _, alternative := range alternatives {
				next.alternatives = append(next.alternatives, parseGlob(alternative, depth+1))
			}
		case rest[0] == '[' && classEnd >= 0:
			length = classEnd + 3
			next.character = strings.NewReplacer("[!", "[^", "[-", `[\-`, "-]", `\-]`).Replace(string(rest[:length]))
		case rest[0] == '\\' && len(rest) > 1:
			next.character, length = string(rest[:2]), 2
		case rest[0] == '?':
			next.character = "?"
		case rest[0] == '*':
			next = term{operator: '*'}
		}
		terms, rest = append(terms, next), rest[length:]
	}
	return terms
}

func groupAt(text []rune) (alternatives []string, end int) {
	if len(text) < 3 || text[1] != '(' || !strings.ContainsRune("?*+@!", text[0]) {
		return nil, 0
	}
	alternatives, length := splitBracketed(text[1:], '(', '|', ')')
	if length == 0 {
		return nil, 0
	}
	return alternatives, length + 1
}

// splitBracketed splits what lies between the bracket that opens text and its partner. The length
// includes both brackets, and is 0 when there is no partner.
func splitBracketed(text []rune, open, separator, shut rune) (parts []string, length int) {
	depth, start := 0, 1
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == open:
			depth++
		case c == separator && depth == 1:
			parts, start = append(parts, string(text[start:i])), i+1
		case c == shut:
			depth--
			if depth == 0 {
				return append(parts, string(text[start:i])), i + 1
			}
		}
	}
	return nil, 0
}

// maxExpansions keeps a pattern such as "{a,b}{a,b}..." from doubling without end.
const maxExpansions = 256

// expandBraces turns "a{b,c}" into "ab" and "ac".
func expandBraces(pattern string) []string {
	var done []string
	for pending := []string{pattern}; len(pending) > 0 && len(done)+len(pending) <= maxExpansions; {
		text := []rune(pending[0])
		pending = pending[1:]
		expanded := false
		for i := 0; i < len(text) && !expanded; i++ {
			switch text[i] {
			case '\\':
				i++
			case '{':
				parts, length := splitBracketed(text[i:], '{', ',', '}')
				expanded = len(parts) > 1
				if expanded {
					for _, part := range parts {
						pending = append(pending, string(text[:i])+part+string(text[i+length:]))
					}
				}
			}
		}
		if !expanded {
			done = append(done, string(text))
		}
	}
	return done
}

func (g glob) match(segment string) bool {
	if segment == "" {
		return len(g) == 0
	}
	text := []rune(segment)
	reached := make([]bool, len(text)+1)
	reached[len(text)] = true
	return g.starts(text, reached)[0]
}

// starts returns the offsets from which g matches up to one of ends. Tracking all offsets at once
// avoids backtracking, and going backwards tells "!(a)" what follows it, which it must know.
func (g glob) starts(text []rune, ends []bool) []bool {
	for _, t := range slices.Backward(g) {
		if !slices.Contains(ends, true) {
			break
		}
		ends = t.starts(text, ends)
	}
	return ends
}

func (t term) starts(text []rune, ends []bool) []bool {
	starts := make([]bool, len(ends))
	if t.operator == 0 {
		for i, c := range text {
			if ends[i+1] {
				starts[i], _ = path.Match(t.character, string(c)) // a malformed class matches nothing
			}
		}
		return starts
	}
	for _, alternative := range t.alternatives {
		union(starts, alternative.starts(text, ends))
	}
	if t.operator == '!' || t.alternatives == nil {
		later := false
		for i := len(text); i >= 0; i-- {
			later = later || ends[i]
			starts[i] = later && !starts[i]
		}
		return starts
	}
	for grew := t.operator == '+' || t.operator == '*'; grew; {
		grew = false
		for _, alternative := range t.alternatives {
			grew = union(starts, alternative.starts(text, starts)) || grew
		}
	}
	if t.operator == '?' || t.operator == '*' {
		union(starts, ends)
	}
	return starts
}

func union(into, from []bool) (grew bool) {
	for i, set := range from {
		grew = grew || set && !into[i]
		into[i] = into[i] || set
	}
	return grew
}
