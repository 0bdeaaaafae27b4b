package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Fault is a mistake in the file.
type Fault struct {
	Span          source.Span
	Message, Help string
	// IsFatal says that none of the file is applied because of it.
	IsFatal bool
}

// Faults checks the file against its schema, and the names in it against those that exist.
func (c *Config) Faults(ruleIDs func() []string) (faults []Fault) {
	if c.Document == nil {
		return nil
	}
	if err := c.Document.Err; err != nil {
		return []Fault{{Span: err.Span, Message: err.Message, IsFatal: true}}
	}
	for _, violation := range c.violations {
		written := violation.Value.Str()
		if violation.Fault == manifest.UnknownKey {
			written = violation.Path.Key()
		}
		faults = append(faults, Fault{violation.Span, violation.Message, suggest.DidYouMean(written, violation.Allowed), true})
	}
	faults = slices.Concat(faults, c.unknownRules(ruleIDs()), c.badPatterns)
	for _, profile := range c.settings.Get("clients").Elements() {
		if !slices.Contains(client.Profiles(), profile.Text) {
			faults = append(faults, Fault{
				Span:    profile.Span,
				Message: fmt.Sprintf("there is no client profile %q, so naming it has no effect", profile.Text),
				Help:    cmp.Or(suggest.DidYouMean(profile.Text, client.Profiles()), "the profiles are "+strings.Join(client.Profiles(), ", ")),
			})
		}
	}
	if version := c.settings.Get("host"); version != nil && host.Find(version.Text) == nil {
		faults = append(faults, Fault{
			Span:    version.Span,
			Message: fmt.Sprintf("%q is not a known Weavetab version, so the setting has no effect", version.Text),
			Help:    "the known versions are " + host.All().String(),
		})
	}
	return faults
}

// UnknownRule is the fault of naming a rule that is not among those known.
func UnknownRule(id string, at source.Span, known []string) Fault {
	return Fault{
		Span:    at,
		Message: fmt.Sprintf("there is no rule %q, so naming it has no effect", id),
		Help:    cmp.Or(suggest.DidYouMean(id, known), "`weavetab-lint rules` lists them"),
	}
}

func (c *Config) unknownRules(ruleIDs []string) (faults []Fault) {
	var known []string
	for _, id := range ruleIDs {
		known = append(known, Selectors(id)...)
	}
	check := func(id string, at source.Span) {
		if !slices.Contains(known, id) {
			faults = append(faults, UnknownRule(id, at, known))
		}
	}
	for _, member := range c.settings.Get("rules").Entries() {
		check(member.Key, member.KeySpan)
	}
	for _, entry := range c.settings.Get("ignore").Elements() {
		for _, id := range entry.Get("rules").Elements() {
			check(id.Text, id.Span)
		}
	}
	return faults
}
