package config

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Ignores reports whether an entry of "ignore" hides a rule's finding at a span.
func (c *Config) Ignores(rule string, at source.Span) bool {
	return slices.ContainsFunc(c.settings.Get("ignore").Elements(), func(entry *jsontree.Value) bool {
		patterns, pointer := entry.Get("files"), entry.Get("pointer")
		return selects(entry.Get("rules"), rule) &&
			(patterns == nil || c.matchesFile(entry, at.File.Path)) &&
			(pointer == nil || c.follow(pointer.Text, at.File).Contains(at))
	})
}

// follow returns the span of what an RFC 6901 pointer names in a file, with its key.
func (c *Config) follow(pointer string, file *source.File) source.Span {
	if c.parsed[file.Path] == nil {
		c.parsed[file.Path] = manifest.Parse(file)
	}
	member := c.parsed[file.Path].Root.Follow(pointer)
	if member.Value == nil {
		return source.Span{}
	}
	return file.Span(member.KeySpan.Or(member.Value.Span).Start, member.Value.Span.End)
}
