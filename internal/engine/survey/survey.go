// Package survey lints every package that some paths stand for, and merges the results.
package survey

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
)

// A Job is one target and what came of it.
type Job struct {
	Root   string // the place, of those in target, that was linted
	Result lint.Result
	Err    error

	target discover.Target
	tree   string // the path that stands for it, resolved
}

// Run lints the job's target, or lints it again.
func (j *Job) Run(ctx context.Context, pool *worker.Pool, request worker.Request) {
	for _, j.Root = range j.target {
		if j.Result, j.Err = pool.Lint(ctx, j.Aim(request)); !errors.Is(j.Err, lint.ErrNothing) {
			return
		}
	}
}

// Aim returns the request for the job's package.
func (j *Job) Aim(request worker.Request) worker.Request {
	request.Path, request.Tree = j.Root, j.tree
	return request
}

// A Survey is the work that some paths ask for.
type Survey struct {
	paths  []string
	jobs   []*Job
	byPath [][]*Job
}

// Plan makes one job of each target, however many of the paths lead to it. No path means the working directory.
func Plan(paths []string) (*Survey, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	s := &Survey{paths: paths, byPath: make([][]*Job, len(paths))}
	planned := map[string]*Job{}
	for i, path := range paths {
		targets, err := discover.Targets(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		tree, _ := discover.Resolve(path) // Targets has resolved it too
		for _, target := range targets {
			key := strings.Join(target, "\x00")
			if planned[key] == nil {
				planned[key] = &Job{target: target, tree: tree}
				s.jobs = append(s.jobs, planned[key])
			}
			s.byPath[i] = append(s.byPath[i], planned[key])
		}
	}
	return s, nil
}

// Size returns how many targets there are.
func (s *Survey) Size() int { return len(s.jobs) }

// Run returns at least one job, and one for each package, sorted by root. It calls advance after each target.
func (s *Survey) Run(ctx context.Context, pool *worker.Pool, request worker.Request, advance func()) ([]*Job, error) {
	var running sync.WaitGroup
	for _, j := range s.jobs {
		running.Go(func() {
			j.Run(ctx, pool, request)
			advance()
		})
	}
	running.Wait()

	empty := func(j *Job) bool { return errors.Is(j.Err, lint.ErrNothing) }
	for i, path := range s.paths {
		if len(slices.DeleteFunc(s.byPath[i], empty)) == 0 {
			return nil, fmt.Errorf("nothing to lint in %s: found no Weavetab plugin, MCP server, WebMCP page or Weave workspace", path)
		}
	}
	jobs := withoutAuxiliaries(slices.DeleteFunc(s.jobs, empty))
	slices.SortFunc(jobs, func(a, b *Job) int { return strings.Compare(a.Root, b.Root) })
	return slices.CompactFunc(jobs, func(a, b *Job) bool { return a.Root == b.Root }), nil
}
