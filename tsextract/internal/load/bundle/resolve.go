package bundle

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/tsconfig"
)

// A resolver follows Node's and TypeScript's rules on the confined file system, which esbuild's own
// resolver cannot be made to use.
type resolver struct {
	files   *files.FS
	layout  *entry.Layout
	built   bool
	configs sync.Map // folder to the nearest *tsconfig.Config
}

// A request is one import.
type request struct {
	specifier, importer string
	isRequire           bool
}

// A resolution is what an import leads to.
type resolution struct {
	// specifier is the request's, without a query and as Node would spell it.
	specifier string
	// file is "" unless the import leads to the author's own code.
	file string
	// isSibling says that the file is reached through the name of another package of the repository.
	isSibling bool
}

// resolve finds the author's file that an import means. Packages that have a stand-in are not looked for.
func (r *resolver) resolve(q request, isModelled func(packageName string) bool) resolution {
	q.specifier, _, _ = strings.Cut(q.specifier, "?")
	if !npm.IsDependency(q.importer) {
		mapped, isFile := repository.Of(r.files).Remap(q.specifier, q.importer)
		if isFile {
			file, _ := r.own(mapped, q.importer)
			return resolution{specifier: q.specifier, file: file}
		}
		q.specifier = mapped
	}
	found := resolution{specifier: q.specifier}
	if name := npm.PackageName(q.specifier); name != "" && isModelled(name) {
		return found
	}
	found.file, _ = r.local(q.specifier, q.importer, q.isRequire)
	if found.file == "" {
		found.file, found.isSibling = r.inSibling(q)
	}
	return found
}

