package report

import (
	"bufio"
	"fmt"
	"io"
)

// Short writes one line for each finding, in the form that editors' error lists read, then the summary.
func Short(w io.Writer, r *Report, colored bool) error {
	out := textWriter{Writer: bufio.NewWriter(w), palette: palette(colored), report: r}
	for i := range r.Findings {
		f := &r.Findings[i]
		fmt.Fprintf(out, "%s: %s: %s", out.place(f.Location), out.heading(f), sentence(f.Message))
		if cause := f.Cause(); cause != nil {
			fmt.Fprintf(out, " (change %s)", out.place(cause.Location))
		}
		if mark := r.fixMark(f); mark != "" {
			fmt.Fprintf(out, " %s", out.faint(mark))
		}
		fmt.Fprintln(out)
	}
	out.summary()
	return out.Flush()
}
