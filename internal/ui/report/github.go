package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

var annotationLevels = map[finding.Severity]string{finding.Error: "error", finding.Warning: "warning", finding.Note: "notice"}

// GitHub writes workflow commands, which the Actions runner turns into annotations.
func GitHub(w io.Writer, r *Report, _ bool) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	out := bufio.NewWriter(w)
	for i := range r.Findings {
		f := &r.Findings[i]
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d", annotationLevels[f.Severity],
			property.Replace(plain.Text(r.inLog(f.File))), f.Line, f.EndLine)
		if f.Line == f.EndLine { // the runner drops the columns of a longer range
			fmt.Fprintf(out, ",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		// The log shows only the message, and a step's annotations stop at ten, so it repeats the place.
		lines := []string{sentence(f.Message), "at " + r.placeInRepository(f.Location)}
		for _, related := range f.Related {
			lines = append(lines, "note: "+sentence(related.Message)+": "+r.placeInRepository(related.Location))
		}
		if f.Help != "" {
			lines = append(lines, "help: "+sentence(f.Help))
		}
		fmt.Fprintf(out, ",title=%s::%s\n", property.Replace(f.Rule), data.Replace(strings.Join(lines, "\n")))
	}
	fmt.Fprintln(out, plain.Text(r.verdict()+r.scope()))
	return out.Flush()
}

// JobSummary writes the Markdown for a GitHub job's summary page, most severe findings first.
func JobSummary(w io.Writer, r *Report) error {
	const maxRows = 200 // GitHub drops a step's whole summary above 1 MiB
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "### %s\n\n%s\n", toolName, plain.Markdown(r.verdict()+r.scope()))
	if len(r.Findings) > 0 {
		fmt.Fprint(out, "\n| Severity | Rule | Place | Message |\n|---|---|---|---|\n")
	}
	rows := 0
	for _, severity := range severities {
		for i := range r.Findings {
			if f := &r.Findings[i]; f.Severity == severity && rows < maxRows {
				fmt.Fprintf(out, "| %s | `%s` | %s | %s |\n", severity, f.Rule, plain.Markdown(r.placeInRepository(f.Location)), plain.Markdown(sentence(f.Message)))
				rows++
			}
		}
	}
	if rows < len(r.Findings) {
		fmt.Fprintf(out, "\nThe log has %d more.\n", len(r.Findings)-rows)
	}
	return out.Flush()
}

func (r *Report) placeInRepository(at finding.Location) string {
	return place(r.inLog(at.File), at.Line, at.Column)
}

// inLog names a file from its repository, or in full if it lies far outside.
func (r *Report) inLog(file string) string {
	if name := r.InRepository(file); !isFar(name) {
		return name
	}
	return r.onScreen(file)
}
