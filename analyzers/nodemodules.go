package analyzers

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// A NodeModule is a file that Node gets as it is written, or as tsc alone compiles it. Only such a file
// is bound by Node's rules.
type NodeModule struct {
	File   *source.File
	Output string // the name under which Node gets it
	// Written is the format that it then has, and ReadAs the one that Node expects.
	Written, ReadAs node.Format
	// Type is the "type" that decides ReadAs, and Setting the option of tsc that decides Written. Either may be nil.
	Type, Setting *jsontree.Value
	// AtStart says that it is loaded whenever its entry is.
	AtStart bool
	// IsBuilt says that it is the output of some build.
	IsBuilt bool
	// Refused are the imports that Node's loader of ES modules refuses.
	Refused []RefusedImport
}

// IsESM reports whether Node runs it as an ES module.
func (m *NodeModule) IsESM() bool { return m.Written == node.ESM && m.ReadAs != node.CommonJS }

// A RefusedImport is an import, and why it fails.
type RefusedImport struct {
	js.Import
	node.Failure
}

// NodeModules follows the imports of NodeEntries.
var NodeModules = Share("nodemodules", "follow imports as Node will", func(pass *analysis.Pass) []*NodeModule {
	pkg := Input.Of(pass).Files
	w := &moduleWalk{files: pkg, layout: entry.NewLayout(pkg, "."), loader: node.NewLoader(pkg), tsc: tsc.Of(pass), reached: map[string]*NodeModule{}}
	w.imports = importsByFile(Code.Of(pass).Imports)
	for _, start := range NodeEntries.Of(pass) {
		if start.File.Path == start.Path || w.tsc.isAlone {
			w.visit(start.File.Path, start.Path, true)
		}
	}
	return w.modules
}, Code, NodeEntries, tsc)

func importsByFile(imports []model.Import) map[string][]model.Import {
	byFile := map[string][]model.Import{}
	for _, imported := range imports {
		byFile[imported.Span.File.Path] = append(byFile[imported.Span.File.Path], imported)
	}
	return byFile
}

type moduleWalk struct {
	files   *files.FS
	layout  *entry.Layout
	loader  *node.Loader
	tsc     compiler
	imports map[string][]model.Import
	reached map[string]*NodeModule
	modules []*NodeModule
}

// hooks are the packages that change how Node loads whatever is imported after them.
var hooks = []string{"tsx", "ts-node", "jiti", "esm", "esbuild-register", "module-alias", "@swc-node/register", "@babel/register"}

func (w *moduleWalk) visit(name, output string, atStart bool) {
	module, wasReached := w.reached[name]
	if wasReached && (module.AtStart || !atStart) {
		return
	}
	if !wasReached {
		file, err := w.files.Read(name)
		if err != nil {
			return
		}
		module = w.describe(file, output)
		w.reached[name], w.modules = module, append(w.modules, module)
	}
	module.AtStart = atStart
	hasHooks := js.Of(module.File).Has("register", "(") && js.Of(module.File).ImportsAny("module", func(js.Import) bool { return true }) ||
		slices.ContainsFunc(w.imports[name], func(i model.Import) bool { return slices.Contains(hooks, npm.PackageName(i.Specifier)) })
	for _, imported := range w.imports[name] {
		if hasHooks && !imported.IsStatement() {
			continue
		}
		// A specifier is listed once, however often the file imports it.
		for _, written := range js.Of(module.File).ImportsOf(imported.Specifier) {
			if !wasReached && !written.TypeOnly && written.IsStatement() == imported.IsStatement() {
				w.link(module, model.Import{Import: written, Target: imported.Target})
			}
		}
		if targetOutput, isBound := w.outputOf(module, imported); isBound {
			w.visit(imported.Target, targetOutput, atStart && imported.RunsOnLoad())
		}
	}
}

func (w *moduleWalk) describe(file *source.File, output string) *NodeModule {
	module := &NodeModule{File: file, Output: output, ReadAs: w.loader.FormatOf(output), IsBuilt: w.layout.IsOutput(file.Path)}
	if extension := path.Ext(output); extension != ".mjs" && extension != ".cjs" {
		module.Type = w.loader.Scope(output).Get("type")
	}
	switch hasSyntax := js.Of(file).HasModuleSyntax(); {
	case hasSyntax && file.Path != output:
		module.Written, module.Setting = w.tsc.emits(file.Path, module.ReadAs), w.tsc.module
	case hasSyntax:
		module.Written = node.ESM
	default: // it suits either, but for the names that it uses
		module.Written = cmp.Or(module.ReadAs, node.CommonJS)
	}
	return module
}

// outputOf returns the name under which Node gets the target of an import, if it gets it at all.
func (w *moduleWalk) outputOf(importer *NodeModule, imported model.Import) (string, bool) {
	target, written := imported.Target, path.Join(path.Dir(importer.File.Path), imported.Specifier)
	switch {
	case npm.PackageName(imported.Specifier) != "": // a member of the workspace has a build of its own
		return "", false
	case !role.IsScript(target) || strings.HasPrefix(target, "../") || npm.IsDependency(target):
		return "", false
	case importer.File.Path != importer.Output:
		return entry.OutputOf(target, importer.File.Path, importer.Output), true
	case w.layout.IsOutput(written) && !w.layout.IsOutput(target): // a launcher imports the build
		return written, w.tsc.isAlone
	default:
		return target, !role.IsTypeScript(target)
	}
}

func (w *moduleWalk) link(module *NodeModule, imported model.Import) {
	isCompiled := module.File.Path != module.Output
	// In CommonJS import() is still Node's, unless tsc turns it into require.
	if imported.Require || imported.IsCaught() || !module.IsESM() && (!imported.Dynamic || isCompiled) || isCompiled && w.mayBeErased(imported) {
		return
	}
	link := node.Link{Import: imported.Import, Target: imported.Target, Package: npm.PackageName(imported.Specifier), Compiled: isCompiled}
	// The exports of the MCP SDKs are checked against a table, whether or not they are installed.
	if dir, ok := tsextract.Installed(w.files, link.Package, module.File.Path); ok && imported.Target == "" && npm.IsDependency(dir) && !strings.HasPrefix(link.Package, "@modelcontextprotocol/") {
		link.Installed = dir
	}
	if failure, fails := w.loader.Check(link); fails {
		module.Refused = append(module.Refused, RefusedImport{imported.Import, failure})
	}
}

// mayBeErased reports whether tsc may drop a statement that esbuild keeps: one that passes on types, or
// that takes a const enum.
func (w *moduleWalk) mayBeErased(imported model.Import) bool {
	if !role.IsTypeScript(imported.Target) || len(imported.Names) == 0 || imported.Default {
		return false
	}
	target, err := w.files.Read(imported.Target)
	return err != nil || !slices.ContainsFunc(js.Of(target).Exports(), func(exported js.Export) bool {
		isValue := !exported.TypeOnly && slices.Contains([]string{"const", "let", "var", "enum", "class", "function"}, exported.Declares)
		return isValue && slices.ContainsFunc(imported.Names, func(name js.ImportedName) bool { return name.Name == exported.Name })
	})
}
