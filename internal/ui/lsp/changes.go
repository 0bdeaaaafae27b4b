package lsp

import (
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
)

// A change is something that happened to a file or a folder.
type change struct {
	path       string
	cameOrWent bool
	isEdit     bool // it happened in the editor, and not on disk
}

// apply has the projects that depend on any of the changes linted again.
func (s *server) apply(changes []change) {
	for _, p := range s.projects {
		if p.running {
			p.meantime = append(p.meantime, changes)
		}
		// Without a footprint, a lint under way has yet to tell what it depends on.
		if p.footprint != nil || !p.running {
			s.react(p, changes)
		} else if slices.ContainsFunc(changes, func(c change) bool { return c.isEdit && p.holds(c.path) }) {
			s.interrupt(p)
		}
	}
}

// react takes a project without a footprint, whose lint was cut short, to depend on everything.
func (s *server) react(p *project, changes []change) {
	i := slices.IndexFunc(changes, func(c change) bool {
		return p.footprint == nil || p.footprint.Includes(c.path, c.cameOrWent) || filepath.Base(c.path) == filepath.Base(s.Baseline)
	})
	switch {
	case i < 0:
	case changes[i].isEdit && p.reads(changes[i].path):
		s.interrupt(p)
	default:
		s.schedule(p)
	}
}

// watchFiles asks for every file, since code can import any. It runs without the lock.
func (s *server) watchFiles() {
	options, err := protocol.Marshal(protocol.DidChangeWatchedFilesRegistrationOptions{
		Watchers: []protocol.FileSystemWatcher{{GlobPattern: protocol.Pattern("**/*")}},
	})
	if err == nil {
		_, err = s.conn.Call(s.ctx, protocol.MethodClientRegisterCapability, &protocol.RegistrationParams{
			Registrations: []protocol.Registration{{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: options}},
		}, nil)
	}
	if err != nil {
		s.log("changes on disk will be noticed only at the next edit: " + err.Error())
	}
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	s.enqueue(params.Changes...)
}

// enqueue leaves the work to the background: an install or a checkout brings thousands of events.
func (s *server) enqueue(events ...protocol.FileEvent) {
	s.events = append(s.events, events...)
	s.start(&s.reading, s.readEvents)
}

func (s *server) readEvents() {
	events := s.events
	s.events = nil
	s.mu.Unlock()
	var changes []change
	folders := resolver{}
	for _, event := range events {
		if path, ok := folders.pathOf(event.URI); ok && !passesThrough(filepath.Dir(path), ".git") {
			changes = append(changes, change{path: path, cameOrWent: event.Type != protocol.FileChangeTypeChanged})
		}
	}
	mayMovePackages := slices.ContainsFunc(changes, func(c change) bool {
		return (c.cameOrWent || slices.Contains(repository.WorkspaceFiles, filepath.Base(c.path))) && !passesThrough(c.path, "node_modules")
	})
	s.mu.Lock()
	s.apply(changes)
	if mayMovePackages {
		s.start(&s.searching, s.search)
	}
}

func passesThrough(path, folder string) bool {
	return strings.Contains(filepath.ToSlash(path)+"/", "/"+folder+"/")
}

// A job is background work of which one run serves all who asked before it began.
type job struct{ running, due bool }

// start runs work with the lock, which it may let go of for a while.
func (s *server) start(j *job, work func()) {
	j.due = true
	if j.running {
		return
	}
	j.running = true
	go func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		for j.due && s.ctx.Err() == nil {
			j.due = false
			work()
		}
		j.running = false
	}()
}
