package report

import (
	"bufio"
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
