package survey

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// An Outcome is the results of all jobs together.
type Outcome struct {
	Findings []finding.Finding // sorted, and each once, though several packages share its file
	Packages []inventory.Package
	Hidden   map[string]int // what comments and the configuration hid, by the path of the package
	Failures []string       // what kept the linter from finishing
}

type fault struct {
	rule     string
	severity finding.Severity
	at       finding.Location
}

// Merge joins the results, and renames their files from the folder here.
func Merge(jobs []*Job, here string) Outcome {
	merged := Outcome{Hidden: map[string]int{}}
	firsts := map[fault]int{} // indexes in merged.Findings
	for _, j := range jobs {
		folder := discover.Relative(here, j.Root)
		j.Rebase(folder)
		j.nameMembers(here)
		// Each user of a shared library words its fault with a tool of its own, and one repair serves them all.
		for _, found := range j.Result.Findings {
			key := fault{found.Rule, found.Severity, found.Location}
			at, isKnown := firsts[key]
			if !isKnown {
				firsts[key] = len(merged.Findings)
			}
			if !isKnown || merged.Findings[at].Package == folder || found.Family() == "extract" {
				merged.Findings = append(merged.Findings, found)
			} else if first := &merged.Findings[at]; !slices.Contains(first.AlsoIn, folder) {
				first.AlsoIn = append(first.AlsoIn, folder)
			}
		}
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

// Rebase renames the files of the job's result from the path at which it is.
func (j *Job) Rebase(at string) {
	folder := at
	if j.IsDocument() {
		folder = path.Dir(at)
	}
	for i := range j.Result.Findings {
		j.Result.Findings[i].Rebase(folder)
		j.Result.Findings[i].Package = at
	}
	j.Result.Inventory.Rebase(folder)
	j.Result.Inventory.Path = at
}

// IsDocument reports whether the job is a client's configuration or a saved list.
func (j *Job) IsDocument() bool { return worker.Request{Path: j.Root}.IsDocument() }

// Failed returns the error that stands for failures, or nil for none.
func Failed(failures []string) error {
	if len(failures) == 0 {
		return nil
	}
	return errors.New(strings.Join(failures, "\n"))
}
