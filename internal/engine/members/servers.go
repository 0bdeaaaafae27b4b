package members

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Servers returns a place for each lead of a configuration, whose path is absolute.
func Servers(config string, leads []installed.Lead) []Place {
	dialect, project := client.DialectOf(filepath.ToSlash(config))
	places := make([]Place, len(leads))
	for i, lead := range leads {
		f := finder{dialect: dialect, project: cmp.Or(lead.Scope, filepath.FromSlash(project), filepath.Dir(config))}
		f.cwd = f.project
		if cwd, ok := f.path(lead.Cwd); ok {
			f.cwd = cwd
		}
		places[i] = f.find(lead.Launch)
		if places[i].Root != "" {
			places[i].Folder = discover.Relative(filepath.Dir(config), places[i].Root)
		}
	}
	return places
}

type finder struct {
	dialect      *client.Dialect
	project, cwd string
}

func (f finder) find(launch client.Launch) Place {
	switch {
	case launch.Program == "":
		return Place{}
	case launch.Script != "":
		return f.script(launch.Script)
	case launch.Registry == client.PyPI:
		return nowhere("it is written in Python")
	case launch.Package != "":
		return f.fetched(launch)
	case launch.Registry != "":
		return nowhere("it is fetched from an address")
	}
	program, ok := f.path(launch.Program)
	if !strings.ContainsAny(launch.Program, `/\`) {
		program, _ = exec.LookPath(launch.Program)
	}
	// A command that npm has installed is a link to its script.
	if file, err := filepath.EvalSymlinks(program); ok && err == nil && role.IsScript(file) && !client.IsPackageManager(launch.Program) {
		return around(file)
	}
	return nowhere("it is started by %q, and not from a script that can be read", launch.Program)
}

// path returns false if a variable in it has no value here.
func (f finder) path(written string) (string, bool) {
	expanded, ok := f.dialect.Expand(written, func(v client.Variable) (string, bool) {
		switch v.Name {
		case "workspaceFolder", "workspaceRoot", "CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT":
			return f.project, true
		case "userHome":
			home, err := os.UserHomeDir()
			return home, err == nil
		case "pathSeparator", "/":
			return string(filepath.Separator), true
		}
		if v.Syntax&(client.Input|client.Editor|client.FileContents) != 0 {
			return "", false
		}
		return os.LookupEnv(v.Name)
	})
	if !filepath.IsAbs(expanded) {
		expanded = filepath.Join(f.cwd, expanded)
	}
	// To look at a share on Windows is to connect to its host.
	return expanded, ok && !strings.HasPrefix(filepath.ToSlash(filepath.VolumeName(expanded)), "//")
}

func (f finder) script(written string) Place {
	file, ok := f.path(written)
	if !ok {
		return nowhere("where %q is cannot be told", written)
	}
	for _, suffix := range []string{"", ".js"} {
		if resolved, err := discover.Resolve(file + suffix); err == nil {
			return around(resolved)
		}
	}
	return nowhere("there is no file %q", written)
}

// around returns the package of a script, or of a folder that is started. The package.json that a build
// writes into dist has no name.
func around(file string) Place {
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return Place{Root: file}
	}
	folders := discover.Around(file)
	root := folders[max(slices.IndexFunc(folders, func(folder string) bool { return field(folder, "name") != "" }), 0)]
	return Place{Root: root, Script: discover.Relative(root, file)}
}

// fetched looks where npx does before it downloads: among the project's dependencies, and then in its cache.
func (f finder) fetched(launch client.Launch) Place {
	wanted, isRange := npm.ParseRange(launch.Version)
	fits := func(folder string) bool {
		version := field(folder, "version")
		return version != "" && (launch.Version == "" || !isRange || wanted.Allows(version))
	}
	var candidates []string
	for dir := f.cwd; ; dir = filepath.Dir(dir) {
		candidates = append(candidates, filepath.Join(dir, "node_modules", launch.Package))
		if dir == filepath.Dir(dir) {
			break
		}
	}
	local := len(candidates)
	cached := cachedCopies(launch.Package)
	slices.SortStableFunc(cached, func(a, b string) int { return npm.Compare(field(b, "version"), field(a, "version")) })
	for i, folder := range append(candidates, cached...) {
		if root, err := discover.Resolve(folder); err == nil && fits(root) {
			// A tag such as "latest" is looked up whatever is installed.
			return Place{Root: root, Summary: installed.Summary{IsLocal: i < local && (launch.Version == "" || isRange) && !f.dialect.NoWorkingFolder}}
		}
	}
	return nowhere("%q is neither installed nor in the cache of npx", launch.Spec())
}

func cachedCopies(name string) (folders []string) {
	home, _ := os.UserHomeDir()
	cache := filepath.Join(home, ".npm")
	if local := os.Getenv("LOCALAPPDATA"); local != "" {
		cache = filepath.Join(local, "npm-cache")
	}
	cache = filepath.Join(cmp.Or(os.Getenv("npm_config_cache"), os.Getenv("NPM_CONFIG_CACHE"), cache), "_npx")
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if folder := filepath.Join(cache, entry.Name(), "node_modules", name); field(folder, "version") != "" {
			folders = append(folders, folder)
		}
	}
	return folders
}

// field returns a string from a folder's package.json, or "".
func field(folder, key string) string {
	const maxSize = 1 << 20 // bytes; this runs outside the limits of a worker
	pkg, err := files.OnDisk(folder, nil)
	if err != nil {
		return ""
	}
	if info, err := pkg.Stat("package.json"); err != nil || info.Size() > maxSize {
		return ""
	}
	file, err := pkg.Read("package.json")
	if err != nil {
		return ""
	}
	return manifest.Parse(file).Get(key).Str()
}
