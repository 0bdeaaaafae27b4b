// Package detect tells from a package's own files which platforms it is written for.
package detect

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Markers are the files that show a folder to be worth asking Platforms about, most telling first.
var Markers = []string{"weavetab.json", "package.json", "workspace.json", "index.html"}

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
	var packageJSON *manifest.Document
	if file, err := pkg.Read("package.json"); err == nil {
		packageJSON = manifest.Parse(file)
	}
	var found model.Platform
	if _, err := pkg.Stat("weavetab.json"); err == nil || dependsOn(packageJSON, "@weavetab/sdk") {
		found |= model.Weavetab
	}
	if isServer(pkg, packageJSON, found) {
		found |= model.MCP
	}
	if workspace.IsAtRoot(pkg) || found.Has(model.MCP) && len(workspace.InSubfolders(pkg)) > 0 {
		found |= model.Weave
	}
	if isWebApp(pkg, packageJSON, found) {
		found |= model.WebMCP
	}
	return found
}

// isWebApp spares a package that is plainly something else the search of its source, which is slow.
func isWebApp(pkg *files.FS, packageJSON *manifest.Document, others model.Platform) bool {
	uses := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return dependsOn(packageJSON, name) })
	}
	return uses(site.Packages...) || (others == 0 || uses("react-dom", "vue", "svelte") || pkg.IsFile("index.html")) && site.UsesWebMCP(pkg)
}

func dependsOn(packageJSON *manifest.Document, name string) bool {
	return len(npm.Dependencies(packageJSON.Get(), name)) > 0
}
