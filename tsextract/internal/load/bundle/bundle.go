// Package bundle joins an entry file and its imports into one script that goja can parse, and maps
// places in that script back to the files they came from.
package bundle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/tsconfig"
)

// Globals that the script expects of whatever runs it.
const (
	// ImportMeta stands for import.meta.
	ImportMeta = "__importMeta"
	// Require loads a module that is not in the bundle.
	Require = "__requireModule"
	// ComputedImport and ComputedRequire are import() and require() of a computed relative path. They
	// are as long as the words they replace, so that columns stay true.
	ComputedImport  = "$$impo"
	ComputedRequire = "$$requi"
	// Extras is set by the script to an array with a loader for each of Options.Extras.
	Extras = "__extraModules"
	// Exports is called by the script with the entry's namespace object.
	Exports = "__entryExports"
)

// Options say what to bundle.
type Options struct {
	Files  *files.FS
	Layout *entry.Layout
	Entry  string
	// Modules, if there are any, run in order in place of Entry, and what they export is not kept.
	Modules []string
	// Script, if set, may give the code of a module that is not simply a file. Calls are concurrent.
	Script func(module string) *Script
	// Omit, if set, names files of the package that are to be unknown values. Calls are concurrent.
	Omit func(name string) bool
	// IsMain says that the entry is run as a program, and not imported.
	IsMain bool
	// Built takes build output as it is, without looking for its source.
	Built bool
	// Siblings bundles the other packages of the repository that the code imports. Otherwise they are dependencies.
	Siblings bool
	// CreatedRequires follows the calls of a "require" that createRequire made, as it does Node's own.
	CreatedRequires bool
	// Modelled reports whether a package has a stand-in, and so is never bundled.
	Modelled func(packageName string) bool
	// Dependencies are the installed packages to bundle, with all that they import. Others are left out.
	Dependencies []string
	// Foundations are the packages on which definitions are built. Of what a package that depends on one
	// imports, only more of its kind, or of its scope, is bundled unasked.
	Foundations []string
	// Extras are modules that the code turned out to load by a computed name.
	Extras []Extra
	// Reserved are global names that the script's own top-level names must avoid.
	Reserved []string
}

// A Script is code that lies within a file of another language, at the same lines and columns.
type Script struct {
	File      *source.File
	Text      string
	Extension string // tells its language, such as ".ts"
}

func (o *Options) script(module string) *Script {
	if o.Script == nil {
		return nil
	}
	return o.Script(module)
}

// An Extra is a module that no static import leads to.
type Extra struct {
	Specifier, Importer string
	Async               bool // loaded by import()
}

// A Bundle is one expression: an async function that runs the entry.
type Bundle struct {
	Script  *source.File
	Sources []*source.File // the package's own files, the entry first
	Imports []model.Import
	Gaps    []model.Gap
	Extras  []Extra // as in the options

	*Locator
}

// Build returns a bundle, which has no Script when the code does not compile.
func Build(options Options) *Bundle {
	bundle := build(options, options.Layout.TypeScript)
	// A decorator that is refused needs experimentalDecorators, which may be set in a base configuration that is not installed, or in another compiler's.
	if slices.ContainsFunc(bundle.Gaps, func(gap model.Gap) bool {
		return gap.Cause == model.SyntaxError && strings.HasPrefix(gap.Span.Text(), "@")
	}) {
		return build(options, options.Layout.TypeScript.WithLegacyDecorators())
	}
	return bundle
}

func build(options Options, typeScript *tsconfig.Config) *Bundle {
	b := &builder{
		Options:  options,
		resolver: &resolver{files: options.Files, layout: options.Layout, built: options.Built},
		loaded:   map[string]*source.File{},
		copied:   map[string]bool{},
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{startModule},
		Outfile:           "/bundle.js",
		AbsWorkingDir:     workingDir(),
		Bundle:            true,
		Format:            api.FormatESModule, // the only format that allows top-level await
		Platform:          api.PlatformNode,
		TreeShaking:       api.TreeShakingFalse,
		IgnoreAnnotations: true,
		Sourcemap:         api.SourceMapExternal,
		SourcesContent:    api.SourcesContentExclude,
		LegalComments:     api.LegalCommentsNone,
		LogLevel:          api.LogLevelSilent,
		TsconfigRaw:       typeScript.Raw(),
		JSX:               api.JSXAutomatic,
		Define:            b.knownConstants(),
		Supported:         map[string]bool{"async-generator": false, "dynamic-import": false, "using": false, "decorators": false},
		Banner:            map[string]string{"js": "(async function () {"},
		Footer:            map[string]string{"js": "})"},
		Plugins: []api.Plugin{{Name: "confined", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: ".*"}, b.resolve)
			build.OnLoad(api.OnLoadOptions{Filter: ".*"}, b.load)
		}}},
	})
	return b.finish(result)
}

