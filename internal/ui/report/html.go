package report

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed" // the page's parts
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// A page is what the template shows. The template escapes every text for its place in the markup; text from a
// package has also been through package plain, so that it cannot hide or reorder itself.
type page struct {
	Version, Title, Summary, Policy string
	Security                        string // the content security policy
	Style                           template.CSS
	Script                          template.JS

	Outcome  outcome
	Figures  []figure
	Failures []string
	Families []string
	Chart    chart
	Packages []packageView
}

type figure struct {
	Value        int
	Label, Class string
}

// HTML writes one page that needs nothing else, and can be read without its script.
func HTML(w io.Writer, r *Report, _ bool) error {
	// A browser hashes an element's text after it has made every line ending a line feed.
	unix := strings.NewReplacer("\r\n", "\n").Replace
	layout, err := template.New("page").Funcs(template.FuncMap{"number": grouped}).Parse(unix(pageTemplate))
	if err != nil {
		return err
	}
	style, script := unix(pageStyle), unix(pageScript)
	p := pageOf(r)
	p.Style, p.Script = template.CSS(style), template.JS(script)
	p.Security = fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
		hashSource(style), hashSource(script))
	out := bufio.NewWriter(w)
	if err := layout.Execute(out, p); err != nil {
		return err
	}
	return out.Flush()
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func pageOf(r *Report) *page {
	verdicts := r.verdicts()
	p := &page{Version: r.Version, Title: plural(len(verdicts), "package"), Summary: plain.Text(r.verdict() + r.scope()), Outcome: passes}
	if len(verdicts) == 1 {
		p.Title = plain.Text(title(verdicts[0].Package))
	}
	limit := 0
	if r.Policy != nil {
		maxTokens, _ := r.Policy.Config().MaxTokens()
		p.Policy, limit = plain.Text(r.Policy.Name), int(min(maxTokens, 1e9))
	}
	for _, failure := range r.Failures {
		p.Failures = append(p.Failures, sentence(failure))
	}
	byOutcome, tokens := map[outcome]int{}, 0
	for i, v := range verdicts {
		if i == 0 {
			p.Outcome = v.outcome
		}
		p.Packages = append(p.Packages, r.viewOf(v, i+1))
		byOutcome[v.outcome]++
		tokens += p.Packages[i].Tokens
	}
	if len(verdicts) == 1 {
		p.Packages[0].IsOpen = true
	} else {
		for _, o := range outcomes {
			p.Figures = append(p.Figures, figure{byOutcome[o], string(o), string(o)})
		}
	}
	counts := r.tally()
	for _, severity := range severities {
		_, label, _ := strings.Cut(plural(counts[severity], string(severity)), " ")
		p.Figures = append(p.Figures, figure{Value: counts[severity], Label: label})
	}
	p.Figures = append(p.Figures, figure{Value: tokens, Label: "tokens of context"})
	families := map[string]bool{}
	for i := range r.Findings {
		families[r.Findings[i].Family()] = true
	}
	p.Families, p.Chart = slices.Sorted(maps.Keys(families)), chartOf(p.Packages, limit)
	return p
}

// grouped writes 12345 as "12,345".
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// A chart is the cost in context of the largest packages, or of the largest tools of a single one.
type chart struct {
	Bars []bar
	// Rest sums up what has no bar.
	Rest string
	// Limit is maxTokens, and LimitAt its place in percent of the width.
	Limit   int
	LimitAt string
}

type bar struct {
	Label, Anchor string
	Tokens        int
	IsOver        bool
	Segments      []segment
}

// A segment's Start and Width are in percent of the chart's width.
type segment struct {
	Label, Class, Start, Width string
	tokens                     int
}

const (
	maxBars     = 12
	maxSegments = 8 // tools of one package; the rest share a segment
)

func chartOf(packages []packageView, limit int) (c chart) {
	noun := "more package"
	for _, p := range packages {
		c.Bars = append(c.Bars, bar{Label: p.Name, Anchor: p.Anchor, Tokens: p.Tokens, IsOver: limit > 0 && p.Tokens > limit, Segments: segmentsOf(&p)})
	}
	if len(packages) == 1 {
		noun = "more tool"
		for _, part := range partsOf(&packages[0]) {
			c.Bars = append(c.Bars, bar{Label: part.Label, Tokens: part.tokens, Segments: []segment{part}})
		}
	}
	c.Bars = slices.DeleteFunc(c.Bars, func(b bar) bool { return b.Tokens == 0 })
	if len(c.Bars) == 0 {
		return c
	}
	slices.SortStableFunc(c.Bars, func(a, b bar) int { return cmp.Compare(b.Tokens, a.Tokens) })
	if len(c.Bars) > maxBars {
		rest := 0
		for _, b := range c.Bars[maxBars:] {
			rest += b.Tokens
		}
		c.Bars, c.Rest = c.Bars[:maxBars], fmt.Sprintf("and %s, with %s tokens together", plural(len(c.Bars)-maxBars, noun), grouped(rest))
	}
	scale := max(c.Bars[0].Tokens, limit)
	at := func(tokens int) string { return fmt.Sprintf("%.2f%%", percent(tokens, scale)) }
	c.Limit, c.LimitAt = limit, at(limit)
	for _, b := range c.Bars {
		start := 0
		for i := range b.Segments {
			b.Segments[i].Start, b.Segments[i].Width = at(start), at(b.Segments[i].tokens)
			b.Segments[i].Label += ": " + grouped(b.Segments[i].tokens) + " tokens"
			start += b.Segments[i].tokens
		}
	}
	return c
}

// partsOf returns a package's instructions, and then its tools from the largest.
func partsOf(p *packageView) (parts []segment) {
	for _, row := range p.Rows {
		if row.Tokens > 0 {
			parts = append(parts, segment{Label: row.Name, Class: "tool", tokens: row.Tokens})
		}
	}
	slices.SortStableFunc(parts, func(a, b segment) int { return cmp.Compare(b.tokens, a.tokens) })
	if p.instructionTokens > 0 {
		parts = slices.Insert(parts, 0, segment{Label: "instructions", Class: "instructions", tokens: p.instructionTokens})
	}
	return parts
}

func segmentsOf(p *packageView) []segment {
	parts := partsOf(p)
	if len(parts) <= maxSegments {
		return parts
	}
	rest := segment{Label: plural(len(parts)-maxSegments, "more tool"), Class: "tool others"}
	for _, part := range parts[maxSegments:] {
		rest.tokens += part.tokens
	}
	return append(parts[:maxSegments], rest)
}
