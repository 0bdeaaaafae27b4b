package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/shipped"
	"github.com/weavetab-lint/weavetab-lint/tsextract/stale"
)

// Counterpart is the form of the code that Code is not: the build that would be packed or, in a tarball,
// the source. It is nil unless there are both. It does not need Code, so the two are evaluated side by side.
var Counterpart = Share("counterpart", "evaluate the other of source and build", func(pass *analysis.Pass) *model.Code {
	if release := Packed.Of(pass); len(builtEntries(release)) == 0 || release.Build.Pending.Value != nil {
		return nil
	}
	return extract(pass, !Input.Of(pass).Options.Installed)
}, Packed, Manifest, PackageJSON)

func builtEntries(release *Release) []shipped.Entry {
	return slices.DeleteFunc(slices.Clone(release.Entries), func(entry shipped.Entry) bool { return !entry.Exists || entry.Source == "" })
}

// StaleBuild is the most telling proof that what would be packed is older than its source, or nil.
var StaleBuild = Share("stalebuild", "compare the build with its source", func(pass *analysis.Pass) *stale.Evidence {
	release, fsys, code, built := Packed.Of(pass), Input.Of(pass).Files, Code.Of(pass), Counterpart.Of(pass)
	if built == nil {
		return nil
	}
	if Input.Of(pass).Options.Installed {
		code, built = built, code
	}
	arguments := func(definition *model.Definition) *jsontree.Value {
		return list(definition, Hosts.Of(pass)).Input.JSON
	}
	found := stale.InDefinitions(code, built, arguments)
	if found == nil {
		found = stale.InSourceMaps(fsys, release.Modules, code.Sources)
	}
	for _, entry := range builtEntries(release) {
		if found == nil && entry.Essential && release.Build.Compiled {
			found = stale.InLiterals(fsys, entry.Path, entry.Source)
		}
	}
	return found
}, Packed, Code, Counterpart, Hosts)
