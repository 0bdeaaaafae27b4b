package survey

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

func TestAFaultOfASharedLibraryCountsForEachUser(t *testing.T) {
	here := t.TempDir()
	job := func(name string, tools ...string) *Job {
		j := &Job{Root: filepath.Join(here, name)}
		for _, tool := range tools {
			j.Result.Findings = append(j.Result.Findings, finding.Finding{
				Rule: "security/command-injection", Message: tool, Location: finding.Location{File: "../kit/index.ts", Line: 7},
			})
		}
		return j
	}
	found := Merge([]*Job{job("a", "list"), job("b", "show", "tail"), job("c")}, here).Findings
	if len(found) != 1 || found[0].Package != "a" || !slices.Equal(found[0].AlsoIn, []string{"b"}) {
		t.Errorf("got %+v", found)
	}
}
