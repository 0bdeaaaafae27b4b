package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/rules"
)

// maxMessage is in terminal cells. A message may quote a name of any length.
const maxMessage = 600

// Text writes each finding with its line of source, then a summary.
func Text(w io.Writer, r *Report, colored bool) error {
	out := textWriter{Writer: bufio.NewWriter(w), palette: palette(colored), report: r}
	for _, group := range fold(r.Findings) {
		out.finding(group[0], group[1:])
	}
	if len(r.Packages) > 1 {
		out.verdicts(r.verdicts())
	}
	out.summary()
	return out.Flush()
}

type textWriter struct {
	*bufio.Writer
	palette
	report *Report
	gutter string           // spaces that stand in for a line number
	marked finding.Location // of the finding before
}

func (t *textWriter) summary() {
	r := t.report
	verdict := r.verdict()
	if len(r.Findings) > 0 {
		verdict = t.severity(r.worst(), verdict)
	} else if len(r.Failures) == 0 {
		verdict = t.good(verdict)
	}
	fmt.Fprintln(t, verdict+plain.Text(r.scope())+r.fixable())
}

func (t *textWriter) heading(f *finding.Finding) string {
	return t.severity(f.Severity, string(f.Severity)+"["+f.Rule+"]")
}

func (t *textWriter) place(at finding.Location) string {
	return place(t.report.onScreen(at.File), at.Line, at.Column)
}

func (t *textWriter) finding(f *finding.Finding, repeats []*finding.Finding) {
	var route []finding.Related
	notes := f.Related
	if isRouted(f) {
		route = stepsOf(f)
		notes = notes[len(route):]
	}
	last := f.Line
	for _, step := range route {
		last = max(last, step.Line)
	}
	t.gutter = strings.Repeat(" ", len(strconv.Itoa(last))+1)

	fmt.Fprintf(t, "%s%s\n", t.heading(f), t.strong(": "+sentence(f.Message)))
	fmt.Fprintf(t, "%s%s %s\n", t.gutter, t.frame("-->"), t.place(f.Location))
	if f.Excerpt != (finding.Excerpt{}) && f.Location != t.marked {
		fmt.Fprintf(t, "%s %s\n", t.gutter, t.frame("|"))
		t.excerpt(f.Line, f.Excerpt, func(width int) string { return t.severity(f.Severity, strings.Repeat("^", width)) })
	}
	t.marked = f.Location
	for i, step := range route {
		t.remark(fmt.Sprintf("step %d", i+1), sentence(step.Message)+": "+t.place(step.Location))
		t.excerpt(step.Line, step.Excerpt, func(width int) string { return t.frame(strings.Repeat("-", width)) })
	}
	for _, note := range notes {
		t.remark("note", sentence(note.Message)+": "+t.place(note.Location))
	}
	t.repeats(f, repeats)
	if f.Help != "" {
		t.remark("help", sentence(f.Help))
	}
	if fix := t.report.fixOf(f); fix != nil {
		t.remark(flagFor(fix), sentence(fix.Title))
	}
	fmt.Fprintln(t)
}

// repeats names the line of each finding that is folded into the first, and its message if that differs.
func (t *textWriter) repeats(first *finding.Finding, repeats []*finding.Finding) {
	var lines []string
	for _, f := range repeats {
		if f.Message == first.Message {
			lines = append(lines, strconv.Itoa(f.Line))
		} else {
			t.remark("also", fmt.Sprintf("line %d: %s", f.Line, sentence(f.Message)))
		}
	}
	if len(lines) > 0 {
		t.remark("also", plural(len(lines), "more time")+", on line "+strings.Join(slices.Compact(lines), ", "))
	}
}

func (t *textWriter) excerpt(line int, excerpt finding.Excerpt, underline func(width int) string) {
	shown := layOut(excerpt)
	fmt.Fprintf(t, "%s %s\n", t.frame(fmt.Sprintf("%*d |", len(t.gutter), line)), shown.text)
	fmt.Fprintf(t, "%s %s %s%s\n", t.gutter, t.frame("|"), strings.Repeat(" ", shown.indent), underline(shown.marked))
}

func (t *textWriter) remark(label, text string) {
	fmt.Fprintf(t, "%s %s %s %s\n", t.gutter, t.frame("="), t.strong(label+":"), text)
}

func sentence(message string) string { return shorten(plain.Text(message), maxMessage) }

// stepsOf returns the related places of a routed finding that come before any aside.
func stepsOf(f *finding.Finding) []finding.Related {
	if end := slices.IndexFunc(f.Related, func(related finding.Related) bool { return related.IsAside }); end >= 0 {
		return f.Related[:end]
	}
	return f.Related
}

func isRouted(f *finding.Finding) bool {
	if len(f.Related) == 0 {
		return false
	}
	r := rules.Find(f.Rule)
	return r != nil && r.Routed
}
