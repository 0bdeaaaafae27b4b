package capability

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
)

// A region is a scope or an entry as a prefix, so that hosts, paths and names are all matched one way:
// an entry takes in whatever starts with it.
type region struct {
	stem string
	// open says of a scope that it may turn out to be anything that starts with the stem.
	open bool
}

// exact ends the stem of a region that has nothing below it.
const exact = "\x00"

// A list is the entries of a grant, indexed so that a long one costs no more for each use.
type list struct {
	entries map[string][]string // by stem
	stems   []string            // sorted
}

func newList(category string, entries []string) list {
	l := list{entries: map[string][]string{}}
	for _, entry := range entries {
		stem := stemOf(category, entry)
		l.entries[stem] = append(l.entries[stem], entry)
	}
	l.stems = slices.Sorted(maps.Keys(l.entries))
	return l
}

// stemOf gives an entry that cannot be read the widest meaning.
func stemOf(category, entry string) string {
	switch category {
	case "network":
		return hostStem(hostIn(entry))
	case "filesystem":
		if granted, ok := grantedPlace(entry); ok && granted.stem != "/" {
			return granted.stem
		}
	default:
		if !strings.Contains(entry, Any) {
			return appStem(entry)
		}
	}
	return ""
}

// hostStem puts the labels in falling order, up to the first with a wildcard. So "*.d" takes in d
// itself, as it does for the SDK's matchUrlPattern.
func hostStem(name string) string {
	var stem strings.Builder
	for _, label := range slices.Backward(strings.Split(name, ".")) {
		if strings.Contains(label, Any) {
			return stem.String()
		}
		stem.WriteString(label + ".")
	}
	return stem.String() + exact
}

func appStem(app string) string {
	return cmp.Or(appAliases[strings.ToLower(app)], strings.ToLower(app)) + exact
}

// matching yields the entries that may stand for a scope.
func (l list) matching(scope Scope) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, r := range scope.regions() {
			for _, stem := range l.overlapping(r) {
				for _, entry := range l.entries[stem] {
					if !yield(entry) {
						return
					}
				}
			}
		}
	}
}

func (l list) overlapping(r region) []string {
	var stems []string
	for end := range min(len(r.stem), maxStem) + 1 {
		if l.entries[r.stem[:end]] != nil {
			stems = append(stems, r.stem[:end])
		}
	}
	for i, _ := slices.BinarySearch(l.stems, r.stem); r.open && i < len(l.stems) && strings.HasPrefix(l.stems[i], r.stem); i++ {
		stems = append(stems, l.stems[i])
	}
	return stems
}

// maxStem is in bytes, and is the longest path that Linux takes.
const maxStem = 4096

func (l list) covers(scope Scope) bool {
	for range l.matching(scope) {
		return true
	}
	return false
}
