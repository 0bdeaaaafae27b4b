package lsp

import (
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
)

// A document is a file that is open in the editor.
type document struct {
	uri     uri.URI
	version int32
	text    string
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	opened := params.TextDocument
	if path, ok := pathOf(opened.URI); ok {
		s.documents[path] = &document{opened.URI, opened.Version, opened.Text}
		s.edited(path)
	}
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	path, _ := pathOf(params.TextDocument.URI)
	open := s.documents[path]
	if open == nil {
		return
	}
	open.version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
			open.text = whole.Text
		}
	}
	s.edited(path)
}

// didSave matters to editors that watch no files: a package sees only the saved text of its neighbours.
func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	if path, ok := pathOf(params.TextDocument.URI); ok {
		s.changedOnDisk(path)
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	path, _ := pathOf(params.TextDocument.URI)
	if s.documents[path] == nil {
		return
	}
	delete(s.documents, path)
	s.dropUnwanted()
	s.invalidateAround(path)
}

func (s *server) edited(path string) {
	s.track(discover.Around(path))
	s.invalidateAround(path)
}

// buffers returns the text of the open files below root, by name from there.
func (s *server) buffers(root string) map[string]string {
	buffers := map[string]string{}
	for path, open := range s.documents {
		if name, ok := below(root, path); ok {
			buffers[filepath.ToSlash(name)] = open.text
		}
	}
	return buffers
}

// pathOf follows the links among a file's folders, as far as they exist: the file may be new or gone.
func pathOf(address uri.URI) (string, bool) {
	if !address.IsFile() {
		return "", false
	}
	path := address.FsPath()
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if resolved, err := discover.Resolve(dir); err == nil {
			name, _ := below(dir, path)
			return filepath.Join(resolved, name), true
		}
	}
	return path, true
}

// uriOf is the inverse of pathOf: an editor knows a file only by the links through which it came.
func (s *server) uriOf(path string) uri.URI {
	if open := s.documents[path]; open != nil {
		return open.uri
	}
	address, longest := uri.File(path), 0
	for folder, known := range s.folders {
		if name, ok := below(folder, path); ok && len(folder) > longest {
			address, longest = uri.File(filepath.Join(known.FsPath(), name)), len(folder)
		}
	}
	return address
}

// below returns the name of path from dir, and false when it is neither dir nor inside it.
func below(dir, path string) (string, bool) {
	name, err := filepath.Rel(dir, path)
	return name, err == nil && filepath.IsLocal(name)
}

func contains(dir, path string) bool {
	_, ok := below(dir, path)
	return ok
}
