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
	out := textWriter{Writer: bufio.NewWriter(w), palette: palette(colored)}
	for i := range r.Findings {
		out.finding(&r.Findings[i])
	}
	if len(r.Packages) > 1 {
		out.verdicts(r.verdicts())
	}
	verdict := r.verdict()
	if len(r.Findings) > 0 {
		verdict = out.severity(r.gravest(), verdict)
	} else if len(r.Failures) == 0 {
		verdict = out.good(verdict)
	}
	fmt.Fprintln(out, verdict+plain.Text(r.scope()))
	return out.Flush()
}

type textWriter struct {
	*bufio.Writer
	palette
	gutter string // spaces that stand in for a line number
}

func (t *textWriter) finding(f *finding.Finding) {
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

	fmt.Fprintf(t, "%s%s\n", t.severity(f.Severity, string(f.Severity)+"["+f.Rule+"]"), t.strong(": "+sentence(f.Message)))
	fmt.Fprintf(t, "%s%s %s\n", t.gutter, t.frame("-->"), place(f.File, f.Line, f.Column))
	if f.Excerpt != (finding.Excerpt{}) {
		fmt.Fprintf(t, "%s %s\n", t.gutter, t.frame("|"))
		t.excerpt(f.Line, f.Excerpt, func(width int) string { return t.severity(f.Severity, strings.Repeat("^", width)) })
	}
	for i, step := range route {
		t.remark(fmt.Sprintf("step %d", i+1), sentence(step.Message)+": "+place(step.File, step.Line, step.Column))
		t.excerpt(step.Line, step.Excerpt, func(width int) string { return t.frame(strings.Repeat("-", width)) })
	}
	for _, note := range notes {
		t.remark("note", sentence(note.Message)+": "+place(note.File, note.Line, note.Column))
	}
	if f.Help != "" {
		t.remark("help", sentence(f.Help))
	}
	fmt.Fprintln(t)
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
