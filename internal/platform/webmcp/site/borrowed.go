package site

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Borrowed returns the scripts beyond the package's folder that its own files import by a relative path, as
// pages do with "../common/tools.js". Those of another package are left to that package's lint.
func Borrowed(pkg *files.FS, own []*source.File) []*source.File {
	all := slices.Clone(own)
	for i := 0; i < len(all); i++ {
		if i < len(own) && !strings.Contains(all[i].Text, "../") {
			continue
		}
		for _, imported := range js.Of(all[i]).Imports() {
			name := path.Join(path.Dir(all[i].Path), imported.Specifier)
			if !strings.HasPrefix(imported.Specifier, ".") || imported.TypeOnly || !strings.HasPrefix(name, "../") {
				continue
			}
			if file := borrow(pkg, name); file != nil && !slices.Contains(all[len(own):], file) {
				all = append(all, file)
			}
		}
	}
	return all[len(own):]
}

func borrow(pkg *files.FS, written string) *source.File {
	for _, extension := range append([]string{""}, role.ScriptExtensions...) {
		name, err := pkg.Resolve(written + extension)
		if err == nil && role.IsScript(name) && strings.HasPrefix(name, "../") && !strings.Contains(name, "node_modules/") && repository.Of(pkg).Around(name).Dir == "." {
			file, _ := pkg.Read(name) // the bundle reports one that cannot be read
			return file
		}
	}
	return nil
}
