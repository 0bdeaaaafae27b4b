package explore

import (
	"maps"
	"path"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// addModules extends the bundle by what a run lacked, and reports whether there was anything. Installed
// dependencies are left out until then, since running them is slow and few define a tool.
func (t *Target) addModules(run *reach.Tour) bool {
	before := len(t.Bundle.Extras) + len(t.Bundle.Dependencies)
	t.addOwnModules(run.Wanted)
	tiers := []map[string]bool{run.Blamed, run.Tested}
	if !t.Host.Command || run.Failure != nil || !slices.ContainsFunc(run.Code.Definitions, func(d *model.Definition) bool { return !d.Inferred }) {
		frameworks := run.UsedModules()
		maps.DeleteFunc(frameworks, func(specifier string, _ bool) bool {
			return !t.Bundle.BuildsOnFoundations(npm.PackageName(specifier), t.Bundle.Entry)
		})
		tiers = []map[string]bool{run.Blamed, frameworks, run.Tested, run.UsedModules()}
	}
	for _, suspects := range tiers {
		if len(t.Bundle.Extras)+len(t.Bundle.Dependencies) > before {
			break
		}
		for _, specifier := range slices.Sorted(maps.Keys(suspects)) {
			if !t.Host.Browser || run.Blamed[specifier] {
				t.addDependency(npm.PackageName(specifier), run)
			}
		}
	}
	return len(t.Bundle.Extras)+len(t.Bundle.Dependencies) > before
}

func (t *Target) addOwnModules(wanted []bundle.Extra) {
	for _, module := range wanted {
		if npm.PackageName(module.Specifier) == "" && !slices.Contains(t.Bundle.Extras, module) {
			t.Bundle.Extras = append(slices.Clip(t.Bundle.Extras), module)
		}
	}
}

// addInferredModules extends the bundle by the modules that only a tolerant run came to ask for or, if
// tools are still missing, by those that nothing imports. It reports whether there were any.
func (t *Target) addInferredModules(s *search) bool {
	before := len(t.Bundle.Extras)
	t.addOwnModules(s.wanted)
	if len(t.Bundle.Extras) == before && t.Unimported != nil && s.hasToured && !s.result(true).Complete() && s.findsModules() {
		for _, name := range t.Unimported() {
			if !slices.ContainsFunc(s.bundled.Sources, func(file *source.File) bool { return file.Path == name }) {
				t.addOwnModules([]bundle.Extra{{Specifier: "./" + name, Importer: "package.json", Async: true}})
			}
		}
	}
	return len(t.Bundle.Extras) > before
}

// globPackages list files by a pattern.
var globPackages = []string{"glob", "fast-glob", "globby", "tinyglobby"}

// findsModules reports whether the code may load modules that it does not name: by a pattern, or through an
// index that a build writes. Otherwise a module that nothing imports is dead.
func (s *search) findsModules() bool {
	return s.base.Program.Symbols().Lookup(bundle.ComputedImport) != nil || s.base.Program.Symbols().Lookup(bundle.ComputedRequire) != nil ||
		slices.ContainsFunc(s.bundled.Imports, func(imported model.Import) bool {
			isAbsentFile := imported.Target == "" && npm.PackageName(imported.Specifier) == "" && s.base.UsedModules()[imported.Specifier]
			return isAbsentFile || slices.Contains(globPackages, imported.Specifier)
		})
}

func (t *Target) addDependency(name string, run *reach.Tour) {
	dir, isInstalled := bundle.Installed(t.Bundle.Files, name, t.Bundle.Entry)
	if !isInstalled || t.Bundle.Modelled(name) || slices.Contains(t.Bundle.Dependencies, name) {
		return
	}
	t.Bundle.Dependencies = append(t.Bundle.Dependencies, name)
	// One stand-in serves the whole bundle, so it is of the version that the code which uses it gets.
	if !t.isZodSettled && !slices.ContainsFunc(run.Program.Bundle.Imports, func(i model.Import) bool { return npm.PackageName(i.Specifier) == "zod" }) {
		if version := bundle.InstalledPackage(t.Bundle.Files, "zod", path.Join(dir, "package.json")).Get("version").Str(); version != "" {
			t.Zod, t.isZodSettled = version, t.Bundle.BuildsOnFoundations(name, t.Bundle.Entry)
		}
	}
	for _, wanted := range run.Wanted {
		if npm.PackageName(wanted.Specifier) == name {
			t.Bundle.Extras = append(t.Bundle.Extras, wanted)
		}
	}
}
