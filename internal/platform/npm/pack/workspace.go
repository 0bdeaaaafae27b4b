package pack

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// workspacePatterns returns the ignore files from the root of the npm workspace that lists the
// package down to the package's parent. npm reads them as if they lay in the package itself.
func workspacePatterns(fsys *files.FS) []pattern {
	var patterns []pattern
	var below []string // the way from dir down to the package
	for dir := "."; ; {
		info, err := fsys.Stat(dir)
		if err != nil || len(below) > maxWorkspaceDepth {
			return nil
		}
		below = slices.Insert(below, 0, strings.ToLower(info.Name()))
		dir = path.Join(dir, "..")
		patterns = append(ignoreFile(fsys, dir), patterns...)
		if listsWorkspace(fsys, dir, below) {
			return patterns
		}
	}
}

const maxWorkspaceDepth = 8

func listsWorkspace(fsys *files.FS, dir string, member []string) bool {
	workspaces, listed := fsys.JSON(path.Join(dir, "package.json")).Get("workspaces"), false
	for _, item := range slices.Concat(workspaces.Elements(), workspaces.Get("packages").Elements()) {
		text, negated := strings.CutPrefix(item.Str(), "!")
		for _, p := range parsePatterns(path.Join("/", text)) {
			if p.matches(newQuery(member, false)) {
				listed = !negated
			}
		}
	}
	return listed
}
