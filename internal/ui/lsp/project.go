package lsp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

// grace is how long a lint may go on once an edit has made it stale. Cancelling one kills its worker,
// and most end sooner than a new worker warms up.
const grace = 100 * time.Millisecond

// A project is a folder that may be a package, and its latest verdict. At most one lint of it runs.
type project struct {
	target discover.Target

	root      string                       // the place in target that was linted; "" when none had anything
	findings  map[string][]finding.Finding // by resolved path; the names inside are from root
	offers    lint.Offers
	footprint files.Footprint // nil when it is not known
	failure   string          // the last one that the user was told of
	// isCovered marks a library whose tools are judged as part of the servers that use it.
	isCovered bool
	review    func() inventory.Package // taken for the first hover after a change; nil before

	running  bool
	due      bool               // something has changed since the latest lint began
	outdated bool               // that was an edit, so the lint's positions are of a text that is gone
	meantime [][]change         // what has changed during that lint, whose footprint is yet to come
	cancel   context.CancelFunc // ends it
	settled  chan struct{}      // closed at the next verdict; nil when none is awaited
}

// holds reports whether the file may be part of the project.
func (p *project) holds(path string) bool {
	if p.root != "" {
		return contains(p.root, path)
	}
	return slices.ContainsFunc(p.target, func(place string) bool { return contains(place, path) })
}

// reads reports whether the verdict may depend on the file's text.
func (p *project) reads(path string) bool {
	return p.footprint.Includes(path, false) || p.footprint == nil && p.holds(path)
}

func (s *server) drop(p *project) {
	delete(s.projects, p.target[0])
	if p.cancel != nil {
		p.cancel()
	}
	s.record(p, "", lint.Result{})
}

// schedule has the project linted again. Changes that come during one lint share the next.
func (s *server) schedule(p *project) {
	p.due, p.review = true, nil
	if p.settled == nil {
		p.settled = make(chan struct{})
	}
	if !p.running {
		p.running = true
		go s.refresh(p)
	}
}

// interrupt is schedule for an edit. Nothing else stops a lint, or a busy file could keep one from ever ending.
func (s *server) interrupt(p *project) {
	if p.cancel != nil && !p.outdated {
		time.AfterFunc(grace, p.cancel)
	}
	p.outdated = true
	s.schedule(p)
}

// refresh lints until nothing is due.
func (s *server) refresh(p *project) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p.due && s.projects[p.target[0]] == p && s.ctx.Err() == nil {
		ctx, cancel := context.WithCancel(s.ctx)
		p.due, p.outdated, p.meantime, p.cancel = false, false, nil, cancel
		var requests []worker.Request
		for _, place := range p.target {
			requests = append(requests, s.request(place))
		}
		urgent := s.isOpen(p)

		s.mu.Unlock()
		root, result, err := s.lintFirst(ctx, requests, urgent)
		s.mu.Lock()

		if ctx.Err() == nil {
			p.footprint = result.Footprint
			for _, changes := range p.meantime {
				s.react(p, changes)
			}
		}
		if !p.outdated && ctx.Err() == nil {
			s.tellOf(p, err)
			s.record(p, root, result)
			p.settle()
		}
		cancel()
	}
	p.running, p.meantime, p.cancel = false, nil, nil
	p.settle()
}

func (p *project) settle() {
	if p.settled != nil {
		close(p.settled)
		p.settled = nil
	}
}

func (s *server) request(place string) worker.Request {
	return worker.Request{Path: place, Tree: s.folderOf(place), Options: s.Options, Buffers: s.buffers(place), WantsFootprint: true}
}

// lintFirst lints the first place that has something to lint. It runs without the lock.
func (s *server) lintFirst(ctx context.Context, requests []worker.Request, urgent bool) (string, lint.Result, error) {
	if !urgent {
		select {
		case s.background <- struct{}{}:
			defer func() { <-s.background }()
		case <-ctx.Done():
			return "", lint.Result{}, ctx.Err()
		}
	}
	passed := files.Footprint{} // of the places that have nothing, so far
	for _, request := range requests {
		if _, err := os.Stat(request.Path); errors.Is(err, fs.ErrNotExist) {
			passed.Add(request.Path, files.Existence)
			continue
		}
		result, err := s.Lint(ctx, request)
		for path, use := range result.Footprint {
			passed.Add(path, use)
		}
		if errors.Is(err, lint.ErrNothing) {
			continue
		}
		if result.Footprint != nil {
			result.Footprint = passed
		}
		var unusable error
		result.Findings, unusable = s.notInBaseline(request.Path, result.Findings)
		return request.Path, result, errors.Join(err, unusable)
	}
	return "", lint.Result{Footprint: passed}, nil
}

// tellOf shows a failure once, not at every keystroke: a lint that broke must not pass for a clean one.
func (s *server) tellOf(p *project, err error) {
	failure := ""
	if err != nil {
		failure = fmt.Sprintf("%s: %s: %v", name, p.target[0], err)
	}
	if failure != "" && failure != p.failure {
		s.send(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: plain.Visible(failure)})
	}
	p.failure = failure
}

// record replaces a project's verdict, and tells the editor about every file that it touches.
func (s *server) record(p *project, root string, result lint.Result) {
	touched := slices.Collect(maps.Keys(p.findings))
	p.root, p.offers, p.findings = root, result.Offers, map[string][]finding.Finding{}
	for _, found := range result.Findings {
		path := p.pathOf(found.File)
		p.findings[path] = append(p.findings[path], found)
		touched = append(touched, path)
	}
	touched = append(touched, s.markCovered()...)
	for path := range s.documents {
		if root != "" && (p.holds(path) || p.reads(path)) {
			touched = append(touched, path)
		}
	}
	slices.Sort(touched)
	for _, path := range slices.Compact(touched) {
		s.publish(path)
	}
}

// markCovered leaves out the libraries that the command line does, and returns the files that this affects.
func (s *server) markCovered() (touched []string) {
	var jobs []*survey.Job
	for _, p := range s.projects {
		jobs = append(jobs, &survey.Job{Root: p.root, Result: lint.Result{Offers: p.offers}})
	}
	reported := map[string]bool{}
	for _, j := range survey.WithoutAuxiliaries(jobs) {
		reported[j.Root] = true
	}
	for _, p := range s.projects {
		if isCovered := !reported[p.root]; isCovered != p.isCovered {
			p.isCovered, touched = isCovered, slices.AppendSeq(touched, maps.Keys(p.findings))
		}
	}
	return touched
}

func (p *project) pathOf(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }
