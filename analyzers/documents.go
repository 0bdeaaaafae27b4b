package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Manifest is weavetab.json, or nil when it cannot be read.
var Manifest = document("manifest", "weavetab.json")

// PackageJSON is package.json, or nil when it cannot be read.
var PackageJSON = document("packagejson", "package.json")

func document(name, path string) Shared[*manifest.Document] {
	return Share(name, "parse "+path, func(pass *analysis.Pass) *manifest.Document {
		return Input.Of(pass).Files.JSON(path)
	})
}

// PackageLock is package-lock.json, or nil when it cannot be read.
var PackageLock = document("packagelock", "package-lock.json")
