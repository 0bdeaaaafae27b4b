package role

import (
	"iter"
	"strings"
)

// Specifiers yields the strings that follow "from", "import" or "require" in a script, without parsing it.
// Some may lie in comments, or name only types. It serves to choose the few files that are worth parsing.
func Specifiers(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, word := range []string{"from", "import", "require"} {
			for _, rest, found := strings.Cut(text, word); found; _, rest, found = strings.Cut(rest, word) {
				literal := strings.TrimLeft(rest, " \t\r\n(")
				if literal == "" || !strings.Contains("\"'`", literal[:1]) {
					continue
				}
				specifier, _, isClosed := strings.Cut(literal[1:min(len(literal), maxSpecifier)], literal[:1])
				if isClosed && !yield(specifier) {
					return
				}
			}
		}
	}
}

// maxSpecifier is in bytes.
const maxSpecifier = 300
