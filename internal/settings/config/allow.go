package config

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Policy is a reviewer's configuration, which takes the place of every package's own. It is plain data,
// so that it can be sent to a worker.
type Policy struct{ Name, Text string }

// Config parses the policy.
func (p *Policy) Config() *Config {
	return parse(manifest.Parse(&source.File{Path: p.Name, Text: p.Text}))
}

// Lists reports whether "allow" has a key, such as "hosts".
func (c *Config) Lists(key string) bool { return c.settings.Get("allow", key) != nil }

// Limits reports whether a key of "allow" rules anything out.
func (c *Config) Limits(key string) bool {
	list := c.settings.Get("allow", key)
	return list != nil && !slices.Contains(c.globs[list], "*") && !slices.Contains(c.globs[list], "**")
}

// Allows reports whether the list under a key of "allow" admits a target. A folder stands for all that is in it.
func (c *Config) Allows(key, target string) bool {
	if !c.Limits(key) {
		return true
	}
	climbs := func(name string) bool { return slices.Contains(strings.Split(name, "/"), "..") }
	return slices.ContainsFunc(c.globs[c.settings.Get("allow", key)], func(glob string) bool {
		switch key {
		case "hosts":
			return doublestar.MatchUnvalidated(strings.ToLower(glob), strings.ToLower(target))
		case "reads", "writes":
			// "~/notes/../.ssh" is not in ~/notes.
			return (climbs(glob) || !climbs(target)) && (holds(glob, target) || holds("./"+glob, target))
		default:
			return doublestar.MatchUnvalidated(glob, target)
		}
	})
}

func holds(glob, name string) bool {
	return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(strings.TrimSuffix(glob, "/")+"/**", name)
}

// Trusts reports whether a dependency has been vetted by itself.
func (c *Config) Trusts(dependency string) bool {
	return slices.ContainsFunc(c.globs[c.settings.Get("trusted")], func(glob string) bool { return holds(glob, dependency) })
}

// MaxTokens returns the limit on a package's cost in context, and false if there is none.
func (c *Config) MaxTokens() (float64, bool) {
	if limit := c.settings.Get("maxTokens"); limit.Type() == jsontree.Number {
		return limit.Number, true
	}
	return 0, false
}
