package files_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

func TestConfinement(t *testing.T) {
	for name, c := range map[string]struct {
		marker, root, target string
		isReadable           bool
	}{
		"a checkout":              {"repo/.git", "repo/apps/a", "repo/libs/b.ts", true},
		"a monorepo without Git":  {"repo/nx.json", "repo/apps/a", "repo/libs/b.ts", true},
		"a plain folder":          {"repo/README.md", "repo/apps/a", "repo/libs/b.ts", false},
		"beyond the checkout":     {"repo/.git", "repo/apps/a", "b.ts", false},
		"a checkout in another":   {"repo/apps/a/.git", "repo/apps/a", "repo/libs/b.ts", false},
		"a hidden file":           {"repo/.git", "repo/apps/a", "repo/.env", false},
		"in a hidden folder":      {"repo/.git", "repo/apps/a", "repo/libs/.keys/b", false},
		"an ignore file":          {"repo/.git", "repo/apps/a", "repo/.gitignore", true},
		"an installed dependency": {"repo/.git", "repo/apps/a", "repo/libs/b/node_modules/.pnpm/c.js", true},
		"from an installed one":   {"repo/.git", "repo/node_modules/a", "repo/libs/b.ts", false},
	} {
		top, err := filepath.EvalSymlinks(t.TempDir())
		for _, file := range []string{c.marker, c.target, c.root + "/package.json"} {
			file = filepath.Join(top, file)
			err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, nil, 0o644))
		}
		pkg, openErr := files.OnDiskIn(top, filepath.Join(top, c.root), nil)
		target, relErr := filepath.Rel(c.root, c.target)
		if err := errors.Join(err, openErr, relErr); err != nil {
			t.Fatal(err)
		}
		if _, err := pkg.Read(filepath.ToSlash(target)); (err == nil) != c.isReadable || err != nil && !errors.Is(err, files.ErrOutside) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
