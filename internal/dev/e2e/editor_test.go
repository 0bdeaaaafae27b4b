//go:build e2e && unix

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func TestLanguageServerLivesOn(t *testing.T) {
	trial := newTrial(t, linttest.Files(t, model.Weavetab, nil))
	server := trial.command("lsp")
	in, err := server.StdinPipe()
	trial.must(err)
	out, err := server.StdoutPipe()
	trial.must(err)
	trial.must(server.Start())
	defer time.AfterFunc(2*time.Minute, func() { _ = server.Process.Kill() }).Stop()

	send := func(format string, arguments ...any) {
		message := `{"jsonrpc": "2.0", ` + fmt.Sprintf(format, arguments...) + "}"
		_, err := fmt.Fprintf(in, "Content-Length: %d\r\n\r\n%s", len(message), message)
		trial.must(err)
	}
	replies := textproto.NewReader(bufio.NewReader(out))
	await := func(part string) string {
		for {
			header, err := replies.ReadMIMEHeader()
			trial.must(err)
			length, err := strconv.Atoi(header.Get("Content-Length"))
			trial.must(err)
			body := make([]byte, length)
			_, err = io.ReadFull(replies.R, body)
			trial.must(err)
			if strings.Contains(string(body), part) {
				return string(body)
			}
		}
	}
	document := "file://" + trial.root + "/src/index.ts"
	version := 1
	change := func(code string) {
		version++
		text, _ := json.Marshal(code) // a string always encodes
		send(`"method": "textDocument/didChange", "params": {"textDocument": {"uri": %q, "version": %d}, "contentChanges": [{"text": %s}]}`, document, version, text)
	}

	send(`"id": 1, "method": "initialize", "params": {"rootUri": %q, "capabilities": {}}`, "file://"+trial.root)
	await("capabilities")
	send(`"method": "initialized", "params": {}`)
	send(`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": %q, "languageId": "typescript", "version": 1, "text": ""}}`, document)
	for code, cause := range map[string]string{`"x".repeat(2 ** 32)`: "memory", `JSON.parse("[".repeat(2e7))`: "stack"} {
		change(code)
		await(cause)
	}
	change(`throw Error("boom \u001b[2J\u202e")`)
	if shown := await("boom"); !strings.Contains(shown, `boom \\x1b[2J\\u202e`) {
		t.Errorf("the message is not escaped: %s", shown)
	}
	change(`const apiKey = "p8Q4xRw5nBv3Km7tYc7HzD2g"; throw Error("refused " + apiKey.slice(0, 12))`)
	if shown := await("refused"); !strings.Contains(shown, "refused ************") {
		t.Errorf("the credential is not masked: %s", shown)
	}
	send(`"id": 2, "method": "shutdown"`)
	await(`"id":2`)
	send(`"method": "exit"`)
	trial.must(server.Wait())
}
