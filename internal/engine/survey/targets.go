package survey

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// descriptors stand for their package, whatever they hold.
var descriptors = []string{"package.json", "weavetab.json", "server.json", "manifest.json", "deno.json", "deno.jsonc", "workspace.json"}

// IsDescriptor reports whether a file's name shows it to describe a package.
func IsDescriptor(path string) bool { return slices.Contains(descriptors, filepath.Base(path)) }

// targetsOf is discover.Targets, with what counts only when it is named: the plugins folder, and a file
// that may be a client's configuration or a saved list. A worker tells whether the file is.
func targetsOf(path string) ([]discover.Target, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		if folder, err := files.OnDisk(path, nil); err == nil && installed.IsPluginsFolder(folder) {
			root, err := discover.Resolve(path)
			return []discover.Target{{root}}, err
		}
	}
	targets, err := discover.Targets(path)
	if err != nil || info == nil || !info.Mode().IsRegular() || IsDescriptor(path) || !slices.Contains([]string{".json", ".jsonc", ".toml"}, filepath.Ext(path)) {
		return targets, err
	}
	named, err := AsNamed(path)
	return []discover.Target{append(discover.Target{named}, targets[0]...)}, err
}

// AsNamed makes a path absolute, and follows no link in it. A configuration is known by its name, and is
// often a link into a repository of the user's settings.
func AsNamed(path string) (string, error) {
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	here, err := discover.Resolve(".")
	return filepath.Join(here, path), err
}
