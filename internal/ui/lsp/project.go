package lsp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

// grace is how long a lint may go on once an edit has made it stale. Cancelling one kills its worker,
// and most end sooner than a new worker warms up.
const grace = 100 * time.Millisecond

// A project is a folder that may be a package, and its latest verdict. At most one lint of it runs.
type project struct {
	target discover.Target

	root     string                       // the place in target that was linted; "" when none had anything
	findings map[string][]finding.Finding // by resolved path; the names inside are from root
	failure  string                       // the last one that the user was told of

	stale   bool               // something has changed since the latest lint began
	cancel  context.CancelFunc // ends the latest lint
	settled chan struct{}      // closed when the verdict is up to date; nil while it is
}

// holds reports whether the file may be part of the project.
func (p *project) holds(path string) bool {
	if p.root != "" {
		return contains(p.root, path)
	}
	return slices.ContainsFunc(p.target, func(place string) bool { return contains(place, path) })
}

// track starts on a target unless it is known.
func (s *server) track(target discover.Target) {
	switch p := s.projects[target[0]]; {
	case p == nil:
		p = &project{target: target}
		s.projects[target[0]] = p
		s.invalidate(p)
	case len(target) > len(p.target):
		p.target = target
	}
}

func (s *server) drop(p *project) {
	delete(s.projects, p.target[0])
	if p.cancel != nil {
		p.cancel()
	}
	s.record(p, "", nil)
}

func (s *server) invalidateAround(path string) {
	for _, p := range s.projects {
		if p.holds(path) {
			s.invalidate(p)
		}
	}
}

// invalidate has the project linted again. Changes that come during one lint share the next.
func (s *server) invalidate(p *project) {
	switch {
	case p.settled == nil:
		p.settled = make(chan struct{})
		go s.refresh(p)
	case !p.stale:
		time.AfterFunc(grace, p.cancel)
	}
	p.stale = true
}

// refresh lints until a result is not stale.
func (s *server) refresh(p *project) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p.stale && s.projects[p.target[0]] == p && s.ctx.Err() == nil {
		ctx, cancel := context.WithCancel(s.ctx)
		p.stale, p.cancel = false, cancel
		requests, urgent := s.requests(p), s.isOpen(p)

		s.mu.Unlock()
		root, result, err := s.lintFirst(ctx, requests, urgent)
		s.mu.Lock()

		if !p.stale && ctx.Err() == nil {
			s.tellOf(p, err)
			s.record(p, root, result.Findings)
		}
		cancel()
	}
	close(p.settled)
	p.settled = nil
}

func (s *server) requests(p *project) []worker.Request {
	var requests []worker.Request
	for _, place := range p.target {
		requests = append(requests, worker.Request{Path: place, Options: s.Options, Buffers: s.buffers(place)})
	}
	return requests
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
	for _, request := range requests {
		if _, err := os.Stat(request.Path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if result, err := s.Lint(ctx, request); !errors.Is(err, lint.ErrNothing) {
			var unusable error
			result.Findings, unusable = s.notInBaseline(request.Path, result.Findings)
			return request.Path, result, errors.Join(err, unusable)
		}
	}
	return "", lint.Result{}, nil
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
func (s *server) record(p *project, root string, findings []finding.Finding) {
	var touched []string
	for path := range p.findings {
		touched = append(touched, path)
	}
	p.root, p.findings = root, map[string][]finding.Finding{}
	for _, found := range findings {
		path := p.pathOf(found.File)
		p.findings[path] = append(p.findings[path], found)
		touched = append(touched, path)
	}
	for path := range s.documents {
		if root != "" && p.holds(path) {
			touched = append(touched, path)
		}
	}
	slices.Sort(touched)
	for _, path := range slices.Compact(touched) {
		s.publish(path)
	}
}

func (p *project) pathOf(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }
