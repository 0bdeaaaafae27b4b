package repository

import (
	"cmp"
	"strings"
)

// wanted returns what a package asks for under a name, with a catalog's entry in place of a reference to it.
func (r *Repository) wanted(name string, of *Package) (string, bool) {
	wanted, isDeclared := of.declared(name)
	if catalog, ok := strings.CutPrefix(wanted, "catalog:"); ok {
		for _, w := range r.workspaces() {
			if listed := w.catalogs[cmp.Or(catalog, defaultCatalog)][name]; listed != "" {
				return listed, true
			}
		}
	}
	return wanted, isDeclared
}

// Declarer returns the package whose declaration gives the linted code a dependency: the linted one, else a
// sibling that it uses, else one in a folder above. It is nil if there is none.
func (r *Repository) Declarer(name string) *Package {
	if _, ok := r.Own().declared(name); ok {
		return r.Own()
	}
	candidates := r.Siblings(r.Own())
	for dir := range r.files.Ancestors("..") {
		if p := r.At(dir); p != nil {
			candidates = append(candidates, p)
		}
	}
	for _, p := range candidates {
		if _, ok := p.declared(name); ok {
			return p
		}
	}
	return nil
}

// Version returns the version of a dependency that an install would give a package: the one in the lock
// file, unless that is out of date, or else the range that is declared. It is "" when there is neither.
func (r *Repository) Version(name string, of *Package) string {
	wanted, _ := r.wanted(name, of)
	if alias, ok := parsePublished(wanted); ok { // "npm:zod@^3"
		wanted = alias.versions
	}
	if locked := r.lock().version(name, wanted, of); locked != "" && admits(wanted, locked) {
		return locked
	}
	return wanted
}
