package webmcp

import (
	"path"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
)

// A graph tells who imports whom, from the tokens of each file. Bundling the whole app would tell it
// exactly, and take far longer.
type graph struct {
	byName      func() map[string][]edge         // by the last name in the specifier
	filesByName func() map[string][]*source.File // by the last name in the stem
}

type edge struct {
	from *source.File
	// certain is the stem of the file that it loads whenever it is loaded itself; "" for a dynamic
	// import or an alias.
	certain string
}

func newGraph(sources []*source.File, documents map[*source.File]markup.Document) *graph {
	filesByName := sync.OnceValue(func() map[string][]*source.File {
		named := map[string][]*source.File{}
		for _, file := range sources {
			name := path.Base(stem(file.Path))
			named[name] = append(named[name], file)
		}
		return named
	})
	return &graph{filesByName: filesByName, byName: sync.OnceValue(func() map[string][]edge {
		edges := map[string][]edge{}
		add := func(file *source.File, specifier string, isCertain bool) {
			target := stem(linkedName(file, specifier))
			e := edge{from: file}
			if isCertain {
				e.certain = target
			}
			edges[path.Base(target)] = append(edges[path.Base(target)], e)
		}
		for _, file := range sources {
			for _, script := range documents[file].Scripts {
				if script.Link != "" {
					add(file, script.Link, true)
				}
			}
			for _, imported := range js.Of(file).Imports() {
				add(file, imported.Specifier, imported.IsStatement() && !imported.TypeOnly && strings.HasPrefix(imported.Specifier, "."))
			}
		}
		return edges
	})}
}

// linkedName returns the name of the file that a relative or root-relative address means.
func linkedName(from *source.File, address string) string {
	address, _, _ = strings.Cut(address, "?")
	if strings.HasPrefix(address, "/") {
		return path.Clean(address[1:])
	}
	return path.Join(path.Dir(from.Path), address)
}

// stem is a file's name without the parts that an import may leave out.
func stem(name string) string {
	if role.IsScript(name) {
		return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), "/index")
	}
	return strings.TrimSuffix(name, "/index")
}

// importers returns the files that may import one.
func (g *graph) importers(name string) (found []*source.File) {
	for _, e := range g.byName()[path.Base(stem(name))] {
		if e.certain == "" || e.certain == stem(name) {
			found = append(found, e.from)
		}
	}
	return found
}

// imported returns the files that one may import. It takes the first part of a specifier that is not
// relative for an alias of any folder.
func (g *graph) imported(from *source.File) (found []*source.File) {
	for _, imported := range js.Of(from).Imports() {
		specifier := imported.Specifier
		relative := stem(linkedName(from, specifier))
		_, rest, hasFolder := strings.Cut(specifier, "/")
		isAliased := hasFolder && !strings.HasPrefix(specifier, ".")
		for _, file := range g.filesByName()[path.Base(relative)] {
			if name := stem(file.Path); name == relative || isAliased && strings.HasSuffix("/"+name, "/"+stem(rest)) {
				found = append(found, file)
			}
		}
	}
	return found
}

// root climbs from a module to a file that is certain to load it. Modules with one root load together.
func (g *graph) root(name string) string {
	for seen := map[string]bool{}; !seen[name]; {
		seen[name] = true
		for _, e := range g.byName()[path.Base(stem(name))] {
			if e.certain == stem(name) {
				name = e.from.Path
				break
			}
		}
	}
	return name
}
