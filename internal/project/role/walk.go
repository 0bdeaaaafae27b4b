package role

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// OwnFiles yields a package's files, those nearest its root first. It leaves out hidden and foreign
// folders, other packages and, unless asked for it, build output.
func OwnFiles(pkg *files.FS, withOutput bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
			dir := pending[0]
			if dir != "." && !IsOutputFolder(dir) && isPackage(pkg, dir) {
				continue
			}
			entries, _ := pkg.List(dir) // a folder that cannot be listed shows nothing
			for _, entry := range entries {
				switch name := path.Join(dir, entry.Name()); {
				case strings.HasPrefix(entry.Name(), "."):
				case !entry.IsDir():
					if !yield(name) {
						return
					}
				case !IsForeignFolder(entry.Name()) && (withOutput || !IsOutputFolder(name)):
					pending = append(pending, name)
				}
			}
		}
	}
}

// isPackage passes over the package.json by which a build only marks its module format.
func isPackage(pkg *files.FS, dir string) bool {
	packageJSON := pkg.JSON(path.Join(dir, "package.json"))
	if packageJSON == nil {
		return pkg.IsFile(path.Join(dir, "deno.json")) || pkg.IsFile(path.Join(dir, "deno.jsonc"))
	}
	return packageJSON.Get("type") == nil ||
		slices.ContainsFunc([]string{"name", "scripts", "dependencies", "devDependencies"}, func(key string) bool { return packageJSON.Get(key) != nil })
}
