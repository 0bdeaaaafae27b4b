package schema

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

var (
	quantifier    = lazy.Regexp(`^\{\d+(,\d*)?\}`)
	bracedEscape  = lazy.Regexp(`^\\[upP]\{[^}]*\}`)
	classInARange = lazy.Regexp(`^(\\[dDsSwW]-[^\]]|[^\\\]]-\\[dDsSwW])`)
)

// RefusedUnderUnicode returns the first part of a pattern that JavaScript allows only without the u flag, or "".
func RefusedUnderUnicode(pattern string) string {
	inClass := false
	for i := 0; i < len(pattern); {
		rest, size := pattern[i:], 1
		switch c := rest[0]; {
		case inClass && classInARange().MatchString(rest):
			return classInARange().FindString(rest)
		case c == '\\' && len(rest) > 1:
			if !strings.ContainsRune(`^$\.*+?()[]{}|/bBcdDfknpPrsStuvwWx0123456789`, rune(rest[1])) && (!inClass || rest[1] != '-') {
				return `\` + string([]rune(rest[1:])[0])
			}
			size = max(2, len(bracedEscape().FindString(rest)))
		case inClass && len(rest) > 2 && rest[1] == '-' && c != ']' && rest[2] != ']' && rest[2] != '\\':
			size = 3 // a range, after which a "-" is itself
		case inClass:
			inClass = c != ']'
		case c == '[':
			inClass = true
			if strings.HasPrefix(rest, "[^") {
				size = 2
			}
		case c == '{' && quantifier().MatchString(rest):
			size = len(quantifier().FindString(rest))
		case c == '{' || c == '}' || c == ']':
			return string(c)
		}
		i += size
	}
	return ""
}
