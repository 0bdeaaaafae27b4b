package explore

import (
	"maps"
	"path"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/eval/record"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/bundle"
)

// addModules extends the bundle by what a run lacked, and reports whether there was anything. Installed
// dependencies are left out until then, since running them is slow and few define a tool.
func (t *Target) addModules(run *record.Recorder) bool {
	before := len(t.Bundle.Extras) + len(t.Bundle.Dependencies)
	for _, wanted := range run.Wanted {
		if bundle.PackageName(wanted.Specifier) == "" {
			t.Bundle.Extras = append(t.Bundle.Extras, wanted)
		}
	}
	tiers := []map[string]bool{run.Blamed, run.Tested}
	if !t.Host.Command || run.Failure != nil || len(run.Code.Definitions) == 0 {
		frameworks := run.UsedModules()
		maps.DeleteFunc(frameworks, func(specifier string, _ bool) bool {
			return !t.Bundle.BuildsOnFoundations(bundle.PackageName(specifier), t.Bundle.Entry)
		})
		tiers = []map[string]bool{run.Blamed, frameworks, run.Tested, run.UsedModules()}
	}
	for _, suspects := range tiers {
		if len(t.Bundle.Extras)+len(t.Bundle.Dependencies) > before {
			break
		}
		for _, specifier := range slices.Sorted(maps.Keys(suspects)) {
			if !t.Host.Browser || run.Blamed[specifier] {
				t.addDependency(bundle.PackageName(specifier), run)
			}
		}
	}
	return len(t.Bundle.Extras)+len(t.Bundle.Dependencies) > before
}

func (t *Target) addDependency(name string, run *record.Recorder) {
	dir, isInstalled := bundle.Installed(t.Bundle.Files, name, t.Bundle.Entry)
	if !isInstalled || t.Bundle.Modelled(name) || slices.Contains(t.Bundle.Dependencies, name) {
		return
	}
	t.Bundle.Dependencies = append(t.Bundle.Dependencies, name)
	// One stand-in serves the whole bundle, so it is of the version that the code which uses it gets.
	if !t.isZodSettled && !slices.ContainsFunc(run.Program.Bundle.Imports, func(i model.Import) bool { return bundle.PackageName(i.Specifier) == "zod" }) {
		if version := bundle.InstalledPackage(t.Bundle.Files, "zod", path.Join(dir, "package.json")).Get("version").Str(); version != "" {
			t.Zod, t.isZodSettled = version, t.Bundle.BuildsOnFoundations(name, t.Bundle.Entry)
		}
	}
	for _, wanted := range run.Wanted {
		if bundle.PackageName(wanted.Specifier) == name {
			t.Bundle.Extras = append(t.Bundle.Extras, wanted)
		}
	}
}
