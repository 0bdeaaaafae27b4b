package fix_test

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/fix"
)

func TestAChangedFileIsLeftAlone(t *testing.T) {
	const edited = `{"name": "edited meanwhile"}`
	for _, duringLint := range []bool{true, false} {
		root, name := plugin(t, untidy)
		edit := func() { must(0, os.WriteFile(name, []byte(edited), 0o644))(t) }
		plan, err := fix.Prepare(root, func(buffers map[string]string) ([]finding.Finding, error) {
			if duringLint {
				defer edit()
			}
			return linter(root)(buffers)
		}, false)
		if err == nil {
			edit()
			err = plan.Write()
		}
		if got := string(must(os.ReadFile(name))(t)); !errors.Is(err, fix.ErrChanged) || got != edited {
			t.Errorf("got %v and %q", err, got)
		}
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	root, name := plugin(t, untidy)
	packageJSON := filepath.Join(root, "package.json") // is fixed first
	marked := source.BOM + string(must(os.ReadFile(packageJSON))(t))
	must(0, errors.Join(os.WriteFile(packageJSON, []byte(marked), 0o644), os.Chmod(name, 0o444)))(t)
	plan := must(fix.Prepare(root, linter(root), false))(t)
	if err := plan.Write(); err == nil || len(plan.Files()) != 2 || string(must(os.ReadFile(packageJSON))(t)) != marked {
		t.Errorf("got %v for %q", err, plan.Files())
	}
	if left := must(filepath.Glob(filepath.Join(root, "*.tmp")))(t); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
}

func TestAFileIsReplacedWholeAndKeepsItsMode(t *testing.T) {
	root, name := plugin(t, untidy)
	old := filepath.Join(root, "old")
	must(0, errors.Join(os.Chmod(name, 0o750), os.Link(name, old)))(t)
	fixed(t, root, "weavetab.json", false)
	if string(must(os.ReadFile(old))(t)) != untidy {
		t.Error("the file was overwritten in place, where an interruption would have cut it short")
	}
	if got, want := must(os.Stat(name))(t).Mode(), must(os.Stat(old))(t).Mode(); got != want {
		t.Errorf("the mode is %v, want %v", got, want)
	}
}

func TestLinks(t *testing.T) {
	for target, inside := range map[string]bool{"real.json": true, "../shared.json": false, "node_modules/real.json": false} {
		contents := map[string]string{"package.json": `{"workspaces": ["notes"]}`, path.Join("notes", target): `{"id": "notes", "name": "notes"}`}
		root := filepath.Join(linttest.Write(t, contents), "notes")
		link := filepath.Join(root, "weavetab.json")
		if err := errors.Join(os.MkdirAll(root, 0o755), os.Symlink(target, link)); err != nil {
			t.Skip(err)
		}
		plan, err := fix.Prepare(root, linter(root), false)
		if err == nil {
			err = plan.Write()
		}
		changed := string(must(os.ReadFile(filepath.Join(root, target)))(t)) == `{"name": "notes"}`
		if changed != inside || errors.Is(err, files.ErrOutside) == inside || must(os.Readlink(link))(t) != target {
			t.Errorf("%s: changed = %t, with %v", target, changed, err)
		}
	}
}