// local resolves a path, an alias, or a name that the importer's own package defines.
func (r *resolver) local(specifier, importer string, require bool) (string, bool) {
	if npm.IsPath(specifier) {
		target := path.Join(path.Dir(importer), specifier)
		if strings.HasPrefix(specifier, "/") {
			target = path.Clean(specifier[1:]) // a web app's root
		}
		name, ok := r.own(target, importer)
		if unescaped, err := url.PathUnescape(target); !ok && !require && err == nil && unescaped != target { // an ES import is a URL
			return r.own(unescaped, importer)
		}
		return name, ok
	}
	if !npm.IsDependency(importer) {
		for _, alias := range r.aliases(specifier, importer) {
			if name, ok := r.own(alias, importer); ok {
				return name, true
			}
		}
	}
	dir, packageJSON := r.enclosingPackage(importer)
	var target string
	switch name := npm.PackageName(specifier); {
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

// aliases returns where the settings that apply to a file say to look for a specifier, best first.
func (r *resolver) aliases(specifier, importer string) []string {
	dir := repository.Of(r.files).Around(importer).Dir
	layout := entry.NewLayout(r.files, dir)
	found := slices.Concat(r.nearestTypeScript(path.Dir(importer)).Aliases(specifier), layout.TypeScript.Aliases(specifier))
	if r.built {
		return found
	}
	if alias := layout.Bundler().Aliased(specifier); alias != "" {
		found = append(found, alias)
	}
	for _, alias := range usualAliases(specifier) {
		found = append(found, path.Join(dir, alias))
	}
	return found
}

// nearestTypeScript returns the settings of the first folder, from dir upward, that has any.
func (r *resolver) nearestTypeScript(dir string) *tsconfig.Config {
	if cached, ok := r.configs.Load(dir); ok {
		return cached.(*tsconfig.Config)
	}
	nearest := dir
	for nearest = range r.files.Ancestors(dir) {
		if tsconfig.IsIn(r.files, nearest) {
			break
		}
	}
	config := entry.NewLayout(r.files, nearest).TypeScript
	r.configs.Store(dir, config)
	return config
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

// own prefers source to build output, unless the importer is itself build output of the same package.
func (r *resolver) own(target, importer string) (string, bool) {
	// One file has one name, though "../server/src/a.ts" may lead back into the package.
	if strings.HasPrefix(target, "../") && !npm.IsDependency(target) {
		if dir, err := r.files.Resolve(path.Dir(target)); err == nil {
			target = path.Join(dir, path.Base(target))
		}
	}
	if !r.built && !npm.IsDependency(importer) && !npm.IsDependency(target) {
		layout := entry.NewLayout(r.files, repository.Of(r.files).Around(target).Dir)
		if !layout.IsOutput(importer) && layout.IsOutput(target) {
			if name, ok := layout.Source(target); ok && name != importer {
				return name, true
			}
		}
	}
	return r.file(target)
}

// dependency resolves a specifier in node_modules.
func (r *resolver) dependency(specifier, importer string, require bool) (string, bool) {
	name := npm.PackageName(specifier)
	dir, ok := Installed(r.files, name, importer)
	if !ok {
		return "", false
	}
	subpath := "." + specifier[len(name):]
	target := path.Join(dir, subpath)
	if exports := packageIn(r.files, dir).Get("exports"); exports.Truthy() {
		target = path.Join(dir, exportTarget(exports, subpath, require))
	} else if main := packageIn(r.files, dir).Get("main").Str(); subpath == "." && main != "" {
		target = path.Join(dir, main)
	}
	return r.file(target)
}

// maxAncestors bounds the search for node_modules above the package root.
const maxAncestors = 12

// Installed returns the folder, with links resolved, of the package that importer gets by that name.
// A package of the same repository needs no install.
func Installed(fsys *files.FS, name, importer string) (string, bool) {
	if sibling := siblingOf(fsys, name, importer); sibling != nil {
		return sibling.Dir, true
	}
	return inNodeModules(fsys, name, importer)
}

func inNodeModules(fsys *files.FS, name, importer string) (string, bool) {
	for dir := path.Dir(importer); name != "" && strings.Count(dir, "..") <= maxAncestors; dir = path.Join(dir, "..") {
		written := path.Join(dir, "node_modules", name)
		found, err := fsys.Resolve(written)
		if err != nil {
			continue
		}
		// From a package that is itself installed, the shortest way to a neighbour hides that it is a dependency.
		if modules, _ := fsys.Resolve(path.Join(dir, "node_modules")); !npm.IsDependency(found) && path.Join(modules, name) == found {
			return written, true
		}
		return found, true
	}
	return "", false
}

// InstalledPackage returns the package.json of the package that importer gets by that name, or nil.
func InstalledPackage(fsys *files.FS, name, importer string) *manifest.Document {
	if dir, ok := Installed(fsys, name, importer); ok {
		return packageIn(fsys, dir)
	}
	return nil
}

// versions holds what Version has answered in one lint, by name. Every run asks again.
type versions struct{ sync.Map }

// Version returns the version of a dependency as installed, else as locked, else the range that is declared.
func Version(fsys *files.FS, name string) string {
	known := files.Memo(fsys, func(*files.FS) *versions { return &versions{} })
	version, ok := known.Load(name)
	if !ok {
		version, _ = known.LoadOrStore(name, findVersion(fsys, name))
	}
	return version.(string)
}

func findVersion(fsys *files.FS, name string) string {
	repo := repository.Of(fsys)
	declarer := cmp.Or(repo.Declarer(name), repo.Own())
	if installed := InstalledPackage(fsys, name, path.Join(declarer.Dir, "package.json")); installed != nil {
		return installed.Get("version").Str()
	}
	return repo.Version(name, declarer)
}

func (r *resolver) file(target string) (string, bool) {
	extensions := role.ScriptExtensions
	if r.built || npm.IsDependency(target) {
		extensions = []string{".js", ".cjs", ".mjs", ".ts"}
	} else if name, ok := r.layout.Beside(target); ok {
		return name, true
	}
	if r.files.IsFile(target) {
		return target, true
	}
	stems := []string{target}
	if main := packageIn(r.files, target).Get("main").Str(); main != "" {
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
	for dir := range r.files.Ancestors(path.Dir(name)) {
		if found := packageIn(r.files, dir); found.Get("name") != nil || found != nil && !npm.IsDependency(dir) || dir == "." {
			return dir, found
		}
	}
	return ".", packageIn(r.files, ".")
}

// packageIn returns a folder's package.json, or nil.
func packageIn(fsys *files.FS, dir string) *manifest.Document {
	return fsys.JSON(path.Join(dir, "package.json"))
}

func exportTarget(exports *jsontree.Value, subpath string, require bool) string {
	return conditionalTarget(bySubpath(exports), subpath, require)
}

// bySubpath spells out the short form of "exports", which has only the main export.
func bySubpath(exports *jsontree.Value) *jsontree.Value {
	if entries := exports.Entries(); len(entries) == 0 || !strings.HasPrefix(entries[0].Key, ".") {
		return jsontree.NewObject().Set(".", exports)
	}
	return exports
}

func conditionalTarget(patterns *jsontree.Value, name string, require bool) string {
	value, wildcard := node.MatchPattern(patterns, name)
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
