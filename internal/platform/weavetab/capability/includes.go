package capability

import "strings"

// Includes reports whether one entry of a grant's list certainly takes in all that another does.
func Includes(category, outer, inner string) bool {
	stem := stemOf(category, outer)
	switch {
	case outer == inner:
		return true
	case !isPlain(category, outer):
		return false
	case strings.Contains(inner, ".."): // it may lead anywhere
		return stem == ""
	default:
		return strings.HasPrefix(stemOf(category, inner), stem)
	}
}

// isPlain reports whether an entry means no less than its stem, which leaves out a URL's port and
// path, and all that is finer than a wildcard.
func isPlain(category, entry string) bool {
	switch {
	case entry == Any:
		return true
	case category == "network":
		name := hostIn(entry)
		return name != "" && strings.HasSuffix(strings.ToLower(strings.TrimRight(entry, "/*")), name) &&
			!strings.Contains(strings.TrimPrefix(name, "*."), Any)
	case category == "filesystem":
		folder := strings.TrimRight(entry, Any)
		granted, ok := grantedPlace(folder)
		return ok && !granted.open && entry != "" && (folder == entry || strings.HasSuffix(folder, "/"))
	default:
		return !strings.Contains(entry, Any)
	}
}
