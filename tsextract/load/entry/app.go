package entry

import (
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
)

// OfApp returns the scripts that create or connect an MCP server. They stand for the entry of an app
// that declares none, because a framework loads its routes and components.
func OfApp(pkg *files.FS) (entries []Entry) {
	for name := range role.OwnFiles(pkg, false) {
		if !role.IsProduct(name) {
			continue
		}
		if file, err := pkg.Read(name); err == nil && role.StartsServer(file.Text) {
			entries = append(entries, Entry{Path: name, Span: file.Top()})
		}
	}
	return entries
}
