package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

// A packageView is one package on the page.
type packageView struct {
	Anchor, Name, Version, Path, Grounds string
	Outcome                              outcome
	IsOpen                               bool
	Tools, Tokens                        int
	// Columns are the kinds of reach, with that of the whole package.
	Columns []cell
	Rows    []row
	// Notes are lists of text: what was not followed, the instructions, and the like.
	Notes    []note
	Findings []findingView

	instructionTokens int
}

// A row is one item of the matrix, or the start-up code.
type row struct {
	Name, Kind, Opening string
	Claims              []string
	Tokens              int
	Share               string // of the package's largest tool, in percent
	Cells               []cell
	// Reached has the kinds in which it reaches something, and "unknown" if it may, for the filter.
	Reached string
}

type cell struct {
	Label     string
	Targets   []target
	More      []target // those that are folded away
	IsUnknown bool
}

type target struct {
	Text        string
	IsUnchecked bool
}

type note struct {
	Heading string
	Lines   []string
}

type findingView struct {
	Rule, Family, Message, Help string
	Severity                    finding.Severity
	At                          spot
	Route, Notes                []spot
}

type spot struct {
	Message, Place        string
	Line                  int
	Before, Marked, After string
}

// maxTargets is how many a cell shows before it is unfolded.
const maxTargets = 4

func (r *Report) viewOf(v *verdict, number int) packageView {
	view := packageView{
		Anchor: fmt.Sprintf("package-%d", number), Name: plain.Text(title(v.Package)), Version: sentence(v.Version), Path: sentence(r.onScreen(v.Path)),
		Grounds: v.grounds(), Outcome: v.outcome, Tools: len(v.Tools),
	}
	slices.SortStableFunc(v.findings, func(a, b *finding.Finding) int { return bySeverity(a.Severity, b.Severity) })
	for _, found := range v.findings {
		view.Findings = append(view.Findings, r.findingViewOf(found))
	}
	if v.Set != nil {
		view.addNote("Members", append(memberLines(v.Set, r.onScreen), setTotal(v.Package)))
	}
	view.addNote("May be incomplete", v.Gaps)
	if v.Review != nil {
		view.addReview(v.Package)
	}
	return view
}

func (view *packageView) addNote(heading string, lines []string) {
	if len(lines) == 0 {
		return
	}
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = plain.Text(line)
	}
	view.Notes = append(view.Notes, note{heading, shown})
}

func (view *packageView) addReview(p *inventory.Package) {
	view.Tokens, view.instructionTokens = p.Review.Context.EstimatedTokens, analyzers.Tokens(p.Review.Context.Instructions)
	kinds := slices.Clip(reach.OnMachine)
	if len(p.Review.CDPMethods) > 0 {
		kinds = append(kinds, reach.CDPMethods)
	}
	view.Columns = rowOf(&p.Review.Reach, kinds).Cells
	largest := 0
	for _, tool := range slices.Concat(p.Tools, p.Overrides) {
		largest = max(largest, tool.EstimatedTokens)
	}
	for _, section := range p.Sections() {
		for _, item := range *section.Items {
			if item.Review == nil || section.Kind == model.Removal {
				continue
			}
			r := rowOf(item.Review, kinds)
			r.Name, r.Opening, r.Claims = shorten(plain.Text(item.Name), maxExcerpt), openingOf(item), claimsOf(item)
			r.Tokens, r.Share = item.EstimatedTokens, fmt.Sprintf("%.0f%%", percent(item.EstimatedTokens, largest))
			if section.Kind != model.Tool {
				r.Kind = string(section.Kind)
			}
			view.Rows = append(view.Rows, r)
		}
	}
	startup := rowOf(&p.Review.Startup, kinds)
	startup.Kind, startup.Opening = "start-up", "What runs without a call"
	view.Rows = append(view.Rows, startup)

	view.addNote("Not followed", p.Review.Unseen)
	view.addNote("Install scripts", scriptLines(p))
	if p.Instructions != nil {
		view.addNote("Instructions", linesOf(p.Instructions.Text))
	}
	for _, server := range p.Servers {
		view.addNote("Server instructions", linesOf(server.Instructions))
	}
}

func rowOf(reached *inventory.Reach, kinds []reach.Kind) (r row) {
	var words []string
	for _, kind := range kinds {
		c := cell{Label: labelOf(kind), IsUnknown: reached.MayLack(kind)}
		for _, name := range reached.Of(kind) {
			if name != reach.Any {
				c.Targets = append(c.Targets, target{sentence(name), name == reach.Unchecked})
			}
		}
		if len(c.Targets) > 0 {
			words = append(words, string(kind))
		}
		if c.IsUnknown && !slices.Contains(words, "unknown") {
			words = append(words, "unknown")
		}
		if len(c.Targets) > maxTargets+1 {
			c.Targets, c.More = c.Targets[:maxTargets], c.Targets[maxTargets:]
		}
		r.Cells = append(r.Cells, c)
	}
	r.Reached = strings.Join(words, " ")
	return r
}

func (r *Report) findingViewOf(f *finding.Finding) findingView {
	view := findingView{
		Rule: f.Rule, Family: f.Family(), Severity: f.Severity, Message: sentence(f.Message), Help: sentence(f.Help),
		At: r.spotOf("", f.Location, f.Excerpt),
	}
	for _, related := range f.Related {
		view.Notes = append(view.Notes, r.spotOf(related.Message, related.Location, related.Excerpt))
	}
	if isRouted(f) {
		steps := len(stepsOf(f))
		view.Route, view.Notes = view.Notes[:steps], view.Notes[steps:]
	}
	return view
}

func (r *Report) spotOf(message string, at finding.Location, e finding.Excerpt) spot {
	if e.CutBefore {
		e.Before = ellipsis + e.Before
	}
	if e.CutAfter {
		e.After += ellipsis
	}
	shown := func(text string) string { return plain.Disarm(displayed(text)) }
	return spot{sentence(message), place(r.onScreen(at.File), at.Line, at.Column), at.Line, shown(strings.TrimLeft(e.Before, " \t")), shown(e.Marked), shown(e.After)}
}
