package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Manifest is weavetab.json, or nil when it cannot be read.
var Manifest = document("manifest", "weavetab.json")

// PackageJSON is package.json, or nil when it cannot be read.
var PackageJSON = document("packagejson", "package.json")

func document(name, path string) Shared[*manifest.Document] {
	return Share(name, "parse "+path, func(pass *analysis.Pass) *manifest.Document {
		return parse(Input.Of(pass).Files, path)
	})
}

func parse(pkg *files.FS, path string) *manifest.Document {
	file, err := pkg.Read(path)
	if err != nil {
		return nil
	}
	return manifest.Parse(file)
}
