// Package survey lints every package that some paths stand for, and merges the results.
package survey

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/members"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
)

// A Job is one target and what came of it.
type Job struct {
	Root   string // the place, of those in target, that was linted
	Result lint.Result
	Err    error
	// IsForeign marks a package that no path names, and only a set leads to.
	IsForeign bool

	target discover.Target
	tree   string // the path that stands for it, resolved

	isMember  bool
	scripts   []string        // those that configurations start
	places    []members.Place // of a set's members
	summaries []installed.Summary
}

// Run lints the job's target, or lints it again.
func (j *Job) Run(ctx context.Context, pool *worker.Pool, request worker.Request) {
	for _, j.Root = range j.target {
		j.Result, j.Err = pool.Lint(ctx, j.Aim(request))
		if !j.isEmpty() {
			return
		}
	}
}

// Aim returns the request for the job's package.
func (j *Job) Aim(request worker.Request) worker.Request {
	request.Path, request.Tree = j.Root, j.tree
	request.Options.Scripts, request.Options.Members = j.scripts, j.summaries
	// A set's rules need the definitions of its members.
	if j.isMember && request.Task == worker.Check {
		request.Task = worker.Vet
	} else if j.isMember && request.Task == worker.List {
		request.Task = worker.Review
	}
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
		targets, err := targetsOf(path)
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
	runAll := func(jobs []*Job, advance func()) {
		var running sync.WaitGroup
		for _, j := range jobs {
			running.Go(func() {
				j.Run(ctx, pool, request)
				advance()
			})
		}
		running.Wait()
	}
	runAll(s.jobs, advance)
	s.runSets(func(jobs []*Job) { runAll(jobs, func() {}) })

	empty := (*Job).isEmpty
	for i, path := range s.paths {
		if len(slices.DeleteFunc(s.byPath[i], empty)) == 0 {
			return nil, fmt.Errorf("nothing to lint in %s: found no Weavetab plugin, MCP server, WebMCP page or Weave workspace", path)
		}
	}
	jobs := WithoutAuxiliaries(slices.DeleteFunc(s.jobs, empty))
	slices.SortStableFunc(jobs, func(a, b *Job) int { return strings.Compare(a.Root, b.Root) })
	return slices.CompactFunc(jobs, func(a, b *Job) bool { return a.Root == b.Root }), nil
}
