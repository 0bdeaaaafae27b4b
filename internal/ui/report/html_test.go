package report

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
)

// fleet is a report on servers whose first tool has a host of its own. Every fifth has an error.
func fleet(packages, tools int) *Report {
	r := &Report{Policy: &config.Policy{Name: "policy.json", Text: `{"maxTokens": 300}`}}
	for i := range packages {
		name := fmt.Sprintf("server-%d", i)
		p := inventory.Package{Path: "vendor/" + name, Name: name, Complete: true, Review: &inventory.Review{}}
		for j := range tools {
			p.Tools = append(p.Tools, inventory.Item{
				Name: fmt.Sprintf("tool_%d", j), Description: "Does one thing to a note.", EstimatedTokens: 100 + i,
				Review: &inventory.Reach{Reads: []string{"~/notes/" + reach.Argument}, Unknown: []reach.Kind{reach.Writes}},
			})
			p.Review.Context.EstimatedTokens += 100 + i
		}
		p.Tools[0].Review.Hosts = []string{fmt.Sprintf("host-%d.example", i)}
		r.Packages = append(r.Packages, p)
		if i%5 == 0 {
			found := sample()
			found.Package = p.Path
			r.Findings = append(r.Findings, found)
		}
	}
	return r
}

// hostileReport has markup wherever a package has a say.
func hostileReport() *Report {
	const text = `</script><img src=x onerror="pwned=1">'"><script>pwned=1</script></style></title></svg><!--{{.}}` + "\u202e"
	texts := []string{text, text, text, text, text, text}
	reached := inventory.Reach{Hosts: texts, CDPMethods: texts, Reads: texts, Writes: texts, Programs: texts, Environment: texts, Unseen: texts}
	p := inventory.Package{
		Path: text, Name: text, Version: text, Gaps: texts,
		Tools:          []inventory.Item{{Name: text, Description: text, EstimatedTokens: 1, Review: &reached}},
		Servers:        []inventory.Server{{Instructions: text}},
		Instructions:   &inventory.Instructions{Text: text},
		InstallScripts: []inventory.InstallScript{{Name: text, Command: text}},
		Review:         &inventory.Review{Reach: reached, Startup: reached, Context: inventory.Context{EstimatedTokens: 1}},
	}
	at, excerpt := finding.Location{File: text}, finding.Excerpt{Before: text, Marked: text, After: text}
	return &Report{
		Packages: []inventory.Package{p}, Failures: texts, Policy: &config.Policy{Name: text},
		Findings: []finding.Finding{{
			Rule: "path/traversal", Severity: finding.Error, Package: text, Message: text, Help: text, Location: at, Excerpt: excerpt,
			Related: []finding.Related{{Location: at, Message: text, Excerpt: excerpt}},
		}},
	}
}

func TestPageKeepsMarkupOut(t *testing.T) {
	page := written(t, HTML, hostileReport())
	if strings.Count(page, "<script") != 1 || strings.Contains(page, "<img") || strings.Contains(page, "<!--") || strings.Contains(page, "\u202e") {
		t.Errorf("text acts in:\n%s", page)
	}
	for _, element := range []string{"script", "style"} {
		text := regexp.MustCompile(`(?s)<` + element + `>(.*?)</` + element + `>`).FindStringSubmatch(page)[1]
		if directive := element + "-src " + hashSource(text) + ";"; !strings.Contains(html.UnescapeString(page), directive) {
			t.Errorf("the policy lacks %s", directive)
		}
	}
}

func TestChart(t *testing.T) {
	c := pageOf(fleet(14, 3)).Chart
	first, last := c.Bars[0], c.Bars[len(c.Bars)-1]
	if len(c.Bars) != maxBars || first.Label != "server-13" || !last.IsOver || c.Rest != "and 2 more packages, with 603 tokens together" {
		t.Errorf("%+v", c)
	}
	if end := first.Segments[2]; end.Start != "66.67%" || end.Width != "33.33%" || c.LimitAt != "88.50%" {
		t.Errorf("%+v, with the limit at %s", end, c.LimitAt)
	}
	if alone := pageOf(fleet(1, 2)).Chart; len(alone.Bars) != 3 || alone.Bars[2].Label != "tool_1" {
		t.Errorf("a single package lacks a bar for each tool: %+v", alone)
	}
}

func TestAVerdictForEachPackage(t *testing.T) {
	r := fleet(4, 1)
	r.Packages[1].Complete, r.Hidden = false, map[string]int{"vendor/server-3": 2}
	shared := r.Findings[0]
	shared.Package = "vendor/server-2"
	r.Findings = finding.Sort(append(r.Findings, shared))
	const want = `pass     server-3  no findings, 2 hidden            vendor/server-3
partial  server-1  no findings, not fully analysed  vendor/server-1
fail     server-0  1 error                          vendor/server-0
fail     server-2  1 error                          vendor/server-2

1 error in 4 packages (4 tools, not fully analysed)
`
	if got := written(t, Text, r); !strings.HasSuffix(got, want) {
		t.Error(got)
	}
	r.Findings[0].Severity = finding.Warning
	lenient := r.verdicts()[0].outcome
	r.Strict = true
	if lenient != partial || r.verdicts()[0].outcome != fails {
		t.Error("a warning must fail a package under --strict, and only then")
	}
	r.Findings = nil
	if kind := KindOf([]byte(written(t, Text, r))); kind != "findings as text" {
		t.Errorf("a table without findings is taken for %q", kind)
	}
}

func TestAGapThatIsLeftOutIsStillNoPass(t *testing.T) {
	r := fleet(1, 1)
	r.Findings[0].Rule, r.Findings[0].Severity, r.Hidden = "extract/flow-limit", finding.Warning, map[string]int{}
	r.Select(nil)
	if got := r.verdicts()[0].outcome; got != partial {
		t.Errorf("the verdict is %s", got)
	}
}
