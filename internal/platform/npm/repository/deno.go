package repository

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// registries begin the specifiers by which Deno, Bun and browsers name a published package.
var registries = []string{"npm:", "jsr:", "https://esm.sh/", "https://esm.run/", "https://cdn.skypack.dev/"}

// A published is a specifier such as "npm:@scope/name@^1.2.0/sub/path.js", taken apart.
type published struct{ name, versions, subpath string }

func parsePublished(specifier string) (published, bool) {
	for _, registry := range registries {
		rest, ok := strings.CutPrefix(specifier, registry)
		if !ok {
			continue
		}
		rest, _, _ = strings.Cut(strings.TrimPrefix(rest, "/"), "?")
		scope := ""
		if strings.HasPrefix(rest, "@") {
			scope, rest, _ = strings.Cut(rest, "/")
			scope += "/"
		}
		base, subpath, _ := strings.Cut(rest, "/")
		base, versions, _ := strings.Cut(base, "@")
		return published{scope + base, versions, subpath}, base != ""
	}
	return published{}, false
}

// Remap applies the import maps around a file to one of its specifiers. The result is a file's name, or
// else a specifier as Node would spell it: "npm:zod@^3/v4" becomes "zod/v4".
func (r *Repository) Remap(specifier, importer string) (result string, isFile bool) {
	if strings.HasPrefix(specifier, ".") {
		return specifier, false
	}
	for dir := range r.files.Ancestors(path.Dir(importer)) {
		p := r.At(dir)
		if p == nil || p.Deno == nil {
			continue
		}
		imports := p.Deno.Get("imports")
		if name := p.Deno.Get("importMap").Str(); imports == nil && name != "" {
			imports, dir = r.files.JSON(path.Join(dir, name)).Get("imports"), path.Dir(path.Join(dir, name))
		}
		if target := mapped(imports, specifier); strings.HasPrefix(target, ".") {
			return path.Join(dir, target), true
		} else if target != "" {
			specifier = target
			break
		}
	}
	if p, ok := parsePublished(specifier); ok {
		return path.Join(p.name, p.subpath), false
	}
	return specifier, false
}

// mapped takes the longest key that is the specifier or a folder of it. Deno lets the key of a published
// package stand for its subpaths too.
func mapped(imports *jsontree.Value, specifier string) string {
	best, target := "", ""
	for _, mapping := range imports.Entries() {
		rest, isPrefix := strings.CutPrefix(specifier, mapping.Key)
		_, isPublished := parsePublished(mapping.Value.Str())
		if isPrefix && len(mapping.Key) > len(best) && (strings.HasSuffix(mapping.Key, "/") || isPublished && strings.HasPrefix(rest, "/")) {
			best, target = mapping.Key, mapping.Value.Str()+rest
		}
	}
	return cmp.Or(imports.Get(specifier).Str(), target)
}

// Scripts returns the package's npm scripts and Deno tasks, as package.json would hold them.
func (p *Package) Scripts() *jsontree.Value {
	if p.Deno.Get("tasks") == nil {
		return p.JSON.Get("scripts")
	}
	scripts := jsontree.NewObject()
	for _, task := range slices.Concat(p.JSON.Get("scripts").Entries(), p.Deno.Get("tasks").Entries()) {
		scripts.Set(task.Key, cmp.Or(task.Value.Get("command"), task.Value))
	}
	return scripts
}
