package lsp_test

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/weavetab-lint/weavetab-lint/internal/ui/lsp"
)

func TestEditsCarryTheVersion(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), staleVersion))
	e.open(manifest)
	fix := e.action(manifest, e.expect(manifest, "version/mismatch")[0].Range.Start.Line, "Set the version")
	if version := fix.Edit.DocumentChanges[0].TextDocument.Version; version == nil || *version != e.version {
		t.Errorf("got %+v", fix)
	}
}

func TestCommandsForAnEditorWithoutLiterals(t *testing.T) {
	e := launch(t, plugin(t, t.TempDir(), staleVersion))
	must(t, e.call("initialize", object{"capabilities": object{"workspace": object{"applyEdit": true}}}, nil))
	e.open(manifest)
	at := object{"line": e.expect(manifest, "version/mismatch")[0].Range.Start.Line, "character": 0}
	var offered []object
	must(t, e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.uri(manifest)}, "range": object{"start": at, "end": at}, "context": object{"diagnostics": []object{}},
	}, &offered))
	must(t, e.call("workspace/executeCommand", object{"command": offered[0]["command"], "arguments": offered[0]["arguments"]}, nil))
	e.await(manifest, func(publication) bool {
		return strings.Contains(e.applied, `"changes"`) && strings.Contains(e.applied, "1.0.0")
	})
}

func TestMalformedMessage(t *testing.T) {
	near, far := net.Pipe()
	defer near.Close()
	go func() { _ = lsp.Serve(t.Context(), far, lsp.Config{}) }()
	for _, test := range []struct {
		message string
		code    jsonrpc2.Code
	}{
		{`{"jsonrpc": `, -32700},
		{`[]`, -32600},
		{`{"jsonrpc": "2.0", "id": 1, "method": "shutdown"}`, jsonrpc2.ServerNotInitialized},
	} {
		_, err := near.Write([]byte("Content-Length: " + strconv.Itoa(len(test.message)) + "\r\n\r\n" + test.message))
		must(t, err)
		reply, _, err := jsonrpc2.NewHeaderStream(near).Read(t.Context())
		must(t, err)
		if failure, ok := errors.AsType[*jsonrpc2.Error](reply.(*jsonrpc2.Response).Err()); !ok || failure.Code != test.code {
			t.Errorf("%s gives %v, want code %d", test.message, failure, test.code)
		}
	}
}

func TestServerEndsWithItsEditor(t *testing.T) {
	parent := launch(t, t.TempDir()) // any process will do
	pid := parent.process.Process.Pid
	byFlag, byParameter := launch(t, t.TempDir(), "--clientProcessId="+strconv.Itoa(pid)), launch(t, t.TempDir())
	must(t, byFlag.call("initialize", object{"capabilities": object{}}, nil))
	must(t, byParameter.call("initialize", object{"processId": pid, "capabilities": object{}}, nil))
	must(t, parent.process.Process.Signal(os.Kill))
	_ = parent.process.Wait()
	for _, server := range []*exec.Cmd{byFlag.process, byParameter.process} {
		_ = server.Wait()
		if server.ProcessState.ExitCode() != 1 {
			t.Errorf("the status is %d, want 1", server.ProcessState.ExitCode())
		}
	}
}
