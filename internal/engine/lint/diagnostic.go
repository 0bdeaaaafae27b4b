package lint

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// findingOf joins a diagnostic and its detail. One without a position is placed at the package's home.
func (c *collector) findingOf(diagnostic analysis.Diagnostic, detail rule.Detail) finding.Finding {
	positions := c.pkg.Positions
	found := finding.Finding{
		Rule:     diagnostic.Category,
		Severity: detail.Severity,
		Message:  diagnostic.Message,
		Help:     detail.Help,
		Location: finding.Locate(positions.Span(diagnostic.Pos, diagnostic.End).Or(c.home)),
	}
	for i, related := range diagnostic.Related {
		location := finding.Locate(positions.Span(related.Pos, related.End))
		stated := detail.Related[i]
		found.Related = append(found.Related, finding.Related{
			Location: location, Message: related.Message, Explains: stated.Explains, IsAside: stated.IsAside, IsCause: stated.IsCause, IsSubject: stated.IsSubject,
		})
	}
	for i, suggested := range diagnostic.SuggestedFixes {
		fix := finding.Fix{Title: suggested.Message, Safe: detail.Fixes[i].Safe, Kind: detail.Fixes[i].Kind}
		for _, edit := range suggested.TextEdits {
			fix.Edits = append(fix.Edits, finding.NewEdit(positions.Span(edit.Pos, edit.End), string(edit.NewText)))
		}
		found.Fixes = append(found.Fixes, fix)
	}
	return found
}
