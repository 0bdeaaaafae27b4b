package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/shipped"
)

// A Release is a package as npm would pack it. It is empty unless Options.Publish asks for it.
type Release struct {
	shipped.Code
	PackageJSON *jsontree.Value
	Build       pack.Build
	Secrets     []pack.Secret
	// BundledSecrets are those in an MCP bundle, or that "mcpb pack" would put there.
	BundledSecrets []pack.Secret
	// ForInstall are the files of the package that an install needs.
	ForInstall []pack.Need
	// NativeBuild says that npm would run node-gyp on install, for want of an install script.
	NativeBuild bool

	list *pack.List
}

// LeavesOut reports whether npm would omit a file, with the pattern that says so.
func (r *Release) LeavesOut(name string) (pack.Verdict, bool) {
	if r.list == nil {
		return pack.Verdict{}, false
	}
	verdict := r.list.Judge(name)
	return verdict, !verdict.Packed
}

// Packed is what publishing the package would release.
var Packed = Share("packed", "work out what npm would pack", func(pass *analysis.Pass) *Release {
	pkg, packageJSON := Input.Of(pass), PackageJSON.Of(pass)
	bundle := BundleManifest.Of(pass)
	if pkg.Options.Bundle {
		return unbundled(pkg, packageJSON, mcpb.NodeEntry(bundle.Document))
	}
	release := &Release{}
	if pkg.Options.Publish && bundle.Document != nil && !bundle.RewrittenBy.IsValid() { // a script may gather the files elsewhere
		release.BundledSecrets = pack.ForBundle(pkg.Files).Secrets()
	}
	if !pkg.Options.Publish || packageJSON.Get().Type() != jsontree.Object {
		return release
	}
	release.PackageJSON, release.list = packageJSON.Root, pack.Unpacked(pkg.Files)
	if !pkg.Options.Tarball {
		release.list, release.Build = pack.New(pkg.Files, packageJSON.Root), pack.BuildOf(packageJSON.Get("scripts"))
	}
	release.Secrets = release.list.Secrets()
	release.ForInstall = pack.VendoredDependencies(packageJSON.Root)
	if !pkg.Platforms.Has(model.Weavetab) { // whose host runs no install scripts
		release.ForInstall = append(release.ForInstall, pack.ScriptFiles(packageJSON.Get("scripts"))...)
	}
	release.ForInstall = slices.DeleteFunc(release.ForInstall, func(need pack.Need) bool { return !pkg.Files.IsFile(need.File) })
	release.NativeBuild = pkg.Files.IsFile("binding.gyp") && release.list.Judge("binding.gyp").Packed && !packageJSON.Get("gypfile").IsFalse()
	if pkg.Options.Aborted == "" { // otherwise parsing the code may be what went wrong
		release.Code = *shipped.Follow(shipped.Input{
			Files: pkg.Files, List: release.list, Build: release.Build,
			WeavetabJSON: Manifest.Of(pass), PackageJSON: packageJSON, IsPlugin: pkg.Platforms.Has(model.Weavetab),
		})
	}
	return release
}, Manifest, PackageJSON, BundleManifest)

// unbundled is the release in an MCP bundle. No package manager reads its package.json.
func unbundled(pkg *Package, packageJSON *manifest.Document, entry *jsontree.Value) *Release {
	release := &Release{list: pack.Unpacked(pkg.Files)}
	release.BundledSecrets = release.list.Secrets()
	if entry != nil && pkg.Options.Aborted == "" {
		release.Code = *shipped.Follow(shipped.Input{Files: pkg.Files, List: release.list, PackageJSON: packageJSON, BundleEntry: entry})
	}
	return release
}
