package inventory

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
)

// A Dependency is a package that is installed with this one.
type Dependency struct {
	Name  string `json:"name"`
	Range string `json:"range"`
}

// An InstallScript is a command that npm runs on install.
type InstallScript struct {
	Name    string `json:"name"`
	Command string `json:"command"`
	// Digest identifies the files of the package that the command names.
	Digest string `json:"digest,omitempty"`
}

// addInstall notes what installing the package brings with it.
func (p *Package) addInstall(pass *analysis.Pass) {
	listed := map[string]bool{}
	for _, section := range []string{"optionalDependencies", "dependencies", "peerDependencies"} { // in npm's order of precedence
		for _, entry := range analyzers.PackageJSON.Of(pass).Get(section).Entries() {
			if !listed[entry.Key] {
				listed[entry.Key] = true
				p.Dependencies = append(p.Dependencies, Dependency{entry.Key, entry.Value.Str()})
			}
		}
	}
	slices.SortFunc(p.Dependencies, func(a, b Dependency) int { return strings.Compare(a.Name, b.Name) })
	bin := analyzers.PackageJSON.Of(pass).Get("bin")
	if bin.Str() != "" {
		p.Executables = []string{path.Base(analyzers.PackageJSON.Of(pass).Get("name").Str())}
	}
	for _, entry := range bin.Entries() {
		p.Executables = append(p.Executables, entry.Key)
	}
	for _, script := range analyzers.InstallScripts.Of(pass) {
		p.InstallScripts = append(p.InstallScripts, InstallScript{script.Name, script.Command, digest(script.Files)})
	}
}
