package lint

import "github.com/weavetab-lint/weavetab-lint/internal/model/finding"

// These bound one package's findings, and so the memory of the process that writes the report, which
// no limit guards.
const (
	maxFindings    = 50_000
	maxFindingText = 48 << 20 // bytes
	// minListed is how many of each rule and severity are listed even so, or one rule could crowd out the rest.
	minListed = 20
)

// A quota counts what has been listed.
type quota struct{ findings, text int }

func (q *quota) isSpent() bool { return q.findings >= maxFindings || q.text >= maxFindingText }

func (q *quota) spend(found *finding.Finding) {
	const perPlace = 200 // bytes that a report takes to say where something is
	sizeOf := func(e finding.Excerpt) int { return perPlace + len(e.Before) + len(e.Marked) + len(e.After) }
	q.findings++
	q.text += len(found.Message) + len(found.Help) + sizeOf(found.Excerpt)
	for _, related := range found.Related {
		q.text += len(related.Message) + sizeOf(related.Excerpt)
	}
	for _, fix := range found.Fixes {
		for _, edit := range fix.Edits {
			q.text += perPlace + len(edit.Text)
		}
	}
}
