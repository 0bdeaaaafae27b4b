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
		if fix := r.fixOf(f); fix != nil {
			fmt.Fprintf(out, " %s", out.faint("["+flagFor(fix)+"]"))
		}
		fmt.Fprintln(out)
	}
	out.summary()
	return out.Flush()
}
