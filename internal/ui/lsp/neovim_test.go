package lsp_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// documented returns the block of docs/editors.md that is in a language.
func documented(t *testing.T, language string) string {
	docs, err := os.ReadFile("../../../docs/editors.md")
	must(t, err)
	_, block, _ := strings.Cut(string(docs), "```"+language)
	block, _, _ = strings.Cut(block, "```")
	return block
}

// userEnvironment has an empty home, and weavetab-lint on the PATH.
func userEnvironment(t *testing.T) []string {
	bin := t.TempDir()
	self, err := os.Executable()
	must(t, err)
	must(t, os.Symlink(self, filepath.Join(bin, "weavetab-lint"+filepath.Ext(strings.TrimSuffix(self, ".test")))))
	return append(privateHome(t), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// TestNeovim follows the set-up in docs/editors.md, then edits and fixes a plugin as a user would.
func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Skip("Neovim 0.11 or later is not on the PATH")
	}
	bin := t.TempDir()
	save(t, filepath.Join(bin, "init.lua"), documented(t, "lua"))
	script, err := filepath.Abs("testdata/session.lua")
	must(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvim, "--headless", "-n", "-i", "NONE", "-u", filepath.Join(bin, "init.lua"), "-l", script)
	cmd.Dir = plugin(t, t.TempDir(), ungranted)
	cmd.Env = userEnvironment(t)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if saved, _ := os.ReadFile(filepath.Join(cmd.Dir, manifest)); !strings.Contains(string(saved), `"add": true`) {
		t.Errorf("the quick fix did not reach the manifest:\n%s", saved)
	}
}
