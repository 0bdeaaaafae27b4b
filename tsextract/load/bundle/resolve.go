package bundle

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/tsconfig"
)

// A resolver follows Node's and TypeScript's rules on the confined file system, which esbuild's own
// resolver cannot be made to use.
type resolver struct {
	files    *files.FS
	layout   *entry.Layout
	built    bool
	packages sync.Map // folder to its *manifest.Document, nil when it has no package.json
}

// PackageName returns the package that a specifier names, or "" for a path.
func PackageName(specifier string) string {
	if isPath(specifier) || strings.HasPrefix(specifier, "#") {
		return ""
	}
	parts := strings.SplitN(specifier, "/", 3)
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

// IsDependency reports whether a file belongs to an installed package.
func IsDependency(name string) bool { return strings.Contains("/"+name, "/node_modules/") }

func isPath(specifier string) bool {
	return specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "/") ||
		strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// local resolves a specifier that stays within the importer's own package.
func (r *resolver) local(specifier, importer string, require bool) (string, bool) {
	if isPath(specifier) {
		target := path.Join(path.Dir(importer), specifier)
		if strings.HasPrefix(specifier, "/") {
			target = path.Clean(specifier[1:]) // a web app's root
		}
		return r.own(target, importer)
	}
	if !IsDependency(importer) {
		for _, alias := range append(r.layout.TypeScript.Aliases(specifier), usualAliases(specifier)...) {
			if name, ok := r.own(alias, importer); ok {
				return name, true
			}
		}
	}
	dir, packageJSON := r.enclosingPackage(importer)
	var target string
	switch name := PackageName(specifier); {
	case name == "":
		target = conditionalTarget(packageJSON.Get("imports"), specifier, require)
	case name == packageJSON.Get("name").Str():
		target = exportTarget(packageJSON.Get("exports"), "."+specifier[len(name):], require)
	}
	if target == "" {
		return "", false
	}
	return r.own(path.Join(dir, target), importer)
}

// usualAliases are those of Vite, Nuxt and SvelteKit projects, whose own settings are code or are
// generated. No package can have such a name.
func usualAliases(specifier string) []string {
	switch prefix, rest, _ := strings.Cut(specifier, "/"); prefix {
	case "@", "~":
		return []string{path.Join("src", rest), path.Join("app", rest), rest}
	case "$lib":
		return []string{path.Join("src/lib", rest)}
	}
	return nil
}

// own prefers source to build output, unless the importer is itself build output.
func (r *resolver) own(target, importer string) (string, bool) {
	if !r.built && !IsDependency(importer) && !r.layout.IsOutput(importer) && r.layout.IsOutput(target) {
		if name, ok := r.layout.Source(target); ok && name != importer {
			return name, true
		}
	}
	return r.file(target)
}

// dependency resolves a specifier in node_modules.
func (r *resolver) dependency(specifier, importer string, require bool) (string, bool) {
	name := PackageName(specifier)
	dir, ok := Installed(r.files, name, importer)
	if !ok {
		return "", false
	}
	subpath := "." + specifier[len(name):]
	target := path.Join(dir, subpath)
	if exports := r.packageIn(dir).Get("exports"); exports.Truthy() {
		target = path.Join(dir, exportTarget(exports, subpath, require))
	} else if main := r.packageIn(dir).Get("main").Str(); subpath == "." && main != "" {
		target = path.Join(dir, main)
	}
	if !r.built && !IsDependency(dir) { // a package of the same workspace, perhaps not built yet
		if name, ok := entry.NewLayout(r.files, dir).Source(target); ok {
			return name, true
		}
	}
	return r.file(target)
}

// maxAncestors bounds the search for node_modules above the package root.
const maxAncestors = 12

// Installed returns the folder, with links resolved, of the package that importer gets by that name.
func Installed(fsys *files.FS, name, importer string) (string, bool) {
	for dir := path.Dir(importer); name != "" && strings.Count(dir, "..") <= maxAncestors; dir = path.Join(dir, "..") {
		written := path.Join(dir, "node_modules", name)
		found, err := fsys.Resolve(written)
		if err != nil {
			continue
		}
		// From a package that is itself installed, the shortest way to a neighbour hides that it is a dependency.
		if modules, _ := fsys.Resolve(path.Join(dir, "node_modules")); !IsDependency(found) && path.Join(modules, name) == found {
			return written, true
		}
		return found, true
	}
	return "", false
}

// InstalledPackage returns the package.json of the package that importer gets by that name, or nil.
func InstalledPackage(fsys *files.FS, name, importer string) *manifest.Document {
	if dir, ok := Installed(fsys, name, importer); ok {
		if file, err := fsys.Read(path.Join(dir, "package.json")); err == nil {
			return manifest.Parse(file)
		}
	}
	return nil
}

func (r *resolver) file(target string) (string, bool) {
	extensions := role.ScriptExtensions
	if r.built || IsDependency(target) {
		extensions = []string{".js", ".cjs", ".mjs", ".ts"}
	} else if name, ok := r.layout.Beside(target); ok {
		return name, true
	}
	if r.files.IsFile(target) {
		return target, true
	}
	stems := []string{target}
	if main := r.packageIn(target).Get("main").Str(); main != "" {
		stems = append(stems, path.Join(target, main), path.Join(target, main, "index"))
	}
	for _, stem := range append(stems, path.Join(target, "index")) {
		for _, extension := range slices.Concat([]string{""}, extensions, []string{".json"}) {
			if r.files.IsFile(stem + extension) {
				return stem + extension, true
			}
		}
	}
	return "", false
}

func (r *resolver) enclosingPackage(name string) (string, *manifest.Document) {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if found := r.packageIn(dir); found.Get("name") != nil || found != nil && !IsDependency(dir) || dir == "." || dir == "/" {
			return dir, found
		}
	}
}

func (r *resolver) packageIn(dir string) *manifest.Document {
	if cached, ok := r.packages.Load(dir); ok {
		return cached.(*manifest.Document)
	}
	var document *manifest.Document
	if file, err := r.files.Read(path.Join(dir, "package.json")); err == nil {
		document = manifest.Parse(file)
	}
	r.packages.Store(dir, document)
	return document
}

func exportTarget(exports *jsontree.Value, subpath string, require bool) string {
	if entries := exports.Entries(); len(entries) == 0 || !strings.HasPrefix(entries[0].Key, ".") {
		exports = jsontree.NewObject().Set(".", exports)
	}
	return conditionalTarget(exports, subpath, require)
}

func conditionalTarget(patterns *jsontree.Value, name string, require bool) string {
	value, wildcard := tsconfig.MatchPattern(patterns, name)
	conditions := []string{"node", "default", "import"}
	if require {
		conditions[2] = "require"
	}
	return strings.ReplaceAll(firstTarget(value, conditions), "*", wildcard)
}

func firstTarget(value *jsontree.Value, conditions []string) string {
	choices := value.Elements()
	for _, member := range value.Entries() {
		if slices.Contains(conditions, member.Key) {
			choices = append(choices, member.Value)
		}
	}
	for _, choice := range choices {
		if target := firstTarget(choice, conditions); target != "" {
			return target
		}
	}
	return value.Str()
}
