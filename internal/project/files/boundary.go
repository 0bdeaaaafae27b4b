package files

import (
	"bytes"
	"encoding/json"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// monorepoMarkers are the files that only the root of a monorepo has.
var monorepoMarkers = []string{"pnpm-workspace.yaml", "nx.json", "lerna.json", "rush.json"}

// repositoryOf returns the folder to which a lint of root is confined: the Git checkout that holds it, else
// the nearest monorepo, else root itself. Only a folder of bare pages, which has no other bounds, gets tree.
func repositoryOf(root, tree string) string {
	monorepo := ""
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		switch {
		case filepath.Base(dir) == "node_modules": // an installed package is a guest, and no part of the project
			return root
		case IsCheckout(dir) && !isHome(dir):
			return dir
		case monorepo == "" && dir != root && isMonorepo(dir):
			monorepo = dir
		}
	}
	switch {
	case monorepo != "":
		return monorepo
	case exists(filepath.Join(root, "package.json")), exists(filepath.Join(root, "weavetab.json")):
	case tree != "" && within(tree, root) && tree != filepath.Dir(tree) && !isHome(tree):
		return tree
	}
	return root
}

// IsCheckout reports whether a folder is the root of a Git repository. In a worktree or a submodule, .git is a file.
func IsCheckout(dir string) bool { return exists(filepath.Join(dir, ".git")) }

// isHome keeps a repository of dotfiles from opening the whole home folder to a downloaded package.
func isHome(dir string) bool {
	account, err := user.Current() // a worker has no $HOME
	if err != nil {
		return false
	}
	home, err := filepath.EvalSymlinks(account.HomeDir)
	return err == nil && within(dir, home)
}

func isMonorepo(dir string) bool {
	return slices.ContainsFunc(monorepoMarkers, func(marker string) bool { return exists(filepath.Join(dir, marker)) }) ||
		hasKey(filepath.Join(dir, "package.json"), "workspaces") || hasKey(filepath.Join(dir, "deno.json"), "workspace")
}

func hasKey(name, key string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > MaxFileSize {
		return false
	}
	var members map[string]json.RawMessage
	data, err := os.ReadFile(name)
	return err == nil && json.Unmarshal(bytes.TrimPrefix(data, []byte(source.BOM)), &members) == nil && members[key] != nil
}

// isPrivate reports whether the way from a package to a file beyond it has a hidden name. Such files, like
// .env and .git/config, hold credentials and no code.
func isPrivate(root, target string) bool {
	way, err := filepath.Rel(root, target)
	for name := range strings.SplitSeq(way, string(filepath.Separator)) {
		switch {
		case name == "node_modules": // pnpm keeps packages in node_modules/.pnpm
			return false
		case strings.HasPrefix(name, ".") && name != ".." && name != ".gitignore" && name != ".npmignore":
			return true
		}
	}
	return err != nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
