package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

func TestEachFindingIsInOneBlockOnce(t *testing.T) {
	random, traced := seeded.Random(t), routed(t)
	for range 200 {
		findings := make([]finding.Finding, 1+random.IntN(8))
		for i := range findings {
			f := traced
			f.Line, f.Message = 1+random.IntN(4), fmt.Sprintf(`tool "t%d" fails`, random.IntN(2))
			f.Rule = []string{traced.Rule, "runtime/stdout"}[random.IntN(2)]
			f.Related = [][]finding.Related{nil, traced.Related, {{Location: traced.Location, IsCause: true}}}[random.IntN(3)]
			findings[i] = f
		}
		r, times := reportOf(findings...), map[*finding.Finding]int{}
		for _, block := range r.blocks() {
			for _, s := range block {
				for _, f := range s {
					times[f]++
				}
			}
		}
		for i := range r.Findings {
			if n := times[&r.Findings[i]]; n != 1 {
				t.Fatalf("finding %d is shown %d times: %+v", i, n, r.Findings)
			}
		}
	}
}

func TestAnAfterthoughtIsFoldedAndKept(t *testing.T) {
	var findings []finding.Finding
	for i, message := range []string{`tool "a" fails`, `tool "b" fails; the file has 2 more`, `tool "c" fails`} {
		f := sample()
		f.Line, f.Message, f.Related = i+1, message, nil
		findings = append(findings, f)
	}
	if got := written(t, Text, reportOf(findings...)); strings.Count(got, "-->") != 1 || !strings.Contains(got, "the file has 2 more") {
		t.Errorf("got:\n%s", got)
	}
}
