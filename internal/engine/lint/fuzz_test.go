package lint_test

import (
	"errors"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// FuzzDocuments puts the rules to work on one changed file. Leaving the code out makes it much faster.
func FuzzDocuments(f *testing.F) { fuzzDocuments(f, "the code is left out") }

// FuzzDocumentsWithCode adds the rules that compare a file with the code. The code stays as it is, since
// only a worker process survives any code.
func FuzzDocumentsWithCode(f *testing.F) { fuzzDocuments(f, "") }

func fuzzDocuments(f *testing.F, aborted string) {
	targets := []struct {
		platform   model.Platform
		name, seed string
	}{
		{model.Weavetab, "weavetab.json", ""},
		{model.Weavetab, "package.json", ""},
		{model.Weavetab, "AGENTS.md", "# Notes\n\nCall `note_echo`.\n"},
		{model.Weavetab, "package-lock.json", `{"version": "1.0.0", "packages": {"": {"version": "0.9.0"}}}`},
		{model.MCP, "package.json", ""},
		{model.Weave, "workspace.json", ""},
	}
	for i, target := range targets {
		f.Add(uint8(i), linttest.Files(f, target.platform, nil)[target.name]+target.seed, i%2 == 1)
	}
	f.Fuzz(func(t *testing.T, choice uint8, text string, publish bool) {
		target := targets[int(choice)%len(targets)]
		contents := linttest.Files(t, target.platform, nil)
		contents[target.name] = text
		if _, err := lint.Package(files.InMemory(contents), analyzers.Options{Publish: publish, Aborted: aborted}); err != nil && !errors.Is(err, lint.ErrNothing) {
			t.Fatal(err)
		}
	})
}
