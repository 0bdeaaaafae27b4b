package model

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// IsUnchecked reports whether something is missing, and nothing was recovered that a rule could judge.
// In `registerTool(t.name, t.config, t.run)` of an unknown t, a definition is found and none of it is known.
func (c *Code) IsUnchecked() bool {
	return !c.Complete() && !slices.ContainsFunc(c.Definitions, func(d *Definition) bool {
		return d.Name.Type() != jsontree.Unknown || d.Handler != nil && d.Handler.Span.IsValid()
	})
}
