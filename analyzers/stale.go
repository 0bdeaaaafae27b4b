package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers/shipped"
	"github.com/weavetab-lint/weavetab-lint/analyzers/stale"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// BuiltCode is Code for the build that would be packed, or nil when there is none to compare with source.
// It does not need Code, so the two are evaluated side by side.
var BuiltCode = Share("builtcode", "evaluate the package's build", func(pass *analysis.Pass) *model.Code {
	if release := Packed.Of(pass); len(builtEntries(release)) == 0 || release.Build.Pending.Value != nil {
		return nil
	}
	return extract(pass, true)
}, Packed, Manifest, PackageJSON)

func builtEntries(release *Release) []shipped.Entry {
	return slices.DeleteFunc(slices.Clone(release.Entries), func(entry shipped.Entry) bool { return !entry.Exists || entry.Source == "" })
}

// StaleBuild is the most telling proof that what would be packed is older than its source, or nil.
var StaleBuild = Share("stalebuild", "compare the build with its source", func(pass *analysis.Pass) *stale.Evidence {
	release, fsys, code := Packed.Of(pass), Input.Of(pass).Files, Code.Of(pass)
	if BuiltCode.Of(pass) == nil {
		return nil
	}
	arguments := func(definition *model.Definition) *jsontree.Value {
		return list(definition, Hosts.Of(pass)).Input.JSON
	}
	found := stale.InDefinitions(code, BuiltCode.Of(pass), arguments)
	if found == nil {
		found = stale.InSourceMaps(fsys, release.Modules, code.Sources)
	}
	for _, entry := range builtEntries(release) {
		if found == nil && entry.Essential && release.Build.Compiled {
			found = stale.InLiterals(fsys, entry.Path, entry.Source)
		}
	}
	return found
}, Packed, Code, BuiltCode, Hosts)
