package lsp

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/suppress"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// suppression offers a comment, or where none can stand an entry in the configuration.
// Either has an empty reason, and hides nothing until the author has written one.
func (s *server) suppression(fsys *files.FS, v verdict) (protocol.CodeAction, bool) {
	file, err := fsys.Read(v.File)
	if err != nil || s.Options.NoConfig || strings.HasSuffix(v.Rule, "-suppression") || path.Base(v.File) == config.FileName {
		return protocol.CodeAction{}, false
	}
	action := protocol.CodeAction{Title: fmt.Sprintf("Suppress %s on line %d, with a reason", v.Rule, v.Line)}
	if comment, ok := suppress.Insert(file, v.Line, v.Rule, ""); ok {
		action.Edit = s.workspaceEdit(v.project, located(comment))
		return action, true
	}

	action.Title = fmt.Sprintf("Suppress %s in %s, with a reason", v.Rule, config.FileName)
	entry := ignoreEntry(file, v.Finding)
	switch existing := config.Load(fsys); {
	case existing.Document.Get("ignore").Type() == jsontree.Array:
		action.Edit = s.workspaceEdit(v.project, located(manifest.Append(existing.Document.Get("ignore"), entry)...))
	case existing.Document.Get().Type() == jsontree.Object:
		action.Edit = s.workspaceEdit(v.project, located(manifest.Set(existing.Document.Root, jsontree.NewArray(entry), "ignore")...))
	case existing.Document == nil && existing.Err == nil && s.canCreateFiles():
		address := s.uriOf(v.project.pathOf(config.FileName))
		action.Edit = &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{
			&protocol.CreateFile{Kind: "create", URI: address},
			s.documentEdit(address, protocol.TextEdit{NewText: newConfig(entry)}),
		}}
	}
	return action, action.Edit != nil
}

func (s *server) canCreateFiles() bool {
	workspace := s.client.Workspace
	return workspace != nil && workspace.WorkspaceEdit != nil && isSet(workspace.WorkspaceEdit.DocumentChanges) &&
		slices.Contains(workspace.WorkspaceEdit.ResourceOperations, protocol.ResourceOperationKindCreate)
}

func newConfig(entry *jsontree.Value) string {
	empty := manifest.Parse(&source.File{Text: "{\n  \"ignore\": []\n}\n"})
	return empty.File.Apply(manifest.Append(empty.Get("ignore"), entry))
}

func located(edits ...source.Edit) []finding.Edit {
	var converted []finding.Edit
	for _, edit := range edits {
		converted = append(converted, finding.NewEdit(edit.Span, edit.Text))
	}
	return converted
}

func ignoreEntry(file *source.File, found finding.Finding) *jsontree.Value {
	entry := jsontree.NewObject().
		Set("rules", jsontree.NewArray(jsontree.NewString(found.Rule))).
		Set("files", jsontree.NewArray(jsontree.NewString(found.File)))
	if path.Ext(file.Path) == ".json" {
		offset := file.Offset(source.Position{Line: found.Line, Column: found.Column})
		if pointer := pointerTo(manifest.Parse(file).Root, file.Span(offset, offset+1)); pointer != "" {
			entry.Set("pointer", jsontree.NewString(pointer))
		}
	}
	return entry.Set("reason", jsontree.NewString(""))
}

// pointerTo returns the JSON Pointer of the innermost value whose key or text holds a span.
func pointerTo(value *jsontree.Value, at source.Span) string {
	for _, member := range value.Entries() {
		if member.KeySpan.Contains(at) || member.Value.Span.Contains(at) {
			return "/" + jsontree.EscapeStep(member.Key) + pointerTo(member.Value, at)
		}
	}
	for i, item := range value.Elements() {
		if item.Span.Contains(at) {
			return "/" + strconv.Itoa(i) + pointerTo(item, at)
		}
	}
	return ""
}
