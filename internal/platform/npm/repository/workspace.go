package repository

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A workspace is a folder that declares member packages, in the way of npm, Yarn, pnpm, Bun, Deno, Lerna or Rush.
type workspace struct {
	dir      string
	patterns []string                     // one that starts with "!" excludes
	catalogs map[string]map[string]string // by catalog, then by dependency
}

// WorkspaceFiles are the files in which a folder may declare members.
var WorkspaceFiles = []string{"package.json", "pnpm-workspace.yaml", "deno.json", "deno.jsonc", "lerna.json", "rush.json"}

const defaultCatalog = "default"

func (r *Repository) readWorkspaces() (found []*workspace) {
	for dir := range r.files.Ancestors(".") {
		if w := r.readWorkspace(dir); len(w.patterns)+len(w.catalogs) > 0 {
			found = append(found, w)
		}
	}
	return found
}

func (r *Repository) readWorkspace(dir string) *workspace {
	w := &workspace{dir: dir, catalogs: map[string]map[string]string{}}
	if root := r.At(dir); root != nil {
		declared := root.JSON.Get("workspaces")
		w.addPatterns(declared, declared.Get("packages"), root.Deno.Get("workspace"), root.Deno.Get("workspace", "members"))
		w.addBunCatalogs(root.JSON.Get())
		w.addBunCatalogs(declared)
	}
	w.addPatterns(r.files.JSON(path.Join(dir, "lerna.json")).Get("packages"))
	for _, project := range r.files.JSON(path.Join(dir, "rush.json")).Get("projects").Elements() {
		w.patterns = append(w.patterns, project.Get("projectFolder").Str())
	}
	if file, err := r.files.Read(path.Join(dir, "pnpm-workspace.yaml")); err == nil {
		w.addPnpm(file.Text)
	}
	return w
}

func (w *workspace) addPatterns(lists ...*jsontree.Value) {
	for _, list := range lists {
		for _, pattern := range list.Elements() {
			w.patterns = append(w.patterns, pattern.Str())
		}
	}
}

func (w *workspace) addBunCatalogs(holder *jsontree.Value) {
	for _, catalog := range slices.Concat(holder.Get("catalogs").Entries(), []jsontree.Member{{Key: defaultCatalog, Value: holder.Get("catalog")}}) {
		for _, dependency := range catalog.Value.Entries() {
			if w.catalogs[catalog.Key] == nil {
				w.catalogs[catalog.Key] = map[string]string{}
			}
			w.catalogs[catalog.Key][dependency.Key] = dependency.Value.Str()
		}
	}
}

func (w *workspace) addPnpm(text string) {
	var declared struct {
		Packages []string
		Catalog  map[string]string
		Catalogs map[string]map[string]string
	}
	_ = yaml.Unmarshal([]byte(text), &declared) // the keys that do decode are kept
	w.patterns = append(w.patterns, declared.Packages...)
	maps.Copy(w.catalogs, declared.Catalogs)
	if declared.Catalog != nil {
		w.catalogs[defaultCatalog] = declared.Catalog
	}
}

// Members returns the declared members of the workspaces around the linted package, and their roots.
func (r *Repository) Members() (members []*Package) {
	seen := map[*Package]bool{nil: true}
	for _, w := range r.workspaces() {
		for _, dir := range append(r.memberFolders(w), w.dir) {
			if member := r.linked(dir); !seen[member] {
				members, seen[member] = append(members, member), true
			}
		}
	}
	return members
}

// MemberFolders returns the folders that the linted package itself declares as members. It opens no file in them.
func (r *Repository) MemberFolders() []string { return r.memberFolders(r.readWorkspace(".")) }

// maxPatterns and maxBraces bound the work that a declaration can ask for.
const (
	maxPatterns = 2000
	maxBraces   = 2
)

func (r *Repository) memberFolders(w *workspace) (dirs []string) {
	excluded := map[string]bool{}
	for _, pattern := range w.patterns[:min(len(w.patterns), maxPatterns)] {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		if strings.Count(pattern, "{") > maxBraces {
			continue
		}
		segments := strings.Split(path.Clean(strings.ReplaceAll(pattern, `\`, "/")), "/")
		r.glob(w.dir, segments, map[globState]bool{}, func(dir string) {
			if _, isKnown := excluded[dir]; !isKnown {
				dirs = append(dirs, dir)
			}
			excluded[dir] = excluded[dir] || excludes
		})
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return excluded[dir] })
}

type globState struct {
	dir  string
	left int // segments
}

// glob visits the folders below dir that match. As for package managers, a wildcard matches neither
// node_modules nor a hidden folder.
func (r *Repository) glob(dir string, segments []string, seen map[globState]bool, visit func(string)) {
	state := globState{dir, len(segments)}
	if seen[state] || !r.files.IsDir(dir) {
		return
	}
	seen[state] = true
	switch {
	case len(segments) == 0:
		visit(dir)
		return
	case !strings.ContainsAny(segments[0], "*?[{"):
		r.glob(path.Join(dir, segments[0]), segments[1:], seen, visit)
		return
	case segments[0] == "**":
		r.glob(dir, segments[1:], seen, visit)
	}
	for _, name := range r.folders(dir) {
		if segments[0] == "**" {
			r.glob(path.Join(dir, name), segments, seen, visit)
		} else if matches, _ := doublestar.Match(segments[0], name); matches { // a bad pattern matches nothing
			r.glob(path.Join(dir, name), segments[1:], seen, visit)
		}
	}
}

func (r *Repository) folders(dir string) (names []string) {
	entries, _ := r.files.List(dir) // a folder that cannot be listed holds no package
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "node_modules" && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// maxSearchDepth is how far below the repository's root a package that nothing declares is looked for.
const maxSearchDepth = 3

// search returns the packages near the root of the repository, highest first.
func (r *Repository) search() (found []*Package) {
	above := slices.Collect(r.files.Ancestors("."))
	level := above[len(above)-1:]
	if top, err := r.files.Stat(level[0]); err != nil || top.Name() == "node_modules" { // the neighbours of an installed package are strangers
		return nil
	}
	for depth := 0; depth <= maxSearchDepth; depth++ {
		var next []string
		for _, dir := range level {
			if p := r.linked(dir); p != nil {
				found = append(found, p)
			}
			for _, name := range r.folders(dir) {
				if !role.IsForeignFolder(name) && !role.IsOutputFolder(name) && !role.IsTestFolder(name) {
					next = append(next, path.Join(dir, name))
				}
			}
		}
		level = next
	}
	return found
}
