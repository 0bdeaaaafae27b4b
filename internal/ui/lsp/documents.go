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
		s.edited(path, true)
		s.reconcile()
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
	s.edited(path, false)
}

// didSave matters to editors that watch no files: the file may be new, or declare other packages.
func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	s.enqueue(protocol.FileEvent{URI: params.TextDocument.URI, Type: protocol.FileChangeTypeCreated})
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	path, _ := pathOf(params.TextDocument.URI)
	if s.documents[path] == nil {
		return
	}
	delete(s.documents, path)
	s.reconcile()
	s.edited(path, true)
}

func (s *server) edited(path string, cameOrWent bool) {
	s.apply([]change{{path: path, cameOrWent: cameOrWent, isEdit: true}})
}

// buffers returns the text of the open files, by name from root. A package may read its siblings.
func (s *server) buffers(root string) map[string]string {
	buffers := map[string]string{}
	for path, open := range s.documents {
		if name, err := filepath.Rel(root, path); err == nil {
			buffers[filepath.ToSlash(name)] = open.text
		}
	}
	return buffers
}

// pathOf follows the links among a file's folders, as far as they exist: the file may be new or gone.
func pathOf(address uri.URI) (string, bool) { return resolver{}.pathOf(address) }

// A resolver remembers where folders lead, for many files at a time.
type resolver map[string]string

func (r resolver) pathOf(address uri.URI) (string, bool) {
	if !address.IsFile() {
		return "", false
	}
	return r.inResolvedFolder(filepath.Clean(address.FsPath())), true
}

func (r resolver) inResolvedFolder(path string) string {
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	if r[dir] == "" {
		resolved, err := discover.Resolve(dir)
		if err != nil {
			resolved = r.inResolvedFolder(dir)
		}
		r[dir] = resolved
	}
	return filepath.Join(r[dir], filepath.Base(path))
}

// uriOf is the inverse of pathOf: an editor knows a file only by the links through which it came.
func (s *server) uriOf(path string) uri.URI {
	if open := s.documents[path]; open != nil {
		return open.uri
	}
	if folder := s.folderOf(path); folder != "" {
		name, _ := below(folder, path)
		return uri.File(filepath.Join(s.folders[folder].FsPath(), name))
	}
	return uri.File(path)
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
