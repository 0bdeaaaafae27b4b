package diff

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// FuzzSnapshot compares whatever opens: with itself, and both ways with a sound release.
func FuzzSnapshot(f *testing.F) {
	saved, _ := filepath.Glob("../../engine/inventory/testdata/*.json") // the pattern is sound
	for _, name := range saved {
		data, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Add(`{"version": 1, "revision": 1, "packages": [{"tools": [{"name": "add", "inputSchema": null, "annotations": 1, "review": {"unseen": [" (a:1)"]}}],
		"permissions": [{"name": "network.domains"}], "review": {"unseen": [" (a:1)", ""]}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		packages, err := inventory.ReadSnapshot(&source.File{Path: "saved.json", Text: text})
		if err != nil {
			return
		}
		p := &packages[0]
		Compare(p, release(reviewed()), nil)
		Compare(release(reviewed()), p, nil)
		if result := Compare(p, p, nil); result.Count(Breaking)+result.Rewordings() > 0 {
			t.Errorf("it differs from itself: %s", describe(result))
		}
	})
}