// A builder serves esbuild's callbacks, which come from many goroutines.
type builder struct {
	Options
	resolver *resolver

	mu      sync.Mutex
	loaded  map[string]*source.File
	copied  map[string]bool // the files in a node_modules that the package reaches by path alone
	imports []model.Import
	gaps    []model.Gap

	dependencyBytes int
	globMatched     bool
}

// maxDependencyBytes bounds the installed code in one bundle. Loading more takes too much memory.
const maxDependencyBytes = 10 << 20

func (b *builder) finish(result api.BuildResult) *Bundle {
	if b.dependencyBytes > maxDependencyBytes {
		return &Bundle{Gaps: []model.Gap{{Cause: model.Undetermined, Message: "the dependencies are too large to evaluate"}}}
	}
	if b.globMatched || globFailed(result) {
		return &Bundle{Gaps: []model.Gap{{Cause: model.Undetermined, Message: "no code was checked: a computed path is imported in a way that cannot be followed"}}}
	}
	bundle := &Bundle{Imports: b.imports, Gaps: b.gaps, Extras: slices.Clone(b.Extras)}
	for name, file := range b.loaded {
		if !npm.IsDependency(name) || name == b.Entry {
			bundle.Sources = append(bundle.Sources, file)
		}
	}
	order := func(file *source.File) string { return strings.TrimPrefix("~"+file.Path, "~"+b.Entry) }
	slices.SortFunc(bundle.Sources, func(x, y *source.File) int { return cmp.Compare(order(x), order(y)) })
	bundle.Sources = slices.Compact(bundle.Sources) // a page may hold many scripts
	slices.SortFunc(bundle.Imports, func(x, y model.Import) int {
		return cmp.Or(source.Compare(x.Span, y.Span), cmp.Compare(x.Specifier, y.Specifier))
	})
	slices.SortFunc(bundle.Gaps, func(x, y model.Gap) int {
		return cmp.Or(source.Compare(x.Span, y.Span), cmp.Compare(x.Message, y.Message))
	})
	for _, message := range result.Errors {
		bundle.Gaps = append(bundle.Gaps, b.compileError(message))
	}
	if len(bundle.Sources) == 0 && len(bundle.Gaps) > 0 {
		return bundle // the entry cannot be read
	}
	var sourceMap []byte
	for _, output := range result.OutputFiles {
		if strings.HasSuffix(output.Path, ".map") {
			sourceMap = output.Contents
		} else {
			bundle.Script = &source.File{Text: string(withoutInvalidBytes(output.Contents))}
		}
	}
	if bundle.Script != nil {
		bundle.Locator = newLocator(b.Files, bundle.Script, sourceMap, b.loaded, b.copied)
	}
	return bundle
}

func (b *builder) compileError(message api.Message) model.Gap {
	text := strings.ReplaceAll(message.Text, `"`+fileNamespace+":", `"`)
	gap := model.Gap{Cause: model.SyntaxError, Message: "the code does not compile: " + strings.ToLower(text[:1]) + text[1:]}
	at := message.Location
	if at == nil {
		return gap
	}
	if file := b.loaded[strings.TrimPrefix(at.File, fileNamespace+":")]; file != nil {
		start := min(lineStart(file, at.Line)+at.Column, len(file.Text)) // esbuild's columns are bytes here
		gap.Span = file.Span(start, min(start+at.Length, len(file.Text)))
		if npm.IsDependency(file.Path) {
			gap.Cause = model.Undetermined
		}
	}
	return gap
}

// startScript imports the entry, so that the bundle has nothing left to export.
func (b *builder) startScript() string {
	if len(b.Modules) > 0 {
		var imports strings.Builder
		for _, module := range b.Modules {
			fmt.Fprintf(&imports, "import %s;", quote(filePrefix+module))
		}
		return fmt.Sprintf("import %q; %s if (0) [%s];", extrasModule, &imports, strings.Join(b.Reserved, ", "))
	}
	return fmt.Sprintf(`import %q; import * as entry from %s;
%s(entry);
if (0) [%s];`, extrasModule, quote(filePrefix+b.Entry), Exports, strings.Join(b.Reserved, ", "))
}

func (b *builder) extrasScript() string {
	var loaders []string
	for i, extra := range b.Extras {
		load := "require"
		if extra.Async {
			load = "import"
		}
		loaders = append(loaders, fmt.Sprintf(`() => %s("%s%d")`, load, extraPrefix, i))
	}
	return fmt.Sprintf("%s = [%s]; %s export {};", Extras, strings.Join(loaders, ", "), b.unknownConstants())
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
