package workspace

import (
	"errors"
	"io/fs"
	"path"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// IsAtRoot counts a workspace.json that cannot be read, or is too broken to tell whose it is, as
// Weave's, unless another tool's settings lie beside it. Otherwise damage would make the lint pass.
func IsAtRoot(pkg *files.FS) bool {
	file, err := pkg.Read(FileName)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	if err == nil {
		if owner := OwnerOf(manifest.Parse(file)); owner != Unclear {
			return owner == Weave
		}
	}
	return !pkg.IsFile("nx.json") && !pkg.IsFile("angular.json")
}

// InSubfolders returns the workspaces below a package's root. Those of tests may be wrong on purpose,
// and are left out.
func InSubfolders(pkg *files.FS) (found []*manifest.Document) {
	for name := range role.OwnFiles(pkg, false) {
		if name == FileName || path.Base(name) != FileName || role.IsTest(name) {
			continue
		}
		// The lint of that folder reports a file that cannot be read.
		if document := pkg.JSON(name); document != nil && OwnerOf(document) == Weave {
			found = append(found, document)
		}
	}
	return found
}
