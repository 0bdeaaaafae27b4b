package rule

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Pass is one rule's run over one package.
type Pass struct {
	*analysis.Pass
	rule    *Rule
	causes  map[any]bool
	details []Detail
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
	// Shares divide a problem that several tools have. A baseline accepts it only if it accepts each.
	Shares []Share
}

// A Share is one tool's part in a problem.
type Share struct {
	// Message is what the problem would say of that tool alone.
	Message string
	// Formerly are the findings as which a baseline of an earlier release may hold it.
	Formerly []Record
}

// A Record is as much of a finding as its fingerprint rests on.
type Record struct {
	Span    source.Span
	Message string
}

// Related is another place that explains a problem. One that is nowhere is dropped.
type Related struct {
	Span    source.Span
	Message string
	// Explains is the rule, if any, whose finding at this place only repeats the problem.
	Explains string
	// IsSubject says that the problem is one of this definition. Of two that have one subject, each explains the
	// other as if they were in one place.
	IsSubject bool
	// IsAside says that it is no step of the route, in a rule that is Routed.
	IsAside bool
	// IsCause says that the remedy is a change here. The terminal shows the line, once for all the problems that it causes.
	IsCause bool
}

// RuleID returns the id of the rule that is being run.
func (p *Pass) RuleID() string { return p.rule.ID }

// Report states a problem: as a diagnostic, and as the Detail that a diagnostic has no room for.
func (p *Pass) Report(problem Problem) {
	positions := analyzers.Input.Of(p.Pass).Positions
	diagnostic := analysis.Diagnostic{Category: p.rule.ID, Message: problem.Message}
	diagnostic.Pos, diagnostic.End = positions.Range(problem.Span)
	detail := Detail{Severity: cmp.Or(problem.Severity, p.rule.Severity), Help: problem.Help, Shares: problem.Shares}
	for _, related := range problem.Related {
		if pos, end := positions.Range(related.Span); pos.IsValid() {
			diagnostic.Related = append(diagnostic.Related, analysis.RelatedInformation{Pos: pos, End: end, Message: related.Message})
			detail.Related = append(detail.Related, related)
		}
	}
	for _, fix := range problem.Fixes {
		if !fix.isApplicable() {
			continue
		}
		fix.Safe = fix.Safe && !slices.ContainsFunc(fix.Edits, manifest.DeletesComment)
		suggested := analysis.SuggestedFix{Message: fix.Title}
		for _, edit := range fix.Edits {
			pos, end := positions.Range(edit.Span)
			suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(edit.Text)})
		}
		diagnostic.SuggestedFixes = append(diagnostic.SuggestedFixes, suggested)
		detail.Fixes = append(detail.Fixes, fix)
	}
	p.Pass.Report(diagnostic)
	p.details = append(p.details, detail)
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

// A Detail is what an analysis.Diagnostic cannot say of a problem. A rule's analyzer returns one for
// each of its diagnostics, in the same order.
type Detail struct {
	Severity finding.Severity
	Help     string
	Related  []Related // one for each of the diagnostic's related places
	Fixes    []Fix     // one for each of its suggested fixes
	Shares   []Share
}
