package webmcp

import "strings"

// isBrokenPattern reports whether JavaScript is sure to refuse a regular expression that has no flags.
// It looks only for the usual faults: the libraries at hand refuse some that JavaScript accepts.
func isBrokenPattern(pattern string) bool {
	depth, canRepeat := 0, false
	for rest := pattern; rest != ""; {
		length, repeatable := 1, true
		switch rest[0] {
		case '\\':
			length = 2
		case '[':
			length = classLength(rest)
		case '(':
			depth, length, repeatable = depth+1, groupOpening(rest), false
		case ')':
			depth--
		case '|', '^', '$':
			repeatable = false
		case '*', '+', '?':
			repeatable = false
			if !canRepeat {
				return true
			}
			if strings.HasPrefix(rest[1:], "?") {
				length = 2
			}
		}
		if length == 0 || length > len(rest) || depth < 0 {
			return true
		}
		rest, canRepeat = rest[length:], repeatable
	}
	return depth != 0
}

// classLength is 0 for a class that does not end, or that has a range of ASCII in the wrong order.
func classLength(text string) int {
	for i, hasEscape := 1, false; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == ']':
			return i + 1
		case rest[0] == '\\':
			i, hasEscape = i+1, true // which may be long, so later ranges are not judged
		case i == 1 && rest[0] == '^':
		case !hasEscape && len(rest) > 2 && rest[1] == '-' && rest[2] != ']' && rest[2] != '\\':
			if rest[0] > rest[2] && rest[0] < 0x80 {
				return 0
			}
			i += 2
		}
	}
	return 0
}

// groupOpening is 0 for the groups of other languages, such as (?i) and (?P<name>.
func groupOpening(text string) int {
	if !strings.HasPrefix(text, "(?") {
		return 1
	}
	rest := strings.TrimLeft(text[2:], "ims-")
	if rest == "" || rest[0] != ':' && (len(rest) < len(text)-2 || !strings.ContainsAny(rest[:1], "=!<")) {
		return 0
	}
	return len(text) - len(rest) + 1
}
