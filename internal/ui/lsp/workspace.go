package lsp

import (
	"fmt"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
)

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if path, err := discover.Resolve(folder.URI.FsPath()); err == nil && folder.URI.IsFile() {
			s.folders[path] = folder.URI
		}
	}
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	for _, removed := range params.Event.Removed {
		maps.DeleteFunc(s.folders, func(_ string, known uri.URI) bool { return known == removed.URI })
	}
	s.addFolders(params.Event.Added)
	s.start(&s.searching, s.search)
}

// search finds the packages that the command line would in the workspace's folders.
func (s *server) search() {
	folders := slices.Collect(maps.Keys(s.folders))
	var found []discover.Target
	s.mu.Unlock()
	for _, folder := range folders {
		targets, err := discover.Targets(folder)
		if err != nil {
			s.log(fmt.Sprintf("%s: %v", folder, err))
		}
		found = append(found, targets...)
	}
	s.mu.Lock()
	s.discovered = found
	s.reconcile()
}

// reconcile keeps a project for each package that was discovered or has an open file, and for no other.
func (s *server) reconcile() {
	if s.phase != serving {
		return
	}
	wanted := map[string]discover.Target{}
	for _, target := range s.discovered {
		wanted[target[0]] = target
	}
	for path := range s.documents {
		target := discover.Around(path)
		wanted[target[0]] = target
	}
	for key, p := range s.projects {
		if wanted[key] == nil {
			s.drop(p)
		}
	}
	for key, target := range wanted {
		if s.projects[key] == nil {
			s.projects[key] = &project{}
		}
		p := s.projects[key]
		// The later places do not matter once the first has proved to be a package.
		isDue := !slices.Equal(p.target, target) && (p.root != key || p.running)
		p.target = target
		if isDue {
			s.schedule(p)
		}
	}
}

// folderOf returns the innermost of the workspace's folders that holds a path, or "".
func (s *server) folderOf(path string) (innermost string) {
	for folder := range s.folders {
		if len(folder) > len(innermost) && contains(folder, path) {
			innermost = folder
		}
	}
	return innermost
}

func (s *server) isOpen(p *project) bool {
	for path := range s.documents {
		if p.holds(path) {
			return true
		}
	}
	return false
}
