package bundle

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Every module is in a namespace of ours, so esbuild never touches the disk.
const (
	fileNamespace      = "package"
	generatedNamespace = "generated"
	standInNamespace   = "stand-in"

	startModule  = "\x00start"
	extrasModule = "\x00extras"
	extraPrefix  = "extra:"
	filePrefix   = "entry:"
)

var loaders = map[string]api.Loader{
	"": api.LoaderJS, ".js": api.LoaderJSX, ".jsx": api.LoaderJSX, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS,
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS, ".tsx": api.LoaderTSX,
	".json": api.LoaderJSON,
	".md":   api.LoaderText, ".txt": api.LoaderText, ".html": api.LoaderText, ".sql": api.LoaderText, ".graphql": api.LoaderText,
}

// workingDir is any absolute path; esbuild insists on one, and lists its parents.
func workingDir() string { return filepath.VolumeName(os.TempDir()) + string(filepath.Separator) }

func (b *builder) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	specifier, importer := args.Path, args.Importer
	isRequire := args.Kind == api.ResolveJSRequireCall
	isExtra := false
	if args.Namespace != fileNamespace {
		if name, ok := strings.CutPrefix(specifier, filePrefix); ok {
			return api.OnResolveResult{Path: name, Namespace: fileNamespace}, nil
		}
		index, err := strconv.Atoi(strings.TrimPrefix(specifier, extraPrefix))
		if err != nil {
			return api.OnResolveResult{Path: specifier, Namespace: generatedNamespace}, nil //nolint:nilerr // not an extra
		}
		specifier, importer, isExtra = b.Extras[index].Specifier, b.Extras[index].Importer, true
	}
	_, query, _ := strings.Cut(specifier, "?")
	resolved := b.resolver.resolve(request{specifier, importer, isRequire}, b.Modelled)
	specifier, name := resolved.specifier, npm.PackageName(resolved.specifier)
	target := resolved.file
	if resolved.isSibling {
		target = "" // to the rules that judge imports, it is a dependency like any other
	}
	if !npm.IsDependency(importer) && !isExtra && args.Kind != api.ResolveJSRequireResolve {
		b.noteImport(args, target)
	}
	if npm.IsDependency(target) { // import "./node_modules/a/index.js", as Rollup's preserveModules writes it
		b.mu.Lock()
		b.copied[target] = b.copied[target] || b.copied[importer] || !npm.IsDependency(importer)
		b.mu.Unlock()
	}
	switch {
	case resolved.isSibling && (b.Siblings || b.isWanted(name, importer)):
		target = resolved.file
	case resolved.file == "" && name != "" && !b.Modelled(name) && b.isWanted(name, importer):
		target, _ = b.resolver.dependency(specifier, importer, isRequire)
	}
	if target != "" && args.Kind != api.ResolveJSRequireResolve && b.canLoad(target, query, args.With["type"]) {
		return api.OnResolveResult{Path: target, Namespace: fileNamespace}, nil
	}
	if args.Kind == api.ResolveJSImportStatement || isExtra {
		return api.OnResolveResult{Path: specifier, Namespace: standInNamespace}, nil
	}
	// Left as a plain require("name"), which flow analysis can read inside a handler.
	return api.OnResolveResult{Path: specifier, External: true}, nil
}

// assetHints are the queries by which Vite imports a file's text, its address or a worker, and not its exports.
var assetHints = []string{"raw", "url", "inline", "worker", "sharedworker"}

// JSON is compiled up to the first size, in bytes, which keeps the places of its values. Up to the second it is
// parsed when the code asks for it. Beyond that it is data rather than definitions, and stays an unknown value.
const (
	maxCompiledJSON = 1 << 20
	maxParsedJSON   = 6 << 20
)

// loaderOf returns how a file is read, given the type that its import states.
func (b *builder) loaderOf(name, statedType string) (api.Loader, bool) {
	loader, isKnown := loaders[path.Ext(name)]
	if statedType == "text" || !isKnown && !npm.IsDependency(name) && slices.Contains(b.Layout.Bundler().Text, path.Ext(name)) {
		return api.LoaderText, true
	}
	return loader, isKnown
}

