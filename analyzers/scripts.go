package analyzers

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// An OwnScript is a script of this package that a tool of the workspace starts.
type OwnScript struct {
	Path string // within the package
	Span source.Span
	// Absent says that the package neither has nor builds it, and Unpacked that it is looked for in an
	// installed copy, which lacks it.
	Absent, Unpacked bool
}

// OwnScripts recognises them by a folder with the package's name in their path.
var OwnScripts = Share("ownscripts", "find the package's scripts that a workspace starts", func(pass *analysis.Pass) []OwnScript {
	pkg, packageJSON := Input.Of(pass).Files, PackageJSON.Of(pass)
	name := packageJSON.Get("name").Str()
	var own []OwnScript
	for _, tool := range workspaceTools(pass) {
		word := tool.Script()
		written := path.Clean(strings.ReplaceAll(word.Str(), `\`, "/"))
		folder := "/" + path.Base(name) + "/"
		at := strings.LastIndex(written, folder)
		if name == "" || at < 0 {
			continue
		}
		root, inner := written[:at+len(folder)], written[at+len(folder):]
		isInstalled := strings.HasSuffix("/"+root, "/node_modules/"+name+"/")
		// Another scope's package, one that this one holds, or a repository of the same name around it.
		if !isInstalled && strings.Contains(written, "node_modules/") || strings.Count(inner, "/") > 1 && !pkg.IsDir(path.Dir(path.Dir(inner))) {
			continue
		}
		layout := entry.NewLayout(pkg, ".")
		_, isCompiled := layout.Source(inner)
		isDeclared := slices.ContainsFunc(entry.OfPackage(packageJSON), func(e entry.Entry) bool { return e.Path == inner })
		own = append(own, OwnScript{
			Path: inner, Span: word.Span,
			Absent:   !isCompiled && !isDeclared && !pkg.IsFile(inner),
			Unpacked: isInstalled && !pack.New(pkg, packageJSON.Root).Judge(inner).Packed,
		})
	}
	return own
}, Workspaces, PackageJSON)
