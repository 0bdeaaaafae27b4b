package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/synth"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// The benchmarks would flatter the linter if it gave up on their plugins.
func TestGeneratedPluginsAreAnalysedWhole(t *testing.T) {
	for seed := range uint64(10) {
		plugin := synth.Plugin{Seed: seed, Tools: 1 + 4*int(seed)}
		result, err := lint.Package(files.InMemory(plugin.Files()), analyzers.Options{})
		if err != nil || len(result.Findings) > 0 || !result.Inventory.Complete || len(result.Inventory.Tools) != plugin.Tools {
			t.Errorf("%+v gives %d tools, error %v and findings %+v", plugin, len(result.Inventory.Tools), err, result.Findings)
		}
	}
}

func TestGeneratedServersAreAnalysedWhole(t *testing.T) {
	repository, root := synth.Monorepo{Seed: 1, Servers: 2, Tools: 12}, t.TempDir()
	contents := fstest.MapFS{}
	for name, text := range repository.Files() {
		contents[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, contents); err != nil {
		t.Fatal(err)
	}
	server, err := files.OnDisk(filepath.Join(root, repository.Server(1)), nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := lint.Package(server, analyzers.Options{})
	if err != nil || len(result.Findings) > 0 || !result.Inventory.Complete || len(result.Inventory.Tools) != repository.Tools {
		t.Errorf("got %d tools, error %v and findings %+v", len(result.Inventory.Tools), err, result.Findings)
	}
}

// BenchmarkPackage is for profiles. internal/dev/bench times whole processes.
func BenchmarkPackage(b *testing.B) {
	for _, tools := range []int{5, 40, 400} {
		contents := synth.Plugin{Tools: tools}.Files()
		b.Run(fmt.Sprint(tools), func(b *testing.B) {
			for b.Loop() {
				if _, err := lint.Package(files.InMemory(contents), analyzers.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
