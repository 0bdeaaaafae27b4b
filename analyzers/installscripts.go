package analyzers

import (
	"path"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An InstallScript is a command that npm runs on the machine of whoever installs the package.
type InstallScript struct {
	Name string
	// Command has the scripts that it calls after it, in brackets.
	Command string
	Span    source.Span
	// Files are those of the package that it names.
	Files []*source.File
}

// InstallScripts includes the script that npm supplies for a binding.gyp.
var InstallScripts = Share("installscripts", "find what runs on install", func(pass *analysis.Pass) (found []InstallScript) {
	pkg, packageJSON := Input.Of(pass).Files, PackageJSON.Of(pass)
	scripts := packageJSON.Get("scripts")
	for _, name := range pack.InstallScripts {
		written := scripts.Member(name)
		if written.Value.Str() == "" {
			continue
		}
		script := InstallScript{Name: name, Command: written.Value.Str(), Span: written.KeySpan}
		for _, command := range pack.Commands(scripts, name) {
			if line := strings.Join(command, " "); !strings.Contains(written.Value.Str(), command[0]) {
				script.Command += " [" + line + "]"
			}
			for _, word := range command {
				if file, err := pkg.Read(path.Clean(word)); err == nil {
					script.Files = append(script.Files, file)
				}
			}
		}
		found = append(found, script)
	}
	if scripts.Get("install") != nil || scripts.Get("preinstall") != nil || packageJSON.Get("gypfile").IsFalse() {
		return found
	}
	if gyp, err := pkg.Read("binding.gyp"); err == nil {
		found = append(found, InstallScript{Name: "install", Command: "node-gyp rebuild", Span: gyp.Top(), Files: []*source.File{gyp}})
	}
	return found
}, PackageJSON)
