package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// maxExpansion bounds all of a file's patterns together, in bytes once their braces are multiplied out.
// A match may try every spelling, and each pair of braces multiplies their number.
const maxExpansion = 1 << 20

// readPatterns keeps the usable patterns of each list.
func (c *Config) readPatterns() {
	room := maxExpansion
	read := func(list *jsontree.Value, noun string, clean func(string) string) {
		for _, pattern := range list.Elements() {
			refuse := func(reason string) {
				c.badPatterns = append(c.badPatterns, Fault{Span: pattern.Span, Message: fmt.Sprintf("%q %s, so it matches no %s", pattern.Text, reason, noun)})
			}
			switch size := spellings(pattern.Text) * min(len(pattern.Text), maxExpansion+1); {
			case !doublestar.ValidatePattern(pattern.Text):
				refuse("is not a glob pattern")
			case size > room:
				refuse("takes the patterns past the limit of 1 MiB once braces are multiplied out")
			default:
				room -= size
				c.globs[list] = append(c.globs[list], clean(pattern.Text))
			}
		}
	}
	for _, entry := range c.settings.Get("ignore").Elements() {
		read(entry.Get("files"), "file", path.Clean)
	}
	for _, list := range c.settings.Get("allow").Entries() {
		read(list.Value, "name", strings.TrimSpace) // cleaning would make "./**" match everything
	}
	read(c.settings.Get("trusted"), "package", strings.TrimSpace)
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
		matches = slices.ContainsFunc(c.globs[entry.Get("files")], func(glob string) bool { return holds(glob, name) })
		c.matched[key] = matches
	}
	return matches
}
