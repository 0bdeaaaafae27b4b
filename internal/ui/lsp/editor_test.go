package lsp_test

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/cli"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// TestMain makes the test binary act as weavetab-lint when it is run as "BINARY lsp" or "BINARY --format".
func TestMain(m *testing.M) {
	worker.ServeIfChild()
	if len(os.Args) > 1 && (os.Args[1] == "lsp" || os.Args[1] == "--format") {
		os.Exit(cli.Run(os.Args[1:], "test"))
	}
	os.Exit(m.Run())
}

const (
	patience     = time.Minute
	baselineName = "known.json"
)

// The tests spell out the wire format, so that they do not share the server's reading of it.
type (
	object   = map[string]any
	position struct{ Line, Character int }
	extent   struct{ Start, End position }
	textEdit struct {
		Range   extent
		NewText string
	}
	diagnostic struct {
		Range              extent
		Severity           int
		Code, Message      string
		CodeDescription    struct{ Href uri.URI }
		RelatedInformation []struct{ Location struct{ URI uri.URI } }
	}
	publication struct {
		URI         uri.URI
		Version     int
		Diagnostics []diagnostic
	}
	action struct {
		Title       string
		IsPreferred bool
		Edit        struct {
			DocumentChanges []struct {
				Kind         string
				URI          uri.URI
				TextDocument struct {
					URI     uri.URI
					Version *int
				}
				Edits []textEdit
			}
		}
	}
)

// An editor drives a server process over its standard streams. Names are relative to dir.
type editor struct {
	t       testing.TB
	dir     string
	process *exec.Cmd
	conn    jsonrpc2.Conn
	texts   map[string]string
	version int

	mu       sync.Mutex
	shown    map[uri.URI]publication
	watching bool
	applied  string // the last edit that the server asked for
	messages []string
	news     chan struct{}
}

// plugin writes a clean plugin with some changes into dir.
func plugin(t testing.TB, dir string, changes rule.Example) string {
	for name, text := range linttest.Files(t, model.Weavetab, changes) {
		save(t, filepath.Join(dir, name), text)
	}
	return dir
}

func save(t testing.TB, path, text string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// privateHome keeps the help pages, and Neovim's state, out of the user's folders.
func privateHome(t testing.TB) []string {
	env, home := os.Environ(), t.TempDir()
	for _, name := range []string{"HOME", "LocalAppData", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"} {
		env = append(env, name+"="+home)
	}
	return env
}

func launch(t testing.TB, dir string, flags ...string) *editor {
	self, err := os.Executable()
	must(t, err)
	process := exec.Command(self, append([]string{"lsp", "--stdio", "--baseline", baselineName}, flags...)...)
	process.Env, process.Stderr = privateHome(t), os.Stderr
	in, err := process.StdinPipe()
	must(t, err)
	out, err := process.StdoutPipe()
	must(t, err)
	must(t, process.Start())
	t.Cleanup(func() {
		_ = in.Close()
		_ = process.Wait() // the status has a test of its own
	})
	e := connect(t, dir, struct {
		io.Reader
		io.WriteCloser
	}{out, in})
	e.process = process
	t.Cleanup(func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		if len(e.messages) > 0 {
			t.Errorf("the server reports failures: %q", e.messages)
		}
	})
	return e
}

func connect(t testing.TB, dir string, stream io.ReadWriteCloser) *editor {
	e := &editor{t: t, dir: dir, texts: map[string]string{}, shown: map[uri.URI]publication{}, news: make(chan struct{}, 1)}
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(stream))
	e.conn.Go(context.Background(), e.receive)
	return e
}

// start opens a session with those folders as the workspace.
func start(t testing.TB, dir string, folders ...string) *editor {
	e := launch(t, dir)
	listed := []object{}
	for _, folder := range folders {
		listed = append(listed, object{"uri": e.uri(folder), "name": folder})
	}
	must(t, e.call("initialize", object{"workspaceFolders": listed, "capabilities": object{"workspace": object{
		"didChangeWatchedFiles": object{"dynamicRegistration": true},
		"workspaceEdit":         object{"documentChanges": true, "resourceOperations": []string{"create"}},
	}, "textDocument": object{
		"codeAction": object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}},
		"hover":      object{"contentFormat": []string{"markdown"}},
	}}}, nil))
	e.notify("initialized", object{})
	return e
}

