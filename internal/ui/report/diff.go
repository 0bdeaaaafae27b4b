package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/diff"
)

// DiffFormats are the values of diff's --format.
var DiffFormats = map[string]Format[*diff.Result]{"text": diffText, "json": diffJSON}

func diffJSON(w io.Writer, result *diff.Result, _ bool) error {
	return WriteJSON(w, struct {
		Version int `json:"version"`
		*diff.Result
	}{1, result})
}

var impactStyles = map[diff.Impact]struct {
	heading  string
	severity finding.Severity
}{
	diff.Breaking:   {"breaking", finding.Error},
	diff.Wider:      {"wider permissions", finding.Error},
	diff.Undecided:  {"could not be compared", finding.Warning},
	diff.Misleading: {"version", finding.Warning},
	diff.Addition:   {"additions", finding.Note},
	diff.Compatible: {"other changes", finding.Note},
}

func diffText(w io.Writer, result *diff.Result, colored bool) error {
	out := textWriter{Writer: bufio.NewWriter(w), palette: palette(colored)}
	name := func(release diff.Release) string { return strings.TrimSpace(release.Name + " " + release.Version) }
	fmt.Fprintln(out, out.strong(sentence(name(result.Old))+" -> "+sentence(name(result.New))))
	for i, change := range result.Changes {
		if style := impactStyles[change.Impact]; i == 0 || result.Changes[i-1].Impact != change.Impact {
			fmt.Fprintf(out, "\n%s\n", out.severity(style.severity, style.heading))
		}
		fmt.Fprintf(out, "  %s\n", sentence(change.Message))
	}
	verdict := plural(result.Count(diff.Breaking), "breaking change") + ", " + plural(result.Count(diff.Wider), "wider permission")
	if len(result.Changes) == 0 {
		verdict = out.good("no changes")
	} else if !result.Complete {
		verdict += " in what could be compared"
	}
	fmt.Fprintf(out, "\n%s\n", verdict)
	return out.Flush()
}
