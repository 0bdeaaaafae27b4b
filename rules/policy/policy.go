// Package policy checks a package against the "allow" lists and "maxTokens" of the configuration.
package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// example is a plugin whose one tool runs a statement, under some settings.
func example(settings, imports, statement string) rule.Example {
	return rule.Example{config.FileName: settings, "src/index.ts": strings.TrimSpace(imports + `
export default {
  tools: [{ name: "note_sync", description: "Syncs the notes.", async handler() { ` + statement + ` } }],
};`)}
}

// A breach is one thing to change in the code, with every owner that leads to it.
type breach struct {
	what   string
	span   source.Span
	owners []*reach.Owner
}

// breaches keeps them in the order in which they are found.
type breaches struct {
	all   []*breach
	index map[breachKey]*breach
}

type breachKey struct {
	what string
	span source.Span
}

// add returns the breach that the key stands for, whose span is that of its first occurrence.
func (b *breaches) add(key breachKey, span source.Span, owner *reach.Owner) *breach {
	if b.index == nil {
		b.index = map[breachKey]*breach{}
	}
	found := b.index[key]
	if found == nil {
		found = &breach{what: key.what, span: span}
		b.index[key], b.all = found, append(b.all, found)
	}
	// Start-up code comes last, and adds nothing to the name of a tool.
	if n := len(found.owners); n == 0 || found.owners[n-1] != owner && owner.Definition != nil {
		found.owners = append(found.owners, owner)
	}
	return found
}

// distinct leaves out a breach whose owners have all been named for the same target, since one entry of the list
// answers for both. A target that was not determined may differ from place to place.
func (b *breaches) distinct() (kept []*breach) {
	type use struct {
		what  string
		owner *reach.Owner
	}
	named := map[use]bool{}
	for _, found := range b.all {
		if found.what == reach.Any || slices.ContainsFunc(found.owners, func(owner *reach.Owner) bool { return !named[use{found.what, owner}] }) {
			kept = append(kept, found)
		}
		for _, owner := range found.owners {
			named[use{found.what, owner}] = true
		}
	}
	return kept
}

// subject names the first owner, so that a baseline still holds when another tool shares the code.
func (b *breach) subject() string { return b.owners[0].String() }

// related points at the first owner, and names the others.
func (b *breach) related() (related []rule.Related) {
	if first := b.owners[0].Definition; first != nil {
		related = append(related, rule.Related{Span: first.Span, Message: first.String() + " is defined here"})
	}
	var others []string
	for _, owner := range b.owners[1:] {
		others = append(others, owner.String())
	}
	if len(others) > 0 {
		related = append(related, rule.Related{Span: b.owners[1].Definition.Span, Message: fmt.Sprintf("the same holds for %s", prose.And(others))})
	}
	return related
}
