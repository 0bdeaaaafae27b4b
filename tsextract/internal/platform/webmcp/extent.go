package webmcp

import (
	"path"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// maxExtent is in bytes of source. The file that starts a large app imports all of it, which is more
// than can be evaluated, while a tool seldom depends on anything far from it.
const maxExtent = 1 << 20

// farFiles returns a test for the files beyond that extent, or nil when all that the unit imports fits.
// Its modules take turns to go one file outward, so that one with many imports does not starve the others.
func (u *unit) farFiles() func(name string) bool {
	isNear := map[string]bool{}
	var frontiers [][]*source.File
	for _, module := range u.modules {
		isNear[module] = true
		if script := u.scripts[module]; script != nil {
			frontiers = append(frontiers, u.graph.imported(script.File))
		} else if file, err := u.files.Read(module); err == nil {
			frontiers = append(frontiers, u.graph.imported(file))
		}
	}
	for size := 0; len(frontiers) > 0; frontiers = frontiers[1:] {
		if len(frontiers[0]) == 0 {
			continue
		}
		file, rest := frontiers[0][0], frontiers[0][1:]
		if !isNear[file.Path] {
			size += len(file.Text)
			if size > maxExtent {
				return func(name string) bool { return !isNear[name] && !npm.IsDependency(name) && !u.isSmallData(name) }
			}
			isNear[file.Path], rest = true, append(rest, u.graph.imported(file)...)
		}
		frontiers = append(frontiers, rest)
	}
	return nil
}

func (u *unit) isSmallData(name string) bool {
	info, err := u.files.Stat(name)
	return path.Ext(name) == ".json" && err == nil && info.Size() <= maxSupport
}
