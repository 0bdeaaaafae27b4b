package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A JSONFile is one of the files that describe a package.
type JSONFile struct {
	Name     string
	Document *manifest.Document // nil when the file cannot be read
	Err      error              // why it cannot
}

// JSONFiles lists the describing files of the package's platforms, whether or not they exist.
var JSONFiles = Share("jsonfiles", "list the JSON files that describe the package", func(pass *analysis.Pass) []JSONFile {
	pkg := Input.Of(pass)
	switch {
	case pkg.Document != nil:
		return []JSONFile{{Name: pkg.Document.File.Path, Document: pkg.Document.Document}}
	case pkg.Platforms == model.Plugins:
		return []JSONFile{{Name: installed.StateFile, Document: pkg.Files.JSON(installed.StateFile)}}
	}
	found := []JSONFile{{Name: "package.json", Document: PackageJSON.Of(pass)}}
	if pkg.Platforms.Has(model.Weavetab) {
		found = append(found, JSONFile{Name: "weavetab.json", Document: Manifest.Of(pass)})
	}
	if workspace.IsAtRoot(pkg.Files) {
		found = append(found, JSONFile{Name: workspace.FileName, Document: WorkspaceJSON.Of(pass)})
	}
	for _, descriptor := range []Descriptor{ServerJSON.Of(pass), BundleManifest.Of(pass)} {
		if descriptor.Document != nil {
			found = append(found, JSONFile{Name: descriptor.File.Path, Document: descriptor.Document})
		}
	}
	for i, file := range found {
		_, found[i].Err = pkg.Files.Read(file.Name)
	}
	return found
}, PackageJSON, Manifest, WorkspaceJSON, ServerJSON, BundleManifest)

// ManifestViolations is where weavetab.json departs from its schema.
var ManifestViolations = Share("manifestviolations", "validate weavetab.json", func(pass *analysis.Pass) []manifest.Violation {
	return manifest.Weavetab.Validate(Manifest.Of(pass).Get())
}, Manifest)

// ManifestTypos finds the misspelt key or mistyped value of weavetab.json that lies on the way to a value, or nil.
var ManifestTypos = Share("manifesttypos", "index the misspelt keys and mistyped values", func(pass *analysis.Pass) func(path ...string) *manifest.Violation {
	byMeant := map[string]*manifest.Violation{}
	for _, violation := range ManifestViolations.Of(pass) {
		if violation.Fault == manifest.UnknownKey && violation.Meant != "" && violation.Parent.Get(violation.Meant) == nil {
			parent := violation.Path[:len(violation.Path)-1]
			byMeant[append(slices.Clip(parent), violation.Meant).String()] = &violation
		} else if violation.Fault == manifest.WrongType {
			byMeant[violation.Path.String()] = &violation
		}
	}
	return func(path ...string) *manifest.Violation {
		for end := range path {
			if found := byMeant[manifest.Path(path[:end+1]).String()]; found != nil {
				return found
			}
		}
		return nil
	}
}, ManifestViolations)
