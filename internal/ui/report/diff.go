package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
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

// maxRepeats is how many items may have the same change before they share a line.
const maxRepeats = 3

func diffText(w io.Writer, result *diff.Result, colored bool) error {
	out := textWriter{Writer: bufio.NewWriter(w), palette: palette(colored)}
	name := func(release diff.Release) string { return strings.TrimSpace(release.Name + " " + release.Version) }
	fmt.Fprintln(out, out.strong(sentence(name(result.Old))+" -> "+sentence(name(result.New))))
	heading := ""
	for _, change := range gathered(result.Changes) {
		style := impactStyles[change.Impact]
		if change.IsRewording() {
			style.heading, style.severity = "reworded", finding.Warning
		}
		if style.heading != heading {
			heading = style.heading
			fmt.Fprintf(out, "\n%s\n", out.severity(style.severity, heading))
		}
		fmt.Fprintf(out, "  %s\n", sentence(change.Message))
		if change.Text != nil {
			out.wording(change.Text)
		}
	}
	if was, is := result.Old.EstimatedTokens, result.New.EstimatedTokens; was != nil && is != nil && *was != *is {
		fmt.Fprintf(out, "\n%s\n  about %d tokens, from %d (%+d)\n", out.frame("context"), *is, *was, *is-*was)
	}
	list(&out, "not followed in either release", result.Unseen, strings.Clone)

	verdict := plural(result.Count(diff.Breaking), "breaking change") + ", " + plural(result.Count(diff.Wider), "wider permission")
	if n := result.Rewordings(); n > 0 {
		verdict += ", " + plural(n, "reworded text")
	}
	if n := result.NewTexts(); n > 0 {
		verdict += ", " + plural(n, "new text")
	}
	if len(result.Changes) == 0 {
		verdict = out.good("no changes")
	}
	if len(result.Changes) > 0 && !result.Complete || len(result.Unseen) > 0 {
		verdict += " in what could be compared"
	}
	fmt.Fprintf(out, "\n%s\n", verdict)
	return out.Flush()
}

// gathered makes one of the changes that many items share, as when they call one helper.
func gathered(changes []diff.Change) (kept []diff.Change) {
	type key struct{ kind, predicate string }
	names := map[key][]string{}
	for _, change := range changes {
		if change.Impact == diff.Wider && change.Predicate != "" {
			at := key{change.Kind, change.Predicate}
			names[at] = append(names[at], change.Name)
		}
	}
	for _, change := range changes {
		if all := names[key{change.Kind, change.Predicate}]; len(all) > maxRepeats {
			if change.Name != all[0] {
				continue
			}
			change.Message = fmt.Sprintf("each of the %ss %s %s", change.Kind, prose.Quoted(all), change.Predicate)
		}
		kept = append(kept, change)
	}
	return kept
}

// wording shows a text in both releases. It cuts no line that differs, since the harm may be at its far end.
func (t *textWriter) wording(text *diff.Wording) {
	olds, news := linesOf(text.Old), linesOf(text.New)
	before, after := commonEnds(olds, news)
	line := func(mark, text string) { fmt.Fprintf(t, "    %s %s\n", mark, text) }
	shared := func(lines []string) {
		for _, text := range lines {
			line(" ", t.faint(shorten(plain.Text(text), maxExcerpt)))
		}
	}
	shared(olds[max(before-1, 0):before])
	for _, text := range olds[before : len(olds)-after] {
		line(t.severity(finding.Error, "-"), plain.Text(text))
	}
	for _, text := range news[before : len(news)-after] {
		line(t.good("+"), plain.Text(text))
	}
	shared(olds[len(olds)-after:][:min(after, 1)])
}

// commonEnds counts the lines that two texts share at their start, and of the rest at their end.
func commonEnds(a, b []string) (before, after int) {
	shorter := min(len(a), len(b))
	for before < shorter && a[before] == b[before] {
		before++
	}
	for before+after < shorter && a[len(a)-1-after] == b[len(b)-1-after] {
		after++
	}
	return before, after
}
