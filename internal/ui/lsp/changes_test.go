package lsp_test

import (
	"context"
	"fmt"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/lsp"
)

func TestBusyFileDoesNotStarveALint(t *testing.T) {
	e := withLinter(t, func(ctx context.Context, _ string) (lint.Result, error) {
		select {
		case <-time.After(300 * time.Millisecond):
		case <-ctx.Done():
		}
		return lint.Result{}, nil
	})
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		e.onDisk("debug.log", changed)
		e.mu.Lock()
		version := e.shown[e.uri(index)].Version
		e.mu.Unlock()
		if version == e.version {
			return
		}
	}
	t.Error("no lint came to an end")
}

func TestFilesThatWereNotReadStartNoLint(t *testing.T) {
	pool := worker.NewPool(1)
	t.Cleanup(pool.Close)
	var lints atomic.Int32
	near, far := net.Pipe()
	defer near.Close()
	config := lsp.Config{Lint: func(ctx context.Context, request worker.Request) (lint.Result, error) {
		lints.Add(1)
		return pool.Lint(ctx, request)
	}}
	go func() { _ = lsp.Serve(t.Context(), far, config) }()
	e := connect(t, plugin(t, t.TempDir(), staleVersion), near)
	save(t, e.path("debug.log"), "started\n")
	save(t, e.path("node_modules/p0/lib/0.js"), "")
	must(t, e.call("initialize", object{"capabilities": object{}}, nil))
	e.open(index)
	e.expect(manifest, "version/mismatch")

	events := []object{{"uri": e.uri("debug.log"), "type": changed}}
	for i := range 20_000 {
		events = append(events, object{"uri": e.uri(fmt.Sprintf("node_modules/p%d/lib/%d.js", i/20, i)), "type": created})
	}
	began := time.Now()
	e.notify("workspace/didChangeWatchedFiles", object{"changes": events})
	e.actions(index, 0)
	t.Logf("a request after %d events was answered in %s", len(events), time.Since(began))
	plugin(t, e.dir, nil)
	e.onDisk(manifest, changed)
	e.expect(manifest)
	if got := lints.Load(); got != 2 {
		t.Errorf("there were %d lints, want one at the start and one for the manifest", got)
	}
}
