package rule

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Fix is a set of edits, titled with a verb phrase in lower case.
type Fix struct {
	Title string
	Edits []source.Edit
	Kind  finding.FixKind
	// Safe lets a plain --fix apply it. Set it only on evidence that the fix is the smallest edit, removes
	// no text that a person wrote, and switches nothing on or off. Any other fix needs consent.
	Safe bool
}

// isApplicable is false for a fix without edits, and for one that would change another package.
func (f Fix) isApplicable() bool {
	return len(f.Edits) > 0 && !slices.ContainsFunc(f.Edits, func(edit source.Edit) bool { return strings.HasPrefix(edit.Span.File.Path, "../") })
}
