package lsp

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
)

// addFolders returns the resolved paths of those that exist.
func (s *server) addFolders(folders []protocol.WorkspaceFolder) []string {
	var added []string
	for _, folder := range folders {
		if path, err := discover.Resolve(folder.URI.FsPath()); err == nil && folder.URI.IsFile() {
			s.folders[path] = folder.URI
			added = append(added, path)
		}
	}
	return added
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	for _, removed := range params.Event.Removed {
		maps.DeleteFunc(s.folders, func(_ string, known uri.URI) bool { return known == removed.URI })
	}
	for _, folder := range s.addFolders(params.Event.Added) {
		go s.scan(folder)
	}
	s.dropUnwanted()
}

// scan starts on the packages in a folder that are not yet known. It runs without the lock.
func (s *server) scan(folder string) {
	targets, err := discover.Targets(folder)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		s.log(fmt.Sprintf("%s: %v", folder, err))
	}
	for _, target := range targets {
		if s.phase == serving && s.inWorkspace(target[0]) && hasMarker(target[0]) {
			s.track(target)
		}
	}
}

func hasMarker(dir string) bool {
	return slices.ContainsFunc(detect.Markers, func(marker string) bool {
		_, err := os.Lstat(filepath.Join(dir, marker))
		return err == nil
	})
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
	for _, event := range params.Changes {
		path, ok := pathOf(event.URI)
		if !ok || passesThrough(path, ".git") {
			continue
		}
		s.changedOnDisk(path)
		if event.Type == protocol.FileChangeTypeCreated {
			s.lookForPackage(path)
		}
	}
	s.dropUnwanted()
}

// lookForPackage searches from the workspace folder, so that it leaves out what the command line would.
func (s *server) lookForPackage(created string) {
	dir := created
	if slices.Contains(detect.Markers, filepath.Base(created)) {
		dir = filepath.Dir(created)
	}
	if passesThrough(dir, "node_modules") || s.projects[dir] != nil || !hasMarker(dir) {
		return
	}
	for folder := range s.folders {
		if contains(folder, dir) {
			go s.scan(folder)
		}
	}
}

func passesThrough(path, folder string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), folder)
}

// changedOnDisk also lints again the packages that are being edited, which may import the file from
// a neighbour, and those below a configuration file or a folder that has gone.
func (s *server) changedOnDisk(path string) {
	reach := path
	if filepath.Base(path) == config.FileName {
		reach = filepath.Dir(path)
	}
	isBaseline := filepath.Base(path) == filepath.Base(s.Baseline)
	for _, p := range s.projects {
		if isBaseline || p.holds(path) || contains(reach, p.target[0]) || s.isOpen(p) {
			s.invalidate(p)
		}
	}
}

func (s *server) inWorkspace(path string) bool {
	for folder := range s.folders {
		if contains(folder, path) {
			return true
		}
	}
	return false
}

func (s *server) isOpen(p *project) bool {
	for path := range s.documents {
		if p.holds(path) {
			return true
		}
	}
	return false
}

// dropUnwanted forgets the packages with no open file that are gone, or lie outside the workspace.
func (s *server) dropUnwanted() {
	for _, p := range s.projects {
		if !s.isOpen(p) && (!s.inWorkspace(p.target[0]) || !hasMarker(p.target[0])) {
			s.drop(p)
		}
	}
}
