//go:build linux && measure

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

type object = map[string]any

const edited = "src/tools/group0.ts"

// editor times an edit from its notification to the diagnostics of that very text.
func (w *workshop) editor(tools int) row {
	return row{title: fmt.Sprintf("An edit, %d tools", tools), beside: nodeLoads, prepare: func() (trial, trial, error) {
		dir, err := w.sound(tools)
		if err != nil {
			return nil, nil, err
		}
		edit, err := w.openInEditor(dir, filepath.Join(dir, edited))
		return edit, w.load(dir, tools), err
	}}
}

// editorInMonorepo edits one server while the editor has the whole repository open.
func (w *workshop) editorInMonorepo() row {
	return row{title: "An edit in a monorepo, 40 tools", beside: "its server's plain lint", isCost: true, prepare: func() (trial, trial, error) {
		root, server, err := w.monorepo()
		if err != nil {
			return nil, nil, err
		}
		edit, err := w.openInEditor(root, filepath.Join(server, edited))
		return edit, w.lint(succeeds, server), err
	}}
}

// openInEditor starts a language server, which ends with this process.
func (w *workshop) openInEditor(folder, file string) (trial, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	server := exec.Command(w.path("weavetab-lint"), "lsp")
	server.Env = []string{"HOME=" + w.dir}
	in, _ := server.StdinPipe() // these fail only on a command that has started
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		return nil, err
	}
	ctx, judged := context.Background(), make(chan int, 1)
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	conn.Go(ctx, func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		var published struct{ Version int }
		if json.Unmarshal(request.Params(), &published) == nil && published.Version > 0 {
			judged <- published.Version
		}
		return nil, nil //nolint:nilnil // a notification has no result
	})
	folders := []object{{"uri": uri.File(folder), "name": filepath.Base(folder)}}
	_, err = conn.Call(ctx, "initialize", object{"capabilities": object{}, "workspaceFolders": folders}, &jsonrpc2.RawMessage{})
	err = errors.Join(err, conn.Notify(ctx, "initialized", object{}), conn.Notify(ctx, "textDocument/didOpen",
		object{"textDocument": object{"uri": uri.File(file), "languageId": "typescript", "version": 1, "text": string(text)}}))

	version := 1
	return func() (sample, error) {
		version++
		start := time.Now()
		err := conn.Notify(ctx, "textDocument/didChange", object{
			"textDocument":   object{"uri": uri.File(file), "version": version},
			"contentChanges": []object{{"text": fmt.Sprintf("%sexport const revision = %d;\n", text, version)}},
		})
		for seen := 0; err == nil && seen != version; {
			select {
			case seen = <-judged:
			case <-time.After(time.Minute):
				err = errors.New("the language server does not answer")
			}
		}
		return sample{elapsed: time.Since(start)}, err
	}, err
}
