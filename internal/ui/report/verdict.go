package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

// An outcome is a package's verdict in one word.
type outcome string

const (
	fails   outcome = "fail"
	partial outcome = "partial" // nothing fails in what could be analysed, which is not everything
	passes  outcome = "pass"
)

var outcomes = []outcome{fails, partial, passes}

// A verdict is what came of one package.
type verdict struct {
	*inventory.Package
	outcome  outcome
	findings []*finding.Finding
	counts   tally
	hidden   int
}

// verdicts returns one for each package, the most severe first.
func (r *Report) verdicts() []*verdict {
	all, byPath := make([]*verdict, len(r.Packages)), map[string]*verdict{}
	for i := range r.Packages {
		p := &r.Packages[i]
		all[i] = &verdict{Package: p, counts: tally{}, hidden: r.Hidden[p.Path]}
		byPath[p.Path] = all[i]
	}
	for i := range r.Findings {
		found := &r.Findings[i]
		for _, path := range append([]string{found.Package}, found.AlsoIn...) {
			if v := byPath[path]; v != nil {
				v.findings = append(v.findings, found)
				v.counts[found.Severity]++
			}
		}
	}
	for _, v := range all {
		switch {
		case v.counts.fails(r.Strict):
			v.outcome = fails
		case !v.Complete || r.hiddenGaps[v.Path] || slices.ContainsFunc(v.findings, isGap):
			v.outcome = partial
		default:
			v.outcome = passes
		}
	}
	slices.SortStableFunc(all, func(a, b *verdict) int { return slices.Index(outcomes, a.outcome) - slices.Index(outcomes, b.outcome) })
	return all
}

// isGap reports whether a finding tells of code that was not analysed.
func isGap(f *finding.Finding) bool { return f.Family() == "extract" && f.Severity != finding.Note }

// grounds gives the reasons for the outcome.
func (v *verdict) grounds() string {
	grounds := v.counts.String()
	if v.hidden > 0 {
		grounds += fmt.Sprintf(", %d hidden", v.hidden)
	}
	if v.outcome == partial || !v.Complete {
		grounds += ", not fully analysed"
	}
	return grounds
}

// verdicts writes a table, with the failures last, where they stay on the screen.
func (t *textWriter) verdicts(all []*verdict) {
	const maxName = 48 // cells
	slices.SortStableFunc(all, func(a, b *verdict) int { return slices.Index(outcomes, b.outcome) - slices.Index(outcomes, a.outcome) })
	names, nameWidth, groundsWidth := make([]string, len(all)), 0, 0
	for i, v := range all {
		names[i] = shorten(plain.Text(title(v.Package)), maxName)
		nameWidth, groundsWidth = max(nameWidth, uniseg.StringWidth(names[i])), max(groundsWidth, len(v.grounds()))
	}
	for i, v := range all {
		word := fmt.Sprintf("%-*s", len(partial), v.outcome)
		switch v.outcome {
		case fails:
			word = t.severity(finding.Error, word)
		case partial:
			word = t.severity(finding.Warning, word)
		default:
			word = t.good(word)
		}
		padding := strings.Repeat(" ", nameWidth-uniseg.StringWidth(names[i]))
		fmt.Fprintf(t, "%s  %s%s  %-*s  %s\n", word, names[i], padding, groundsWidth, v.grounds(), t.faint(sentence(t.report.onScreen(v.Path))))
	}
	fmt.Fprintln(t)
}
