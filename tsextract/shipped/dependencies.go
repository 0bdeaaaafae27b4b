package shipped

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// installedSections are the lists that an install of the package brings along.
var installedSections = []string{"dependencies", "peerDependencies", "optionalDependencies"}

// sdkDependencies are the packages that each SDK installs and that its users tend to import.
var sdkDependencies = []struct {
	sdk    string
	brings []string
}{
	{host.SDK, []string{"zod"}},
	{"@modelcontextprotocol/sdk", []string{"zod", "zod-to-json-schema", "express", "cors", "ajv"}},
	{"@modelcontextprotocol/server", []string{"zod"}},
	{"fastmcp", []string{"zod", "@modelcontextprotocol/sdk"}},
}

// judgeDependency fills in the fault of an import of a package, and reports whether there is one.
func (w *walk) judgeDependency(imported *Import) bool {
	name := npm.PackageName(imported.Specifier)
	if node.IsBuiltIn(imported.Specifier) || strings.Contains(name, ":") {
		return false
	}
	if w.BundleEntry != nil {
		imported.Name, imported.Fault = name, Unbundled
		return !w.hasModule(path.Dir(imported.Span.File.Path), name) && !imported.IsCaught()
	}
	if w.isInstalled(name) || pack.Bundles(w.PackageJSON.Root, name) || imported.IsCaught() {
		return false
	}
	imported.Name, imported.Fault, imported.Provider = name, Undeclared, w.providerOf(name)
	imported.IsAlias = imported.Target != ""
	if dev := w.PackageJSON.Get("devDependencies").Member(name); dev.Value != nil {
		imported.Fault, imported.Cause = DevOnly, dev.KeySpan
	}
	return true
}

// hasModule reports whether Node finds a package from a folder, without leaving the root.
func (w *walk) hasModule(dir, name string) bool {
	return w.Files.IsDir(path.Join(dir, "node_modules", name)) || dir != "." && w.hasModule(path.Dir(dir), name)
}

func (w *walk) isInstalled(name string) bool {
	return slices.ContainsFunc(installedSections, func(section string) bool { return w.PackageJSON.Get(section, name) != nil })
}

// providerOf looks for a dependency that needs the package too, since npm then puts it within reach.
func (w *walk) providerOf(name string) string {
	for _, known := range sdkDependencies {
		if w.isInstalled(known.sdk) && slices.Contains(known.brings, name) {
			return known.sdk
		}
	}
	if w.lock == nil {
		if file, err := w.Files.Read("package-lock.json"); err == nil {
			w.lock = manifest.Parse(file)
		}
	}
	for _, locked := range w.lock.Get("packages").Entries() {
		_, dependent, isInstalled := strings.Cut(locked.Key, "node_modules/")
		if isInstalled && !locked.Value.Get("dev").IsTrue() && locked.Value.Get("dependencies", name) != nil {
			return dependent
		}
	}
	return ""
}
