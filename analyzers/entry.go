package analyzers

import (
	"path"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// An EntryFile is the file that a Weavetab host loads, and what there is of it before a build.
type EntryFile struct {
	entry.Entry
	Target
	Compiled bool // some source file compiles to it
	Lintable bool // it exists, is compiled, or can be guessed to be a bundle of src/index
	Unbuilt  bool // it belongs in an output folder that is not there
	// Meant is the script that a folder or a name without extension stands for, or "".
	Meant string
}

// PluginEntry follows the manifest's entry, or what the host falls back on.
var PluginEntry = Share("pluginentry", "find the plugin's entry", func(pass *analysis.Pass) EntryFile {
	pkg := Input.Of(pass).Files
	layout := entry.NewLayout(pkg, ".")
	found := EntryFile{Entry: entry.OfPlugin(Manifest.Of(pass), PackageJSON.Of(pass), layout)}
	found.Target = locatePath(pkg, found.Path)
	_, found.Compiled = layout.Source(found.Path)
	_, found.Lintable = layout.Find(found.Path)
	found.Unbuilt = layout.IsOutput(found.Path) && !pkg.IsDir(path.Dir(found.Path))
	for _, script := range []string{found.Path + ".js", path.Join(found.Path, "index.js")} {
		if _, compiled := layout.Source(script); found.Meant == "" && (compiled || pkg.IsFile(script)) {
			found.Meant = script
		}
	}
	return found
}, Manifest, PackageJSON)
