package rule

import (
	"cmp"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Pass is one rule's run over one package.
type Pass struct {
	*analysis.Pass
	rule   *Rule
	causes map[any]bool
}

// Get returns a shared result that the rule has listed in Needs.
func Get[T any](pass *Pass, shared analyzers.Shared[T]) T { return shared.Of(pass.Pass) }

// A Problem is a finding as a check states it.
type Problem struct {
	Span     source.Span      // when nowhere, the finding is about the package as a whole
	Severity finding.Severity // when empty, the rule's
	Message  string           // lower case; names the value and the consequence
	Help     string           // the remedy
	Related  []Related
	Fixes    []Fix
}

// Related is another place that explains a problem. One that is nowhere is dropped.
type Related struct {
	Span    source.Span
	Message string
	// Explains is the rule, if any, whose finding at this place only repeats the problem.
	Explains string
}

// A Fix is a set of edits, titled with a verb phrase in lower case.
type Fix struct {
	Title string
	Edits []source.Edit
	// NeedsConsent keeps it out of a plain --fix: it grants something, or deletes the author's words.
	NeedsConsent bool
}

// consentMark starts the message of a suggested fix that needs consent.
const consentMark = "with consent, "

// explainsMark ends the id of the explained rule, with which the message of a related place starts.
const explainsMark = "\x00"

// Report states a problem. A diagnostic has no severity or remedy, so the first travels as its
// category and the second as a suggested fix without edits.
func (p *Pass) Report(problem Problem) {
	positions := analyzers.Input.Of(p.Pass).Positions
	diagnostic := analysis.Diagnostic{Category: string(cmp.Or(problem.Severity, p.rule.Severity)), Message: problem.Message}
	diagnostic.Pos, diagnostic.End = positions.Range(problem.Span)
	for _, related := range problem.Related {
		if pos, end := positions.Range(related.Span); pos.IsValid() {
			message := related.Explains + explainsMark + related.Message
			diagnostic.Related = append(diagnostic.Related, analysis.RelatedInformation{Pos: pos, End: end, Message: message})
		}
	}
	if problem.Help != "" {
		diagnostic.SuggestedFixes = []analysis.SuggestedFix{{Message: problem.Help}}
	}
	for _, fix := range problem.Fixes {
		suggested := analysis.SuggestedFix{Message: fix.Title}
		if fix.NeedsConsent {
			suggested.Message = consentMark + fix.Title
		}
		for _, edit := range fix.Edits {
			pos, end := positions.Range(edit.Span)
			suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(edit.Text)})
		}
		if len(suggested.TextEdits) > 0 {
			diagnostic.SuggestedFixes = append(diagnostic.SuggestedFixes, suggested)
		}
	}
	p.Pass.Report(diagnostic)
}

// ReportOnce is Report, unless the rule has reported the same cause, which must be comparable.
func (p *Pass) ReportOnce(cause any, problem Problem) {
	if p.causes == nil {
		p.causes = map[any]bool{}
	}
	if !p.causes[cause] {
		p.causes[cause] = true
		p.Report(problem)
	}
}

// Finding is the inverse of Report. A diagnostic without a position is placed at home.
func (r *Rule) Finding(diagnostic analysis.Diagnostic, positions *source.Set, home source.Span) finding.Finding {
	found := finding.Finding{
		Rule:     r.ID,
		Severity: finding.Severity(diagnostic.Category),
		Message:  diagnostic.Message,
		Location: finding.Locate(positions.Span(diagnostic.Pos, diagnostic.End).Or(home)),
	}
	for _, related := range diagnostic.Related {
		location := finding.Locate(positions.Span(related.Pos, related.End))
		explains, message, _ := strings.Cut(related.Message, explainsMark)
		found.Related = append(found.Related, finding.Related{Location: location, Message: message, Explains: explains})
	}
	for _, suggested := range diagnostic.SuggestedFixes {
		if len(suggested.TextEdits) == 0 {
			found.Help = suggested.Message
			continue
		}
		title, needsConsent := strings.CutPrefix(suggested.Message, consentMark)
		fix := finding.Fix{Title: title, Safe: !needsConsent}
		for _, edit := range suggested.TextEdits {
			fix.Edits = append(fix.Edits, finding.NewEdit(positions.Span(edit.Pos, edit.End), string(edit.NewText)))
		}
		found.Fixes = append(found.Fixes, fix)
	}
	return found
}