func (e *editor) receive(_ context.Context, request *jsonrpc2.Request) (any, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch request.Method() {
	case "textDocument/publishDiagnostics":
		var published publication
		if err := json.Unmarshal(request.Params(), &published); err != nil {
			return nil, err
		}
		e.shown[published.URI] = published
	case "client/registerCapability":
		e.watching = true
	case "workspace/applyEdit":
		e.applied = string(request.Params())
		return object{"applied": true}, nil
	case "window/showMessage":
		e.messages = append(e.messages, string(request.Params()))
	}
	select {
	case e.news <- struct{}{}:
	default:
	}
	return nil, nil
}

func (e *editor) path(name string) string { return filepath.Join(e.dir, name) }
func (e *editor) uri(name string) uri.URI { return uri.File(e.path(name)) }

func (e *editor) call(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(e.t.Context(), patience)
	defer cancel()
	var raw jsonrpc2.RawMessage
	if _, err := e.conn.Call(ctx, method, params, &raw); err != nil || result == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

func (e *editor) notify(method string, params any) {
	must(e.t, e.conn.Notify(e.t.Context(), method, params))
}

// open returns the file's text.
func (e *editor) open(name string) string {
	data, err := os.ReadFile(e.path(name))
	must(e.t, err)
	e.version++
	e.texts[name] = string(data)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "languageId": "", "version": e.version, "text": string(data)}})
	return string(data)
}

// change replaces the unsaved text.
func (e *editor) change(name, text string) {
	e.version++
	e.texts[name] = text
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri(name), "version": e.version},
		"contentChanges": []object{{"text": text}},
	})
}

// edit changes a file and waits for the verdict on that very text.
func (e *editor) edit(name, text string) []diagnostic {
	e.t.Helper()
	e.change(name, text)
	return e.await(name, func(p publication) bool { return p.Version == e.version })
}

func (e *editor) close(name string) {
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri(name)}})
}

// onDisk reports an event: 1 for created, 2 for changed and 3 for deleted.
func (e *editor) onDisk(name string, event int) {
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": e.uri(name), "type": event}}})
}

func (e *editor) await(name string, ready func(publication) bool) []diagnostic {
	e.t.Helper()
	for deadline := time.After(patience); ; {
		e.mu.Lock()
		published := e.shown[e.uri(name)]
		done := ready(published)
		e.mu.Unlock()
		if done {
			return published.Diagnostics
		}
		select {
		case <-e.news:
		case <-deadline:
			e.t.Fatalf("gave up waiting; %s shows %+v", name, published)
		}
	}
}

// expect waits until a file shows exactly these rules.
func (e *editor) expect(name string, rules ...string) []diagnostic {
	e.t.Helper()
	return e.await(name, func(p publication) bool { return p.URI != "" && slices.Equal(codes(p.Diagnostics), rules) })
}

func codes(diagnostics []diagnostic) []string {
	var rules []string
	for _, d := range diagnostics {
		rules = append(rules, d.Code)
	}
	return rules
}

func (e *editor) actions(name string, line int) []action {
	var offered []action
	cursor := object{"line": line, "character": 0}
	must(e.t, e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.uri(name)},
		"range":        object{"start": cursor, "end": cursor},
		"context":      object{"diagnostics": []object{}},
	}, &offered))
	return offered
}

// action returns the one on offer whose title starts so.
func (e *editor) action(name string, line int, title string) action {
	e.t.Helper()
	offered := e.actions(name, line)
	i := slices.IndexFunc(offered, func(a action) bool { return strings.HasPrefix(a.Title, title) })
	if i < 0 {
		e.t.Fatalf("no action %q among %+v", title, offered)
	}
	return offered[i]
}

func (a action) editsOf(address uri.URI) []textEdit {
	for _, change := range a.Edit.DocumentChanges {
		if change.TextDocument.URI == address {
			return change.Edits
		}
	}
	return nil
}

func applied(text string, edits []textEdit) string {
	file := &source.File{Text: text}
	offset := func(at position) int {
		return file.Offset(source.Position{Line: at.Line + 1, Column: at.Character + 1})
	}
	var converted []source.Edit
	for _, edit := range edits {
		converted = append(converted, source.Edit{Span: file.Span(offset(edit.Range.Start), offset(edit.Range.End)), Text: edit.NewText})
	}
	return file.Apply(converted)
}
