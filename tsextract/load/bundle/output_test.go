package bundle

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func TestUnguardedReadsNoOtherFile(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "outside.js"), []byte(`require("outsiders-own")`), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	absolute := filepath.ToSlash(folder)
	climbing := strings.Repeat("../", 100) + absolute[len(filepath.VolumeName(folder))+1:]
	for _, code := range []string{`(require)("./" + a)`, `(require)("` + climbing + `/" + a)`, `try { require("` + absolute + `/outside.js") } catch {}`} {
		got := Unguarded(&source.File{Path: "a.js", Text: `require("needed"); require("fs"); try { require("spare") } catch {} ` + code})
		if !maps.Equal(got, map[string]bool{"needed": true}) {
			t.Errorf("%s: got %v", code, got)
		}
	}
}
