package model

import (
	"cmp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Code is everything that evaluating a package's code recovered.
type Code struct {
	Definitions []*Definition // in the order of registration
	Withdrawn   []*Definition // those that the code registers and then removes
	Plugin      *Plugin       // nil unless a Weavetab entry was evaluated
	Servers     []Server      // the MCP servers that the code creates
	Site        *Site         // nil unless a web app was evaluated
	Gaps        []Gap
	Sources     []*source.File // the package's own files that its entries import, entries first
	Imports     []Import
	Trees       []Tree // one for each bundle that was evaluated
	// RequiredVariables are the environment variables without which start-up exits or throws.
	RequiredVariables []string
	// RefusedByNode are the uses of Node, in start-up code or in an HTTP route, on which it throws.
	RefusedByNode []Thrown
	// IsNoServer says that a package which might have been an MCP server is only a library for one, or a user of such a library.
	IsNoServer bool
	// IsAuxiliary says that no server is run from this package, so its tools may be those of another that imports it.
	IsAuxiliary bool
}

// Complete reports whether no definition can be missing. Only then may a rule say "unused" or "not in code".
func (c *Code) Complete() bool {
	return !slices.ContainsFunc(c.Gaps, func(gap Gap) bool { return gap.Cause != NotFollowed })
}

// Of returns the definitions of one kind.
func (c *Code) Of(kind Kind) []*Definition {
	var found []*Definition
	for _, definition := range c.Definitions {
		if definition.Kind == kind {
			found = append(found, definition)
		}
	}
	return found
}

// An Import is one import or require in the package's own code. Type-only imports are not included.
type Import struct {
	js.Import
	Target string // the package's own file that it resolves to; "" for a dependency or built-in
}

// Merge adds what another entry of the same package defines.
func (c *Code) Merge(other *Code) {
	c.Definitions = append(c.Definitions, other.Definitions...)
	c.Withdrawn = append(c.Withdrawn, other.Withdrawn...)
	c.Servers = append(c.Servers, other.Servers...)
	c.Gaps = append(c.Gaps, other.Gaps...)
	c.Trees = append(c.Trees, other.Trees...)
	c.RequiredVariables = append(c.RequiredVariables, other.RequiredVariables...)
	c.RefusedByNode = append(c.RefusedByNode, other.RefusedByNode...)
	c.Plugin = cmp.Or(c.Plugin, other.Plugin)
	c.IsNoServer, c.IsAuxiliary = c.IsNoServer || other.IsNoServer, c.IsAuxiliary || other.IsAuxiliary
	c.Site = cmp.Or(c.Site, other.Site)
	known := make(map[*source.File]bool, len(c.Sources))
	for _, file := range c.Sources {
		known[file] = true
	}
	for _, file := range other.Sources {
		if !known[file] {
			c.Sources = append(c.Sources, file)
		}
	}
	for _, imported := range other.Imports {
		if !known[imported.Span.File] {
			c.Imports = append(c.Imports, imported)
		}
	}
}

// IsUnchecked reports whether something is missing, and nothing was recovered that a rule could judge.
// In `registerTool(t.name, t.config, t.run)` of an unknown t, a definition is found and none of it is known.
func (c *Code) IsUnchecked() bool {
	return !c.Complete() && !slices.ContainsFunc(c.Definitions, func(d *Definition) bool {
		return d.Name.Type() != jsontree.Unknown || d.Handler != nil && d.Handler.Span.IsValid()
	})
}

// Spellings counts the places where the package's code has a name as a whole string, a key or a
// member. A mention within a longer text, or in a comment, is not one.
func (c *Code) Spellings(name string) int {
	count := 0
	for _, file := range c.Sources {
		for range js.Of(file).Strings(name) {
			count++
		}
		for token := range js.Of(file).Find(name) {
			if token.IsMember() || token.Previous().Is("{", ",", "async", "as") {
				count++
			}
		}
	}
	return count
}
