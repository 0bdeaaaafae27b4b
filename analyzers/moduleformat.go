package analyzers

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A Format is the module system of a plugin's entry, once built.
type Format struct {
	// ESM says that Node takes the entry for an ES module by its extension or the package's type.
	ESM bool
	// AsWritten says that the code reaches Node unchanged, or compiled by tsc alone.
	AsWritten bool
	// CommonJSBy is the "module" setting under which tsc turns imports into require calls. It is nil
	// when it does not, and when some other tool may make the build.
	CommonJSBy *jsontree.Value
	// ESMBy is the same for the setting under which tsc keeps them.
	ESMBy *jsontree.Value
}

var tsconfig = document("tsconfig", "tsconfig.json")

// ModuleFormat is the format of a Weavetab plugin.
var ModuleFormat = Share("moduleformat", "tell ES modules from CommonJS", func(pass *analysis.Pass) Format {
	packageJSON := PackageJSON.Of(pass)
	extension := path.Ext(cmp.Or(Manifest.Of(pass).Get("entry").Str(), packageJSON.Get("main").Str()))
	format := Format{ESM: extension == ".mjs" || extension != ".cjs" && packageJSON.Get("type").Str() == "module"}

	options := tsconfig.Of(pass).Get("compilerOptions")
	setting := strings.ToLower(options.Get("module").Str())
	scripts := packageJSON.Get("scripts")
	build := pack.Commands(scripts, "build")
	byTSC := pack.BuildOf(scripts).Compiled || len(build) == 1 && host.WritesManifest(build[0]) && slices.Contains(build[0], "build")
	format.AsWritten = byTSC || len(build) == 0 && (!PluginEntry.Of(pass).Compiled || options != nil)
	overridden := slices.ContainsFunc(slices.Concat(build...), func(word string) bool {
		return slices.Contains([]string{"-p", "--project", "-m", "--module", "--noEmit"}, word) || strings.HasSuffix(word, "package.json")
	})
	switch byPackage := strings.HasPrefix(setting, "node"); {
	case !byTSC || overridden || options.Get("noEmit").IsTrue():
	case !format.ESM && (setting == "commonjs" || byPackage):
		format.CommonJSBy = options.Get("module")
	case strings.HasPrefix(setting, "es") || setting == "preserve" || byPackage:
		format.ESMBy = options.Get("module")
	}
	return format
}, Manifest, PackageJSON, PluginEntry, tsconfig)
