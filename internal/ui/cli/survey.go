package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

// lintAll sends the request to every package that the paths stand for, and shows the progress.
func (a *app) lintAll(ctx context.Context, paths []string, request worker.Request) ([]*survey.Job, error) {
	planned, err := survey.Plan(paths)
	if err != nil {
		return nil, err
	}
	progress := startProgress(planned.Size())
	defer progress.stop()
	return planned.Run(ctx, a.pool, request, progress.advance)
}

func (a *app) merge(jobs []*survey.Job) (*report.Report, error) {
	here, err := discover.Resolve(".")
	if err != nil {
		return nil, err
	}
	outcome := survey.Merge(jobs, here)
	merged := &report.Report{
		Findings: outcome.Findings, Packages: outcome.Packages, Hidden: outcome.Hidden, Failures: outcome.Failures,
		ReadOnly: map[string]bool{}, Here: here, Version: a.version, InRepository: discover.Renamer(here, repositoryOf(jobs, here)),
	}
	for _, j := range jobs {
		merged.ReadOnly[j.Result.Inventory.Path] = refusalToFix(j) != nil
	}
	for _, count := range outcome.Hidden {
		merged.Suppressed += count
	}
	return merged, nil
}

// repositoryOf returns the folder from which forges are given the names of files: the packages' repository.
// Where they lie in several, as with a submodule, it is the working directory's if that holds any of them.
func repositoryOf(jobs []*survey.Job, here string) string {
	first, own := discover.Repository(jobs[0].Root), discover.Repository(here)
	isElsewhere := func(j *survey.Job) bool { return discover.Repository(j.Root) != first }
	isInOwn := func(j *survey.Job) bool { return discover.Holds(own, j.Root) }
	if own != "" && slices.ContainsFunc(jobs, isElsewhere) && slices.ContainsFunc(jobs, isInOwn) {
		return own
	}
	return cmp.Or(first, here)
}
