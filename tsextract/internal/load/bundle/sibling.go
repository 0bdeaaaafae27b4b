package bundle

import (
	"path"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// siblingOf returns the package of the repository that importer gets by a name, or nil.
func siblingOf(fsys *files.FS, name, importer string) *repository.Package {
	if name == "" || npm.IsDependency(importer) {
		return nil
	}
	repo := repository.Of(fsys)
	return repo.Sibling(name, repo.Around(importer))
}

// inSibling resolves an import of another package of the repository. Source wins over build output, so that
// a build changes nothing.
func (r *resolver) inSibling(q request) (string, bool) {
	name := npm.PackageName(q.specifier)
	sibling := siblingOf(r.files, name, q.importer)
	if sibling == nil {
		return "", false
	}
	layout := entry.NewLayout(r.files, sibling.Dir)
	for _, target := range offered(sibling, "."+q.specifier[len(name):], q.isRequire) {
		if target == "" || role.IsDeclaration(target) {
			continue
		}
		target = path.Join(sibling.Dir, target)
		if file, ok := layout.Source(target); ok {
			return file, true
		}
		if file, ok := r.file(target); ok {
			return file, true
		}
	}
	return "", false
}

// offered returns the files that a subpath of a package may mean: the one that Node would load, those under
// other conditions such as "source", and last where such source is usually kept.
func offered(p *repository.Package, subpath string, require bool) []string {
	var targets []string
	switch exports := p.Get("exports"); {
	case exports.Truthy():
		value, wildcard := node.MatchPattern(bySubpath(exports), subpath)
		targets = appendTargets([]string{exportTarget(exports, subpath, require)}, value, wildcard)
	case subpath == ".":
		targets = []string{p.JSON.Get("main").Str(), p.JSON.Get("module").Str(), p.JSON.Get("source").Str(), p.JSON.Get("types").Str(), "index"}
	default:
		targets = []string{subpath}
	}
	return append(targets, path.Join("src", subpath))
}

func appendTargets(targets []string, value *jsontree.Value, wildcard string) []string {
	for _, condition := range value.Entries() {
		targets = appendTargets(targets, condition.Value, wildcard)
	}
	return append(targets, strings.ReplaceAll(value.Str(), "*", wildcard))
}
