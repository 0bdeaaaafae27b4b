package analyzers

import (
	"errors"
	"net/url"
	"path"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// An Escape is how a path leaves the package. Each value reads well after the path.
type Escape string

// The escapes.
const (
	Climbs   Escape = "climbs out of the package"
	Absolute Escape = "is an absolute path"
	Linked   Escape = "leads out of the package through a symbolic link"
)

// A Target is what a written path leads to.
type Target struct {
	Name          string // cleaned, with forward slashes
	Escape        Escape // "" when it stays inside
	IsFile, IsDir bool
}

// A ManifestPath is a file that a plugin's manifest names.
type ManifestPath struct {
	Key   string // "main" for that key of package.json, on which the host falls back
	Value *jsontree.Value
	Target
}

// IsEntry reports whether the host loads the plugin from p.
func (p ManifestPath) IsEntry() bool { return p.Key == "entry" || p.Key == "main" }

// ManifestPaths lists the entry, agentsMd, logo and banner, where they are written as paths.
var ManifestPaths = Share("manifestpaths", "follow the manifest's paths", func(pass *analysis.Pass) []ManifestPath {
	var paths []ManifestPath
	add := func(key string, value *jsontree.Value) {
		if written := budget.Trim(value.Str()); written != "" {
			paths = append(paths, ManifestPath{Key: key, Value: value, Target: locatePath(Input.Of(pass).Files, written)})
		}
	}
	root := Manifest.Of(pass).Get()
	if entry := root.Get("entry"); entry.Truthy() {
		add("entry", entry)
	} else if root != nil {
		add("main", PackageJSON.Of(pass).Get("main"))
	}
	add("agentsMd", root.Get("agentsMd"))
	for _, key := range []string{"logo", "banner"} {
		if !isRemote(root.Get(key).Str()) {
			add(key, root.Get(key))
		}
	}
	return paths
}, Manifest, PackageJSON)

// Locate tells what a path leads to within the package.
var Locate = Share("locate", "look for files in the package", func(pass *analysis.Pass) func(written string) Target {
	return func(written string) Target { return locatePath(Input.Of(pass).Files, written) }
})

// locatePath reads a path as the most permissive system would, so that the verdict is the same on all.
func locatePath(pkg *files.FS, written string) Target {
	target := Target{Name: path.Clean(strings.ReplaceAll(written, `\`, "/"))}
	switch {
	case path.IsAbs(target.Name), strings.Index(target.Name, ":") == 1, strings.HasPrefix(strings.ToLower(written), "file:"):
		target.Escape = Absolute
	case climbs(target.Name):
		target.Escape = Climbs
	case linksOut(pkg, target.Name):
		target.Escape = Linked
	default:
		target.IsFile, target.IsDir = pkg.IsFile(target.Name), pkg.IsDir(target.Name)
	}
	return target
}

func climbs(name string) bool { return strings.HasPrefix(name+"/", "../") }

// linksOut goes down one folder at a time, because the file itself may not be built yet.
func linksOut(pkg *files.FS, name string) bool {
	prefix := ""
	for segment := range strings.SplitSeq(name, "/") {
		prefix = path.Join(prefix, segment)
		resolved, err := pkg.Resolve(prefix)
		if err != nil || climbs(resolved) {
			return err == nil || errors.Is(err, files.ErrOutside)
		}
	}
	return false
}

func isRemote(written string) bool {
	address, err := url.Parse(written)
	return strings.Contains(written, "://") && err != nil ||
		err == nil && address.Scheme != "file" && (address.Host != "" || address.Scheme == "data")
}
