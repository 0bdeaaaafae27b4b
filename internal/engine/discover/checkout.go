package discover

import (
	"path/filepath"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
)

// Checkout returns the tree of files that dir is part of: its Git repository, or else the outermost
// package around it, or else the working directory. It returns "" for a folder outside all of these.
func Checkout(dir string) string {
	if repository := Repository(dir); repository != "" {
		return repository
	}
	checkout := ""
	if here, err := Resolve("."); err == nil && Holds(here, dir) {
		checkout = here
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if isPackageRoot(dir) {
			checkout = dir
		}
	}
	return checkout
}

// Owner returns which of the roots of some packages a file belongs to. It returns "" when the file is
// of none, or of another package that lies within one. The file need not exist.
func Owner(file string, roots map[string]bool) string {
	for dir := file; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		switch {
		case roots[dir]:
			return dir
		case tarball.Is(dir), isPackageRoot(dir) && !role.IsOutputFolder(filepath.Base(dir)):
			return ""
		}
	}
	return ""
}

// isPackageRoot does not go by pages, which may be part of a package around them.
func isPackageRoot(dir string) bool {
	return slices.ContainsFunc(detect.Markers, func(marker string) bool {
		return filepath.Ext(marker) != ".html" && exists(filepath.Join(dir, marker))
	})
}
