package lsp_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestNeovim follows the set-up in docs/editors.md, then edits and fixes a plugin as a user would.
func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Skip("Neovim 0.11 or later is not on the PATH")
	}
	docs, err := os.ReadFile("../../../docs/editors.md")
	must(t, err)
	_, setUp, _ := strings.Cut(string(docs), "```lua")
	setUp, _, _ = strings.Cut(setUp, "```")
	bin := t.TempDir()
	save(t, filepath.Join(bin, "init.lua"), setUp)
	self, err := os.Executable()
	must(t, err)
	must(t, os.Symlink(self, filepath.Join(bin, "weavetab-lint"+filepath.Ext(strings.TrimSuffix(self, ".test")))))
	script, err := filepath.Abs("testdata/session.lua")
	must(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvim, "--headless", "-n", "-i", "NONE", "-u", filepath.Join(bin, "init.lua"), "-l", script)
	cmd.Dir = plugin(t, t.TempDir(), ungranted)
	cmd.Env = append(privateHome(t), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if saved, _ := os.ReadFile(filepath.Join(cmd.Dir, manifest)); !strings.Contains(string(saved), `"add": true`) {
		t.Errorf("the quick fix did not reach the manifest:\n%s", saved)
	}
}
