// Package discover finds the packages that paths stand for. It goes by file names alone and opens no
// file: whether a folder really holds something to lint is for a worker to say.
package discover

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
)

// A Target is the places that may be one package, likeliest first: absolute, with links resolved.
type Target []string

// Targets returns what a path stands for: a tarball, the package around a file, or every package in
// a folder. Links below the path are not followed, so none can lead in a circle or out of the tree.
func Targets(path string) ([]Target, error) {
	path, err := Resolve(path)
	if err != nil {
		return nil, files.WithoutPath(err)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.Mode().IsRegular() && tarball.Is(path):
		return []Target{{path}}, nil
	case !info.IsDir():
		return []Target{Around(path)}, nil
	}
	targets, err := walk(nil, path, false, false)
	if len(targets) == 0 {
		targets = []Target{{path}}
	}
	return targets, err
}

// Resolve makes a path absolute and follows its links.
func Resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Around returns the target that a file belongs to. The nearest folder with a package.json need not
// be the one: a build may write one into dist only to set the module type.
func Around(file string) Target {
	var target Target
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		if slices.ContainsFunc(detect.Markers, func(marker string) bool { return exists(filepath.Join(dir, marker)) }) {
			target = append(target, dir)
		}
		if dir == filepath.Dir(dir) || filepath.Base(dir) == "node_modules" || isRepository(dir) {
			break
		}
	}
	if len(target) == 0 {
		return Target{filepath.Dir(file)}
	}
	return target
}

// Repository returns the root of the Git repository that holds path, or "" if there is none.
func Repository(path string) string {
	for ; !isRepository(path); path = filepath.Dir(path) {
		if path == filepath.Dir(path) {
			return ""
		}
	}
	return path
}

// walk counts a folder of pages as a site, which takes in the pages below it but hides no package.
func walk(targets []Target, dir string, inPackage, inSite bool) ([]Target, error) {
	entries, err := os.ReadDir(dir)
	if inPackage && errors.Is(err, fs.ErrPermission) {
		return targets, nil // such as a database's volume; a lint that needs the folder will say so
	}
	if err != nil {
		return targets, fmt.Errorf("cannot search for packages: %w", err)
	}
	isPackage := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		// A page within a package is part of that package.
		return slices.Contains(detect.Markers, entry.Name()) && (!inPackage && !inSite || filepath.Ext(entry.Name()) != ".html")
	})
	isSite := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return site.IsPage(entry.Name()) })
	if isPackage || isSite && !inPackage && !inSite {
		targets = append(targets, Target{dir})
	}
	for _, entry := range entries {
		name := entry.Name()
		// Manifests in these are copies of the package's own, or wrong on purpose.
		isByproduct := (inPackage || isPackage) && (role.IsOutputFolder(name) || role.IsForeignFolder(name))
		if !entry.IsDir() || name == "node_modules" || strings.HasPrefix(name, ".") || isByproduct {
			continue
		}
		if targets, err = walk(targets, filepath.Join(dir, name), inPackage || isPackage, inSite || isSite); err != nil {
			return targets, err
		}
	}
	return targets, nil
}

// isRepository accepts a file too, which is what .git is in a worktree or a submodule.
func isRepository(dir string) bool { return exists(filepath.Join(dir, ".git")) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
