// Package lsp is the language server: it lints the packages of an editor's workspace as they change.
// It decides when to lint and how to show the result; the linting is the command line's.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
)

const name = "weavetab-lint"

// ErrNoShutdown is the error for a session that ends without the protocol's shutdown request.
var ErrNoShutdown = errors.New("the editor left without asking for a shutdown")

// A Config is what a server needs from its program.
type Config struct {
	Lint    func(context.Context, worker.Request) (lint.Result, error)
	Options analyzers.Options
	Version string
	// Baseline names a file of accepted findings, from a package or a folder above it; "" for none.
	Baseline string
	// HelpDir is where the pages that diagnostics link to are written; "" for no links.
	HelpDir string
	// EditorPID is the process with which the server ends; 0 for the one that "initialize" names.
	EditorPID int
}

// A phase is how far a session has got.
type phase uint8

const (
	uninitialized phase = iota
	serving
	shutDown
)

type server struct {
	Config
	ctx  context.Context // ends with the session
	exit context.CancelFunc
	conn jsonrpc2.Conn
	// background is held while linting a package with no open file, so that a large workspace leaves
	// the other workers to the package being edited.
	background chan struct{}

	mu        sync.Mutex // guards the rest
	phase     phase
	client    protocol.ClientCapabilities
	folders   map[string]uri.URI   // the workspace's, by resolved path
	documents map[string]*document // the open ones, by resolved path
	projects  map[string]*project
	published map[string]publication // what the editor shows, by resolved path
	helpPages map[string]uri.URI     // by rule

	discovered         []discover.Target    // in the workspace's folders, as of the last search
	events             []protocol.FileEvent // those still to be looked at
	reading, searching job
}

// Serve runs one session, until the editor sends "exit" or closes the stream.
func Serve(ctx context.Context, stream io.ReadWriteCloser, config Config) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	s := &server{
		Config: config, ctx: ctx, exit: exit,
		conn:       jsonrpc2.NewConn(tolerantStream{jsonrpc2.NewHeaderStream(stream)}, jsonrpc2.WithCodec(codec{})),
		background: make(chan struct{}, 1),
		folders:    map[string]uri.URI{},
		documents:  map[string]*document{},
		projects:   map[string]*project{},
		published:  map[string]publication{},
		helpPages:  map[string]uri.URI{},
	}
	s.endWith(config.EditorPID)
	// protocol.NewServer would run each message in a goroutine of its own, and edits must keep their order.
	s.conn.Go(ctx, s.handle)
	select {
	case <-ctx.Done():
	case <-s.conn.Done():
		if err := s.conn.Err(); err != nil {
			return fmt.Errorf("cannot read the editor's message: %w", err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.phase != shutDown {
		return ErrNoShutdown
	}
	return nil
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	result, err := s.dispatch(ctx, request)
	if err != nil && !request.IsCall() {
		// An error from a notification would end the session.
		if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			s.log(fmt.Sprintf("ignored %s: %v", request.Method(), err))
		}
		return nil, nil
	}
	return result, err
}

func (s *server) dispatch(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	switch method := request.Method(); {
	case method == protocol.MethodExit:
		s.exit()
		return nil, nil
	case s.phase == uninitialized && method == protocol.MethodInitialize:
		return call(request, s.initialize)
	case s.phase == uninitialized:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == shutDown || method == protocol.MethodInitialize:
		return nil, jsonrpc2.ErrInvalidRequest
	}
	switch request.Method() {
	case protocol.MethodInitialized:
		s.initialized()
		return nil, nil
	case protocol.MethodShutdown:
		s.phase = shutDown
		for _, p := range s.projects {
			s.drop(p)
		}
		return nil, nil
	case protocol.MethodTextDocumentDidOpen:
		return notify(request, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return notify(request, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		return notify(request, s.didSave)
	case protocol.MethodTextDocumentDidClose:
		return notify(request, s.didClose)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notify(request, s.didChangeWatchedFiles)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return notify(request, s.didChangeWorkspaceFolders)
	case protocol.MethodTextDocumentCodeAction:
		return call(request, func(params *protocol.CodeActionParams) any { return s.offer(s.codeActions(ctx, params)) })
	case protocol.MethodWorkspaceExecuteCommand:
		return s.executeCommand(ctx, request)
	case protocol.MethodTextDocumentHover:
		return call(request, func(params *protocol.HoverParams) *protocol.Hover { return s.hover(ctx, params) })
	default:
		return nil, jsonrpc2.ErrMethodNotFound
	}
}

func call[Params, Result any](request *jsonrpc2.Request, handler func(*Params) Result) (any, error) {
	var params Params
	if err := protocol.Unmarshal(request.Params(), &params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return handler(&params), nil
}

func notify[Params any](request *jsonrpc2.Request, handler func(*Params)) (any, error) {
	return call(request, func(params *Params) any {
		handler(params)
		return nil
	})
}

func (s *server) initialize(params *protocol.InitializeParams) protocol.InitializeResult {
	s.phase, s.client = serving, params.Capabilities
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // all that older editors send
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.addFolders(folders)
	if params.ProcessID != nil && s.EditorPID == 0 {
		s.endWith(int(*params.ProcessID))
	}
	result := protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKindUTF16,
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			HoverProvider:      protocol.Boolean(true),
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
			},
		},
	}
	if !s.takesLiterals() {
		result.Capabilities.CodeActionProvider = protocol.Boolean(true)
		result.Capabilities.ExecuteCommandProvider.Commands = []string{applyEdit}
	}
	return result
}

func (s *server) initialized() {
	s.start(&s.searching, s.search)
	if workspace := s.client.Workspace; workspace != nil && workspace.DidChangeWatchedFiles != nil && isSet(workspace.DidChangeWatchedFiles.DynamicRegistration) {
		go s.watchFiles()
	}
}

func isSet(capability *bool) bool { return capability != nil && *capability }

// send gives up silently: a broken stream ends the session by itself.
func (s *server) send(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

func (s *server) log(message string) {
	s.send(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeWarning, Message: message})
}

// codec knows the protocol's union types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// meanwhile lets other messages through while a request waits. A request may call it once.
func (s *server) meanwhile(ctx context.Context, wait func()) {
	jsonrpc2.Async(ctx)
	s.mu.Unlock()
	defer s.mu.Lock()
	wait()
}
