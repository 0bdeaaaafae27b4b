package bundle

import (
	"iter"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// A Graph tells which of the author's scripts a file leads to, at a small part of the cost of bundling it.
// It is not safe for concurrent use.
type Graph struct {
	resolver *resolver
	imported map[*source.File][]*source.File
}

// NewGraph returns the graph of a package and its siblings. Built is as in Options.
func NewGraph(fsys *files.FS, built bool) *Graph {
	return &Graph{resolver: &resolver{files: fsys, layout: entry.NewLayout(fsys, "."), built: built}, imported: map[*source.File][]*source.File{}}
}

// Reach yields a script, and those that it imports, directly or not. It reads no further than it is asked to.
func (g *Graph) Reach(start *source.File) iter.Seq[*source.File] {
	return func(yield func(*source.File) bool) {
		reached, seen := []*source.File{start}, map[*source.File]bool{start: true}
		for i := 0; i < len(reached) && yield(reached[i]); i++ {
			for _, file := range g.importsOf(reached[i]) {
				if !seen[file] {
					reached, seen[file] = append(reached, file), true
				}
			}
		}
	}
}

func (g *Graph) importsOf(importer *source.File) []*source.File {
	imported, ok := g.imported[importer]
	if ok {
		return imported
	}
	for _, written := range js.Of(importer).Imports() {
		if written.TypeOnly {
			continue
		}
		name := g.resolver.resolve(request{specifier: written.Specifier, importer: importer.Path}, func(string) bool { return false }).file
		if !role.IsScript(name) || npm.IsDependency(name) {
			continue
		}
		if file, err := g.resolver.files.Read(name); err == nil {
			imported = append(imported, file)
		}
	}
	g.imported[importer] = imported
	return imported
}
