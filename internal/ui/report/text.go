package report

import (
	"bufio"
	"cmp"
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
	for _, block := range r.blocks() {
		out.block(block)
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
	gutter string            // spaces that stand in for a line number
	shown  map[position]bool // the places whose line the block has shown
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

// block writes the findings about one place, and shows that place once.
func (t *textWriter) block(block []series) {
	last := 0
	for _, s := range block {
		last = max(last, s[0].Line)
		for _, related := range s[0].Related {
			if related.Excerpt != (finding.Excerpt{}) {
				last = max(last, related.Line)
			}
		}
	}
	t.gutter, t.shown = strings.Repeat(" ", len(strconv.Itoa(last))+1), map[position]bool{}
	var previous position
	for _, s := range block {
		f := s[0]
		fmt.Fprintf(t, "%s%s\n", t.heading(f), t.strong(": "+sentence(f.Message)))
		if startOf(f.Location) != previous {
			fmt.Fprintf(t, "%s%s %s\n", t.gutter, t.frame("-->"), t.place(f.Location))
		}
		previous = startOf(f.Location)
		t.details(f, s[1:])
	}
	fmt.Fprintln(t)
}

func (t *textWriter) details(f *finding.Finding, repeats series) {
	if f.Excerpt != (finding.Excerpt{}) && !t.shown[startOf(f.Location)] {
		fmt.Fprintf(t, "%s %s\n", t.gutter, t.frame("|"))
		t.excerpt(f.Line, f.Excerpt, func(width int) string { return t.severity(f.Severity, strings.Repeat("^", width)) })
	}
	t.shown[startOf(f.Location)] = true
	dashes := func(width int) string { return t.frame(strings.Repeat("-", width)) }
	var route []finding.Related
	if isRouted(f) {
		route = stepsOf(f)
	}
	for i, step := range route {
		t.related(fmt.Sprintf("step %d", i+1), step)
		t.excerpt(step.Line, step.Excerpt, dashes)
	}
	for _, note := range f.Related[len(route):] {
		if !note.IsCause {
			t.related("note", note)
		}
	}
	t.repeats(f, repeats)
	if cause := f.Cause(); cause != nil {
		t.related("change", *cause)
		if cause.Excerpt != (finding.Excerpt{}) && !t.shown[startOf(cause.Location)] {
			t.excerpt(cause.Line, cause.Excerpt, dashes)
		}
		t.shown[startOf(cause.Location)] = true
	}
	if f.Help != "" {
		t.remark("help", sentence(f.Help))
	}
	if fix := t.report.fixOf(f); fix != nil {
		t.remark(flagFor(fix), sentence(fix.Title))
	}
}

// repeats names the place of each finding that is folded into the first, and in full one that is worded differently.
func (t *textWriter) repeats(first *finding.Finding, repeats series) {
	type row struct{ file, mark string }
	var rows []row
	lines := map[row][]string{}
	for _, f := range repeats {
		mark := ""
		if own := t.report.fixMark(f); own != t.report.fixMark(first) {
			mark = " " + t.faint(cmp.Or(own, "[no fix]"))
		}
		if f.Message == first.Message && f.Help == first.Help {
			key := row{f.File, mark}
			if lines[key] == nil {
				rows = append(rows, key)
			}
			lines[key] = append(lines[key], strconv.Itoa(f.Line))
			continue
		}
		t.remark("also", t.place(f.Location)+": "+sentence(f.Message)+mark)
		for _, note := range f.Related {
			if !slices.Contains(first.Related, note) {
				t.related("  note", note)
			}
		}
		if f.Help != first.Help {
			t.remark("  help", sentence(f.Help))
		}
	}
	for _, key := range rows {
		times := plural(len(lines[key]), "more time")
		if key.file != first.File {
			times += " in " + plain.Text(t.report.onScreen(key.file))
		}
		numbers, noun := slices.Compact(lines[key]), "line"
		if len(numbers) > 1 {
			noun = "lines"
		}
		t.remark("also", times+", on "+noun+" "+strings.Join(numbers, ", ")+key.mark)
	}
}

func (t *textWriter) related(label string, related finding.Related) {
	t.remark(label, sentence(related.Message)+": "+t.place(related.Location))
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
