package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

func (s *server) codeActions(ctx context.Context, params *protocol.CodeActionParams) []protocol.CodeAction {
	actions := []protocol.CodeAction{}
	path, ok := pathOf(params.TextDocument.URI)
	if only := params.Context.Only; !ok || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions
	}
	if !s.awaitVerdict(ctx, path) {
		return actions
	}
	offered := map[string]bool{}
	for _, v := range s.verdictsOn(path) {
		// Editors without a light bulb send just the cursor, so a finding's whole lines count.
		if at := rangeOf(v.Location); at.End.Line < params.Range.Start.Line || at.Start.Line > params.Range.End.Line {
			continue
		}
		for _, action := range s.actionsFor(v) {
			if !offered[action.Title] {
				offered[action.Title] = true
				action.Kind, action.Diagnostics = new(protocol.CodeActionKindQuickFix), []protocol.Diagnostic{s.diagnostic(v)}
				actions = append(actions, action)
			}
		}
	}
	return actions
}

// awaitVerdict lets other messages through until the lints of a file have ended. It returns false if
// the file was edited meanwhile, since the request is then about a text that is gone.
func (s *server) awaitVerdict(ctx context.Context, path string) bool {
	var pending []chan struct{}
	for _, p := range s.projects {
		if p.settled != nil && p.reads(path) {
			pending = append(pending, p.settled)
		}
	}
	if len(pending) == 0 {
		return true
	}
	before := s.versionOf(path)
	s.meanwhile(ctx, func() {
		for _, settled := range pending {
			<-settled
		}
	})
	return s.versionOf(path) == before
}

func (s *server) versionOf(path string) int32 {
	if open := s.documents[path]; open != nil {
		return open.version
	}
	return -1
}

func (s *server) actionsFor(v verdict) []protocol.CodeAction {
	fsys, err := files.OnDiskIn(s.folderOf(v.project.root), v.project.root, s.buffers(v.project.root))
	if err != nil {
		return nil
	}
	var actions []protocol.CodeAction
	for _, fix := range v.Fixes {
		if !slices.ContainsFunc(fix.Edits, func(edit finding.Edit) bool { return !applies(fsys, edit) }) {
			actions = append(actions, protocol.CodeAction{Title: capitalized(plain.Visible(fix.Title)), IsPreferred: new(fix.Safe), Edit: s.workspaceEdit(v.project, fix.Edits)})
		}
	}
	if suppression, ok := s.suppression(fsys, v); ok {
		actions = append(actions, suppression)
	}
	return actions
}

// capitalized suits a menu. A fix's title starts with an English verb.
func capitalized(title string) string { return strings.ToUpper(title[:1]) + title[1:] }

// applies reports whether the file still has the text for which an edit was made, and an editor can
// make the edit: it has no position for a byte order mark.
func applies(fsys *files.FS, edit finding.Edit) bool {
	file, err := fsys.Read(edit.File)
	at := rangeOf(edit.Location)
	return err == nil && file.Digest() == edit.Digest && (at.Start != at.End || edit.Text != "")
}

func (s *server) workspaceEdit(p *project, edits []finding.Edit) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, edit := range edits {
		address := s.uriOf(p.pathOf(edit.File))
		changes[address] = append(changes[address], protocol.TextEdit{Range: rangeOf(edit.Location), NewText: edit.Text})
	}
	if workspace := s.client.Workspace; workspace == nil || workspace.WorkspaceEdit == nil || !isSet(workspace.WorkspaceEdit.DocumentChanges) {
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	// With its version, an edit is refused for a text that has changed since.
	versioned := &protocol.WorkspaceEdit{}
	for _, address := range slices.Sorted(maps.Keys(changes)) {
		versioned.DocumentChanges = append(versioned.DocumentChanges, s.documentEdit(address, changes[address]...))
	}
	return versioned
}

func (s *server) documentEdit(address uri.URI, edits ...protocol.TextEdit) *protocol.TextDocumentEdit {
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI = address
	if path, _ := pathOf(address); s.documents[path] != nil {
		change.TextDocument.Version = new(s.documents[path].version)
	}
	for _, edit := range edits {
		change.Edits = append(change.Edits, &edit)
	}
	return change
}
