package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
)

var severities = []finding.Severity{finding.Error, finding.Warning, finding.Note}

// bySeverity puts the more severe first.
func bySeverity(a, b finding.Severity) int {
	return slices.Index(severities, a) - slices.Index(severities, b)
}

// A tally counts findings by severity.
type tally map[finding.Severity]int

// String is as in "1 error, 2 warnings".
func (t tally) String() string {
	var parts []string
	for _, severity := range severities {
		if t[severity] > 0 {
			parts = append(parts, plural(t[severity], string(severity)))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no findings")
}

func (t tally) fails(strict bool) bool {
	return t[finding.Error] > 0 || strict && t[finding.Warning] > 0
}

func (r *Report) tally() tally {
	counts := tally{}
	for i := range r.Findings {
		counts[r.Findings[i].Severity]++
	}
	return counts
}

// Fails reports whether some finding is at the failing level.
func (r *Report) Fails() bool { return r.tally().fails(r.Strict) }

func (r *Report) worst() finding.Severity {
	counts := r.tally()
	return severities[slices.IndexFunc(severities, func(severity finding.Severity) bool { return counts[severity] > 0 })]
}

// verdict is the start of the summary line.
func (r *Report) verdict() string {
	if len(r.Failures) > 0 {
		return "unfinished, with " + r.tally().String()
	}
	return r.tally().String()
}

// scope is the rest of the summary line. It says what was checked, so that silence can be trusted.
func (r *Report) scope() string {
	var named []string
	for i := range r.Packages {
		if p := &r.Packages[i]; len(r.Packages) == 1 || p.Set != nil || p.Is(model.ToolList) {
			named = append(named, title(p))
		}
	}
	if others := len(r.Packages) - len(named); others > 0 || len(named) == 0 {
		named = append(named, plural(others, "package"))
	}
	scope := " in " + prose.And(named)
	parts := []string{scope + " (" + strings.Join(contents(r.Packages), ", ") + ")"}
	for i := range r.Packages {
		if p := &r.Packages[i]; p.Set != nil && p.AllListed {
			parts = append(parts, setTotal(p))
		}
	}
	if r.Suppressed > 0 {
		parts = append(parts, fmt.Sprintf("%d suppressed", r.Suppressed))
	}
	if r.Baselined > 0 {
		parts = append(parts, fmt.Sprintf("%d in the baseline", r.Baselined))
	}
	if r.Unselected > 0 {
		parts = append(parts, fmt.Sprintf("%d not selected", r.Unselected))
	}
	return strings.Join(parts, "; ")
}

func contents(packages []inventory.Package) []string {
	var parts []string
	for i, section := range new(inventory.Package).Sections() {
		n := 0
		for p := range packages {
			n += len(*packages[p].Sections()[i].Items)
		}
		if n > 0 || i == 0 { // finding no tools is worth saying
			parts = append(parts, plural(n, string(section.Kind)))
		}
	}
	skipped := 0
	for p := range packages {
		skipped += len(packages[p].Skipped)
	}
	if skipped > 0 {
		parts = append(parts, plural(skipped, "definition")+" not served")
	}
	if len(packages) == 1 && packages[0].Instructions != nil {
		parts = append(parts, "instructions "+budgetUsed(packages[0].Instructions))
	}
	if len(packages) == 1 && packages[0].Is(model.ToolList) && packages[0].AllListed {
		parts = append(parts, "no code was checked")
	} else if slices.ContainsFunc(packages, func(p inventory.Package) bool { return !p.Complete }) {
		parts = append(parts, "not fully analysed")
	}
	return parts
}

func budgetUsed(size *inventory.Instructions) string {
	return fmt.Sprintf("%d/%d characters and %d/%d lines", size.Units, budget.MaxUnits, size.Lines, budget.MaxLines)
}

func title(p *inventory.Package) string { return shorten(cmp.Or(p.Name, p.Path), maxExcerpt) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
