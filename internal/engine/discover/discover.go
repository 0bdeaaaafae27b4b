// Package discover finds the packages that paths stand for. It goes by file names and by the members that
// workspaces declare: whether a folder really holds something to lint is for a worker to say.
package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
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
	s := &search{visited: map[string]bool{}}
	s.walk(path, false, false)
	if len(s.targets) == 0 {
		return []Target{{path}}, nil
	}
	return s.targets, nil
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
		if dir == filepath.Dir(dir) || filepath.Base(dir) == "node_modules" || files.IsCheckout(dir) {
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
	for ; !files.IsCheckout(path); path = filepath.Dir(path) {
		if path == filepath.Dir(path) {
			return ""
		}
	}
	return path
}

type search struct {
	targets []Target
	visited map[string]bool
}

// walk counts a folder of pages as a site, which takes in the pages below it but hides no package.
func (s *search) walk(dir string, inPackage, inSite bool) {
	if s.visited[dir] {
		return
	}
	s.visited[dir] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		// Its lint will say that it cannot be read. Within a package it may be a database's volume.
		if !inPackage || isPackageRoot(dir) {
			s.targets = append(s.targets, Target{dir})
		}
		return
	}
	has := func(matches func(name string) bool) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return matches(entry.Name()) })
	}
	isPackage := has(func(name string) bool {
		// A page within a package is part of that package.
		return slices.Contains(detect.Markers, name) && (!inPackage && !inSite || filepath.Ext(name) != ".html")
	})
	isSite := has(site.IsPage)
	if isPackage || isSite && !inPackage && !inSite {
		s.targets = append(s.targets, Target{dir})
	}
	inPackage, inSite = inPackage || isPackage, inSite || isSite
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !entry.IsDir(), name == "node_modules":
		// Manifests in these are copies of the package's own, or are there to be tested.
		case strings.HasPrefix(name, "."), inPackage && (role.IsOutputFolder(name) || role.IsForeignFolder(name) || role.IsTestFolder(name)):
		default:
			s.walk(filepath.Join(dir, name), inPackage, inSite)
		}
	}
	if has(func(name string) bool { return slices.Contains(repository.WorkspaceFiles, name) }) {
		s.walkMembers(dir)
	}
}

// maxDeclaration is in bytes. The search runs outside the limits of a worker, so it opens no larger file.
const maxDeclaration = 1 << 20

// walkMembers takes in the packages that a workspace declares, whatever their folders are called.
func (s *search) walkMembers(root string) {
	pkg, err := files.OnDisk(root, nil)
	if err != nil || slices.ContainsFunc(repository.WorkspaceFiles, func(name string) bool {
		info, err := pkg.Stat(name)
		return err == nil && info.Size() > maxDeclaration
	}) {
		return
	}
	for _, member := range repository.Of(pkg).MemberFolders() {
		resolved, err := pkg.Resolve(member)
		if dir := filepath.Join(root, resolved); err == nil && filepath.IsLocal(resolved) && isPackageRoot(dir) {
			s.walk(dir, true, false)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