func (b *builder) canLoad(name, query, statedType string) bool {
	if b.Omit != nil && b.Omit(name) {
		return false
	}
	loader, isKnown := b.loaderOf(name, statedType)
	if info, err := b.Files.Stat(name); err == nil && (loader == api.LoaderJSON || loader == api.LoaderText) && info.Size() > maxParsedJSON {
		return false
	}
	if hint, _, _ := strings.Cut(query, "&"); slices.Contains(assetHints, hint) {
		return hint == "raw" && loader == api.LoaderText
	}
	return isKnown || b.script(name) != nil
}

// isWanted reports whether to bundle a package. A library comes with all that it imports. A package that
// builds on one of Foundations is more like the linted one, and so may import far more than it defines.
func (b *builder) isWanted(name, importer string) bool {
	if slices.Contains(b.Dependencies, name) || !npm.IsDependency(importer) {
		return slices.Contains(b.Dependencies, name)
	}
	_, packageJSON := b.resolver.enclosingPackage(importer)
	scope, _, isScoped := strings.Cut(packageJSON.Get("name").Str(), "/")
	return !buildsOn(packageJSON, b.Foundations) || isScoped && strings.HasPrefix(name, scope+"/") || b.BuildsOnFoundations(name, importer)
}

// BuildsOnFoundations reports whether an installed package depends on one of Foundations.
func (o *Options) BuildsOnFoundations(name, importer string) bool {
	return buildsOn(InstalledPackage(o.Files, name, importer), o.Foundations)
}

func buildsOn(packageJSON *manifest.Document, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return packageJSON.Get("dependencies", name) != nil || packageJSON.Get("peerDependencies", name) != nil
	})
}

func (b *builder) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	text, loader := "", api.LoaderJS
	switch {
	case args.Namespace == diskNamespace:
		b.mu.Lock()
		defer b.mu.Unlock()
		b.globMatched = true
	case args.Namespace == standInNamespace:
		text = fmt.Sprintf("module.exports = %s(%s);", Require, quote(args.Path))
	case args.Path == startModule:
		text = b.startScript()
	case args.Path == extrasModule:
		text = b.extrasScript()
	default:
		text, loader = b.loadFile(args.Path, args.With["type"])
		if slices.Contains(b.Modules, args.Path) {
			text += "\n;debugger;" // esbuild drops a module that only declares things, when nothing uses them
		}
	}
	return api.OnLoadResult{Contents: &text, Loader: loader, ResolveDir: nowhere}, nil
}

func (b *builder) loadFile(name, statedType string) (string, api.Loader) {
	if script := b.script(name); script != nil {
		b.admit(name, script.File)
		return b.rewrite(&source.File{Path: "script" + script.Extension, Text: script.Text}, name, false), loaders[script.Extension]
	}
	file, err := b.Files.Read(name)
	if err != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.gaps = append(b.gaps, model.Gap{Cause: model.LimitReached, Message: fmt.Sprintf("%q cannot be read: %v", name, err)})
		return fmt.Sprintf("module.exports = %s(%s);", Require, quote("./"+name)), api.LoaderJS
	}
	if !b.admit(name, file) {
		return "", api.LoaderEmpty
	}
	loader, known := b.loaderOf(name, statedType)
	switch {
	case !known: // an entry may have any name
		file, loader = &source.File{Text: file.Text}, api.LoaderJS
	case loader == api.LoaderJSON && len(file.Text) > maxCompiledJSON:
		return fmt.Sprintf("module.exports = %s(%s);", ComputedRequire, quote("./"+path.Base(name))), api.LoaderJS
	case loader == api.LoaderText, loader == api.LoaderJSON:
		return strings.TrimPrefix(file.Text, source.BOM), loader
	}
	return b.rewrite(file, name, name == b.Entry), loader
}

// admit records a module's file, and reports whether the bundle has room for it.
func (b *builder) admit(name string, file *source.File) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.loaded[name] = file
	if !npm.IsDependency(name) {
		return true
	}
	b.dependencyBytes += len(file.Text)
	return b.dependencyBytes <= maxDependencyBytes
}
