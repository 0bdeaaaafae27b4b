// Package detect tells from a package's own files which platforms it is written for.
package detect

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// Markers are the files that show a folder to be worth asking Platforms about, most telling first.
var Markers = []string{"weavetab.json", "package.json", "deno.json", "deno.jsonc", "workspace.json", "index.html"}

// Home returns the name of the file that stands for the package as a whole.
func Home(pkg *files.FS) string {
	for _, name := range Markers {
		if _, err := pkg.Stat(name); err == nil {
			return name
		}
	}
	return "package.json"
}

// Platforms returns the empty set for a folder that holds nothing to lint.
func Platforms(pkg *files.FS) model.Platform {
	var found model.Platform
	if isPlugin(pkg) {
		found |= model.Weavetab
	}
	if Server(pkg) != NoServer {
		found |= model.MCP
	}
	if workspace.IsAtRoot(pkg) || found.Has(model.MCP) && len(workspace.InSubfolders(pkg)) > 0 {
		found |= model.Weave
	}
	if isWebApp(pkg, found) {
		found |= model.WebMCP
	}
	return found
}

func isPlugin(pkg *files.FS) bool {
	_, err := pkg.Stat("weavetab.json")
	return err == nil || dependsOn(pkg, "@weavetab/sdk")
}

// isWebApp searches only the pages of a package that is plainly something else, since a search of all its source is slow.
func isWebApp(pkg *files.FS, others model.Platform) bool {
	if dependsOn(pkg, site.Packages...) {
		return true
	}
	isSite := others == 0 || dependsOn(pkg, "react-dom", "vue", "svelte") || pkg.IsFile("index.html")
	return site.UsesWebMCP(pkg, !isSite)
}

func dependsOn(pkg *files.FS, names ...string) bool {
	packageJSON := repository.Of(pkg).Own().JSON.Get()
	return slices.ContainsFunc(names, func(name string) bool { return len(npm.Dependencies(packageJSON, name)) > 0 })
}
