package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

// A job is one target and what came of it.
type job struct {
	target discover.Target
	tree   string // the path that stands for it, resolved
	root   string // the place, of those in target, that was linted
	result lint.Result
	err    error
}

// survey sends the request to every package that the paths stand for, and merges the results.
func (a *app) survey(ctx context.Context, paths []string, request worker.Request) (*report.Report, error) {
	jobs, err := a.lintAll(ctx, paths, request)
	if err != nil {
		return nil, err
	}
	return a.merge(jobs)
}

func (a *app) merge(jobs []*job) (*report.Report, error) {
	here, err := discover.Resolve(".")
	if err != nil {
		return nil, err
	}
	merged := &report.Report{Version: a.version, Hidden: map[string]int{}, InRepository: discover.Renamer(here, cmp.Or(discover.Repository(jobs[0].root), here))}
	for _, j := range jobs {
		folder := discover.Relative(here, j.root)
		for i := range j.result.Findings {
			j.result.Findings[i].Rebase(folder)
		}
		j.result.Inventory.Rebase(folder)
		merged.Findings = append(merged.Findings, j.result.Findings...)
		merged.Suppressed += j.result.Suppressed
		merged.Hidden[folder] = j.result.Suppressed
		if j.err != nil {
			j.result.Inventory.Complete = false
			merged.Failures = append(merged.Failures, folder+": "+strings.ReplaceAll(j.err.Error(), "\n", "; "))
		}
		merged.Packages = append(merged.Packages, j.result.Inventory)
	}
	merged.Findings = finding.Sort(merged.Findings)
	return merged, nil
}

// lintAll returns at least one job, and one for each package, sorted by root.
func (a *app) lintAll(ctx context.Context, paths []string, request worker.Request) ([]*job, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	jobs, byPath, err := plan(paths)
	if err != nil {
		return nil, err
	}
	progress := startProgress(len(jobs))
	var running sync.WaitGroup
	for _, j := range jobs {
		running.Go(func() {
			j.run(ctx, a.pool, request)
			progress.advance()
		})
	}
	running.Wait()
	progress.stop()

	empty := func(j *job) bool { return errors.Is(j.err, lint.ErrNothing) }
	for i, path := range paths {
		if len(slices.DeleteFunc(byPath[i], empty)) == 0 {
			return nil, fmt.Errorf("nothing to lint in %s: found no Weavetab plugin, MCP server, WebMCP page or Weave workspace", path)
		}
	}
	jobs = slices.DeleteFunc(jobs, empty)
	slices.SortFunc(jobs, func(a, b *job) int { return strings.Compare(a.root, b.root) })
	return slices.CompactFunc(jobs, func(a, b *job) bool { return a.root == b.root }), nil
}

// plan makes one job of each target, however many of the paths lead to it.
func plan(paths []string) (jobs []*job, byPath [][]*job, err error) {
	planned := map[string]*job{}
	byPath = make([][]*job, len(paths))
	for i, path := range paths {
		targets, err := discover.Targets(path)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		tree, _ := discover.Resolve(path) // Targets has resolved it too
		for _, target := range targets {
			key := strings.Join(target, "\x00")
			if planned[key] == nil {
				planned[key] = &job{target: target, tree: tree}
				jobs = append(jobs, planned[key])
			}
			byPath[i] = append(byPath[i], planned[key])
		}
	}
	return jobs, byPath, nil
}

func (j *job) run(ctx context.Context, pool *worker.Pool, request worker.Request) {
	for _, j.root = range j.target {
		request.Path, request.Tree = j.root, j.tree
		if j.result, j.err = pool.Lint(ctx, request); !errors.Is(j.err, lint.ErrNothing) {
			return
		}
	}
}

func failuresOf(r *report.Report) error {
	if len(r.Failures) == 0 {
		return nil
	}
	return errors.New(strings.Join(r.Failures, "\n"))
}
