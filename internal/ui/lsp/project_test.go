package lsp_test

import (
	"context"
	"errors"
	"net"
	"slices"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/lsp"
)

// withLinter serves in this process, with a linter that is given only the unsaved text of the entry.
func withLinter(t *testing.T, linter func(context.Context, string) (lint.Result, error)) *editor {
	near, far := net.Pipe()
	t.Cleanup(func() { _ = near.Close() })
	config := lsp.Config{Lint: func(ctx context.Context, request worker.Request) (lint.Result, error) {
		return linter(ctx, request.Buffers[index])
	}}
	go func() { _ = lsp.Serve(t.Context(), far, config) }()
	e := connect(t, plugin(t, t.TempDir(), nil), near)
	must(t, e.call("initialize", object{"capabilities": object{}}, nil))
	e.open(index)
	return e
}

func TestStaleLintIsCancelledAndNeverShown(t *testing.T) {
	started, linted := make(chan struct{}), make(chan string, 100)
	e := withLinter(t, func(ctx context.Context, text string) (lint.Result, error) {
		linted <- text
		if text != "endless" {
			return lint.Result{}, nil
		}
		close(started)
		<-ctx.Done()
		return lint.Result{Findings: []finding.Finding{{Rule: "stale/result", Location: finding.Location{File: manifest, Line: 1, Column: 1, EndLine: 1, EndColumn: 1}}}}, nil
	})
	e.change(index, "endless")
	<-started
	e.edit(index, "fixed")
	e.await(manifest, func(p publication) bool { return p.URI == "" })
	close(linted)
	var texts []string
	for text := range linted {
		texts = append(texts, text)
	}
	if !slices.Equal(texts[len(texts)-2:], []string{"endless", "fixed"}) {
		t.Errorf("linted %q", texts)
	}
}

func TestFailureIsShownOnce(t *testing.T) {
	e := withLinter(t, func(context.Context, string) (lint.Result, error) { return lint.Result{}, errors.New("a rule broke") })
	e.edit(index, "one")
	e.edit(index, "two")
	e.await(index, func(publication) bool { return len(e.messages) == 1 })
}
