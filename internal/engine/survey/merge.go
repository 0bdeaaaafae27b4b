package survey

import (
	"errors"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// An Outcome is the results of all jobs together.
type Outcome struct {
	Findings []finding.Finding // sorted, and each once, though several packages share its file
	Packages []inventory.Package
	Hidden   map[string]int // what comments and the configuration hid, by the path of the package
	Failures []string       // what kept the linter from finishing
}

// Merge joins the results, and renames their files from the folder here.
func Merge(jobs []*Job, here string) Outcome {
	merged := Outcome{Hidden: map[string]int{}}
	for _, j := range jobs {
		folder := discover.Relative(here, j.Root)
		for i := range j.Result.Findings {
			j.Result.Findings[i].Rebase(folder)
		}
		j.Result.Inventory.Rebase(folder)
		merged.Findings = append(merged.Findings, j.Result.Findings...)
		merged.Hidden[folder] = j.Result.Suppressed
		if j.Err != nil {
			j.Result.Inventory.Complete = false
			merged.Failures = append(merged.Failures, folder+": "+strings.ReplaceAll(j.Err.Error(), "\n", "; "))
		}
		merged.Packages = append(merged.Packages, j.Result.Inventory)
	}
	merged.Findings = finding.Sort(merged.Findings)
	return merged
}

// Failed returns the error that stands for failures, or nil for none.
func Failed(failures []string) error {
	if len(failures) == 0 {
		return nil
	}
	return errors.New(strings.Join(failures, "\n"))
}
