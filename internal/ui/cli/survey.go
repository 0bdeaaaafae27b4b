package cli

import (
	"cmp"
	"context"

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
		ReadOnly: map[string]bool{}, Here: here, Version: a.version, InRepository: discover.Renamer(here, cmp.Or(discover.Repository(jobs[0].Root), here)),
	}
	for _, j := range jobs {
		merged.ReadOnly[j.Result.Inventory.Path] = refusalToFix(j) != nil
	}
	for _, count := range outcome.Hidden {
		merged.Suppressed += count
	}
	return merged, nil
}
