// Package repository knows the packages around the linted one: which of them an import means, and which
// version of a dependency each one gets. It reads what the author declared, and never node_modules, so
// its answers are the same before and after an install.
//
// Folders are named as files.FS names them, from the root of the linted package.
package repository

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Repository is safe for concurrent use.
type Repository struct {
	files    *files.FS
	packages sync.Map // folder to *Package, nil when there is none

	workspaces func() []*workspace // nearest first
	members    func() map[string]*Package
	undeclared func() map[string]*Package
	lock       func() *lockFile // nil when there is none
}

// Of returns the repository around a package.
func Of(pkg *files.FS) *Repository {
	return files.Memo(pkg, func(pkg *files.FS) *Repository {
		r := &Repository{files: pkg}
		r.workspaces, r.lock = sync.OnceValue(r.readWorkspaces), sync.OnceValue(r.findLockFile)
		r.members = sync.OnceValue(func() map[string]*Package { return byName(r.Members()) })
		r.undeclared = sync.OnceValue(func() map[string]*Package { return byName(r.search()) })
		return r
	})
}

// A Package is a folder with a package.json, a deno.json or both. The other is nil.
type Package struct {
	Dir        string
	JSON, Deno *manifest.Document
}

// Get returns a field that both files have, such as "name" or "exports".
func (p *Package) Get(key string) *jsontree.Value { return cmp.Or(p.JSON.Get(key), p.Deno.Get(key)) }

// Name returns "" for a package without one.
func (p *Package) Name() string { return p.Get("name").Str() }

var dependencySections = []string{"dependencies", "optionalDependencies", "peerDependencies", "devDependencies"}

// Dependencies returns the names that a package declares, in any section.
func (p *Package) Dependencies() (names []string) {
	for _, section := range dependencySections {
		for _, dependency := range p.JSON.Get(section).Entries() {
			names = append(names, dependency.Key)
		}
	}
	for _, mapping := range p.Deno.Get("imports").Entries() {
		if published, ok := parsePublished(mapping.Value.Str()); ok {
			names = append(names, published.name)
		}
	}
	return names
}

// declared returns what a package asks for under a name, as written: "^1.2.0", "workspace:*", "catalog:".
func (p *Package) declared(name string) (string, bool) {
	for _, section := range dependencySections {
		if wanted, ok := p.JSON.Get(section, name).AsString(); ok {
			return wanted, true
		}
	}
	for _, mapping := range p.Deno.Get("imports").Entries() {
		if published, ok := parsePublished(mapping.Value.Str()); ok && published.name == name {
			return published.versions, true
		}
	}
	return "", false
}

// Own returns the linted package, which may have neither file.
func (r *Repository) Own() *Package { return cmp.Or(r.At("."), &Package{Dir: "."}) }

// At returns the package whose root is dir, or nil.
func (r *Repository) At(dir string) *Package {
	if cached, ok := r.packages.Load(dir); ok {
		return cached.(*Package)
	}
	found := &Package{Dir: dir, JSON: r.files.JSON(path.Join(dir, "package.json")), Deno: cmp.Or(r.files.JSON(path.Join(dir, "deno.json")), r.files.JSON(path.Join(dir, "deno.jsonc")))}
	if found.JSON == nil && found.Deno == nil {
		found = nil
	}
	cached, _ := r.packages.LoadOrStore(dir, found)
	return cached.(*Package)
}

// Around returns the package that a file belongs to. It passes over a package.json by which a build
// only marks its module format.
func (r *Repository) Around(file string) *Package {
	for dir := range r.files.Ancestors(path.Dir(file)) {
		if dir == "." {
			break
		}
		if found := r.At(dir); found != nil && (found.JSON.Get("type") == nil || len(found.JSON.Root.Entries()) > 1) {
			return found
		}
	}
	return r.Own()
}

// Sibling returns the package of the repository that another one gets under a name, or nil.
func (r *Repository) Sibling(name string, of *Package) *Package {
	wanted, isDeclared := r.wanted(name, of)
	switch protocol, rest, _ := strings.Cut(wanted, ":"); {
	case protocol == "file", protocol == "link", protocol == "portal", protocol == "workspace" && strings.HasPrefix(rest, "."):
		return r.linked(path.Join(of.Dir, rest))
	case protocol == "workspace":
		if at := strings.LastIndex(rest, "@"); at > 0 { // "workspace:@acme/kit@*" is an alias
			name = rest[:at]
		}
		if member := r.members()[name]; member != nil {
			return member
		}
		return r.undeclared()[name]
	case strings.HasPrefix(wanted, "."):
		return r.linked(path.Join(of.Dir, wanted))
	case strings.ContainsAny(wanted, ":/"): // an alias, a Git repository or an address
		return nil
	}
	found := r.members()[name]
	// Some repositories publish each package by itself, and declare no workspace.
	if scope, _, isScoped := strings.Cut(name, "/"); found == nil && isDeclared && (isScoped && strings.HasPrefix(of.Name(), scope+"/") || wanted == "*" || wanted == "latest") {
		found = r.undeclared()[name]
	}
	if found == nil || found.Dir == of.Dir || !admits(wanted, found.Get("version").Str()) {
		return nil
	}
	return found
}

// admits is false only when a package manager would fetch another release than the one at hand.
func admits(wanted, version string) bool {
	versions, isRange := npm.ParseRange(wanted)
	return !isRange || wanted == "" || wanted == "*" || !npm.IsVersion(version) || versions.Allows(version) || versions.Allows(npm.Release(version))
}

func (r *Repository) linked(dir string) *Package {
	if resolved, err := r.files.Resolve(dir); err == nil {
		return r.At(resolved)
	}
	return nil
}

// Siblings returns the packages of the repository that one depends on, directly or not, nearest first.
func (r *Repository) Siblings(of *Package) []*Package {
	found := []*Package{of}
	for i := 0; i < len(found); i++ {
		for _, name := range found[i].Dependencies() {
			if sibling := r.Sibling(name, found[i]); sibling != nil && !slices.Contains(found, sibling) {
				found = append(found, sibling)
			}
		}
	}
	return found[1:]
}

// byName keeps the first package of each name.
func byName(packages []*Package) map[string]*Package {
	named := map[string]*Package{}
	for _, p := range slices.Backward(packages) {
		named[p.Name()] = p
	}
	delete(named, "")
	return named
}
