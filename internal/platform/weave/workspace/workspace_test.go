package workspace_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func TestOwnerOf(t *testing.T) {
	for text, want := range map[string]bool{
		`{"version": "1.0", "name": "a"}`:                  true,
		`{"agents": {}}`:                                   true,
		`{"tools": {"a" {}}}`:                              true,
		`{"version": 2, "projects": {"tools": "tools"}}`:   false,
		`{"version": 2, "projects": {"tools": "tools"}`:    false,
		`{"folder": "file:///home/a"}`:                     false,
		`{"main": {}, "left": {}, "lastOpenFiles": ["a"]}`: false,
	} {
		if got := workspace.OwnerOf(manifest.Parse(&source.File{Text: text})) == workspace.Weave; got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

func FuzzGrant(f *testing.F) {
	f.Add("my notes", "a:b/é")
	f.Add("tool:*", "%2")
	f.Fuzz(func(t *testing.T, tool, operation string) {
		workspace.ParseGrant(tool).Invokes()
		gotTool, gotOperation, ok := workspace.ParseGrant(workspace.InvokeGrant(tool, operation)).Invokes()
		nameable := tool != "" && operation != "" && !strings.Contains(tool+operation, workspace.Wildcard)
		if ok != nameable || gotTool != workspace.Encode(tool) || gotOperation != workspace.Encode(operation) {
			t.Fatalf("got %q, %q, %t", gotTool, gotOperation, ok)
		}
	})
}

func FuzzExamplePins(f *testing.F) {
	f.Add(`"config": { "server_name": "a", "server_version": "1.0.0" }`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, pin := range workspace.ExamplePins(&source.File{Text: text}) {
			if got := pin.ServerVersion.Span.Text(); got != `"`+pin.ServerVersion.Text+`"` {
				t.Fatalf("the version is placed at %q", got)
			}
		}
	})
}
