package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// applyEdit is the command that stands for a code action in an editor that knows only commands.
// Its argument is the edit.
const applyEdit = name + ".applyEdit"

func (s *server) takesLiterals() bool {
	text := s.client.TextDocument
	return text != nil && text.CodeAction != nil && text.CodeAction.CodeActionLiteralSupport.CodeActionKind.ValueSet != nil
}

// offer returns code actions in the form that the editor has declared.
func (s *server) offer(actions []protocol.CodeAction) any {
	if s.takesLiterals() {
		return actions
	}
	commands := []protocol.Command{}
	if workspace := s.client.Workspace; workspace == nil || !isSet(workspace.ApplyEdit) {
		return commands
	}
	for _, action := range actions {
		if edit, err := protocol.Marshal(action.Edit); err == nil {
			commands = append(commands, protocol.Command{Title: action.Title, Command: applyEdit, Arguments: []protocol.LSPAny{edit}})
		}
	}
	return commands
}

func (s *server) executeCommand(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	var params protocol.ExecuteCommandParams
	var apply protocol.ApplyWorkspaceEditParams
	if protocol.Unmarshal(request.Params(), &params) != nil || params.Command != applyEdit || len(params.Arguments) != 1 ||
		protocol.Unmarshal(params.Arguments[0], &apply.Edit) != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the only command is "+applyEdit+", with one edit")
	}
	var err error
	s.meanwhile(ctx, func() { _, err = s.conn.Call(ctx, protocol.MethodWorkspaceApplyEdit, &apply, nil) })
	return nil, err
}
