package analyzers

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A compiler is what the build says of tsc.
type compiler struct {
	// isAlone says that tsc and nothing else turns the source into what Node gets.
	isAlone bool
	// module is the setting that chooses the format, or nil when it cannot be told.
	module *jsontree.Value
}

// emits returns the format that tsc gives a source file, whose output Node will read in some format.
func (c compiler) emits(name string, readAs node.Format) node.Format {
	switch setting := strings.ToLower(c.module.Str()); {
	case path.Ext(name) == ".mts":
		return node.ESM
	case path.Ext(name) == ".cts", setting == "commonjs":
		return node.CommonJS
	case strings.HasPrefix(setting, "es") || setting == "preserve":
		return node.ESM
	case strings.HasPrefix(setting, "node"):
		return cmp.Or(readAs, node.CommonJS)
	default:
		return readAs // or else it fails anyway
	}
}

var tsconfig = document("tsconfig", "tsconfig.json")

var tsc = Share("tsc", "tell whether tsc makes the build", func(pass *analysis.Pass) compiler {
	options, scripts := tsconfig.Of(pass).Get("compilerOptions"), PackageJSON.Of(pass).Get("scripts")
	build := pack.Commands(scripts, "build")
	words := slices.Concat(build...)
	hasAny := func(flags ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(flags, word) })
	}
	byTSC := pack.BuildOf(scripts).Compiled || len(build) == 1 && host.WritesManifest(build[0]) && hasAny("build")
	isBypassed := hasAny("--noEmit", "--emitDeclarationOnly") || options.Get("noEmit").IsTrue() || options.Get("emitDeclarationOnly").IsTrue() ||
		strings.Contains(scripts.Get("build").Str(), "package.json") || strings.Contains(options.Get("plugins").JSON(), `"transform"`)
	found := compiler{isAlone: byTSC && !isBypassed}
	if found.isAlone && !hasAny("-p", "--project", "-m", "--module") {
		found.module = options.Get("module")
	}
	return found
}, PackageJSON, tsconfig)

// A Format is the module system of a plugin's entry, once built.
type Format struct {
	// ESM says that Node takes the entry for an ES module by its extension or the package's type.
	ESM bool
	// CommonJSBy is the "module" setting under which tsc turns imports into require calls. It is nil
	// when it does not, and when some other tool may make the build.
	CommonJSBy *jsontree.Value
}

// ModuleFormat is the format of a Weavetab plugin.
var ModuleFormat = Share("moduleformat", "tell ES modules from CommonJS", func(pass *analysis.Pass) Format {
	readAs := node.NewLoader(Input.Of(pass).Files).FormatOf(PluginEntry.Of(pass).Path)
	format := Format{ESM: readAs == node.ESM}
	if build := tsc.Of(pass); !format.ESM && build.emits("", readAs) == node.CommonJS {
		format.CommonJSBy = build.module
	}
	return format
}, PluginEntry, tsc)
