package config

import (
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// maxExpansion bounds all of a file's patterns together, in bytes once their braces are multiplied out.
// A match may try every spelling, and each pair of braces multiplies their number.
const maxExpansion = 1 << 20

// A BadPattern is an entry of "files" that matches nothing.
type BadPattern struct {
	*jsontree.Value
	Reason string // to follow the pattern in a sentence
}

// readPatterns keeps the usable patterns of each entry of "ignore".
func (c *Config) readPatterns() {
	room := maxExpansion
	for _, entry := range c.settings.Get("ignore").Elements() {
		for _, pattern := range entry.Get("files").Elements() {
			switch size := spellings(pattern.Text) * min(len(pattern.Text), maxExpansion+1); {
			case !doublestar.ValidatePattern(pattern.Text):
				c.BadPatterns = append(c.BadPatterns, BadPattern{pattern, "is not a glob pattern"})
			case size > room:
				c.BadPatterns = append(c.BadPatterns, BadPattern{pattern, "takes the patterns past the limit of 1 MiB once braces are multiplied out"})
			default:
				room -= size
				c.globs[entry] = append(c.globs[entry], path.Clean(pattern.Text))
			}
		}
	}
}

// spellings returns how many patterns without braces a pattern stands for, or just over maxExpansion.
func spellings(pattern string) int {
	type group struct{ earlier, current int } // the spellings of its alternatives
	open := []group{{current: 1}}
	for i, inClass := 0, false; i < len(pattern); i++ {
		switch c, last := pattern[i], len(open)-1; {
		case c == '\\':
			i++
		case inClass, c == '[':
			inClass = c != ']'
		case c == '{':
			open = append(open, group{current: 1})
		case c == ',' && last > 0:
			open[last] = group{min(open[last].earlier+open[last].current, maxExpansion+1), 1}
		case c == '}' && last > 0:
			open[last-1].current = min(open[last-1].current*(open[last].earlier+open[last].current), maxExpansion+1)
			open = open[:last]
		}
	}
	return open[0].current
}

type entryAndFile struct {
	entry *jsontree.Value
	name  string
}

// matchesFile takes a pattern that matches a folder to match everything in it.
func (c *Config) matchesFile(entry *jsontree.Value, name string) bool {
	key := entryAndFile{entry, name}
	matches, known := c.matched[key]
	if !known {
		matches = slices.ContainsFunc(c.globs[entry], func(glob string) bool {
			return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
		})
		c.matched[key] = matches
	}
	return matches
}
