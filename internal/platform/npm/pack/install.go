package pack

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/shell"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// InstallScripts are the scripts that npm runs when it installs a package from a registry.
var InstallScripts = []string{"preinstall", "install", "postinstall"}

// A Need is a file that package.json names, and without which an install fails.
type Need struct {
	File string
	Span source.Span
}

// ScriptFiles returns the files that the install scripts start by running. A script that goes on after a
// failure, by "||" or ";", may do without.
func ScriptFiles(scripts *jsontree.Value) []Need {
	var needs []Need
	for _, name := range InstallScripts {
		script := scripts.Get(name)
		calls := shell.Parse(script.Str())
		if len(calls) == 0 || !calls[0].Required { // a later call may run in another folder, or on a file that the first has made
			continue
		}
		if words := calls[0].Words; len(words) > 1 && slices.Contains(interpreters, words[0]) {
			needs = append(needs, Need{path.Clean(words[1]), script.Span})
		}
	}
	return needs
}

// VendoredDependencies returns a file of each dependency that is installed from within the package.
func VendoredDependencies(packageJSON *jsontree.Value) []Need {
	var needs []Need
	for _, dependency := range packageJSON.Get("dependencies").Entries() {
		name, isFile := strings.CutPrefix(dependency.Value.Str(), "file:")
		name = path.Clean(name)
		if !isFile || strings.HasPrefix(name, "..") || Bundles(packageJSON, dependency.Key) {
			continue
		}
		if !slices.Contains([]string{".tgz", ".gz", ".tar"}, path.Ext(name)) {
			name = path.Join(name, "package.json")
		}
		needs = append(needs, Need{name, dependency.Value.Span})
	}
	return needs
}
