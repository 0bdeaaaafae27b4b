// Package entry finds the files that a package starts from, and maps build output back to its source.
package entry

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// An Entry is a file that a package declares as a starting point. It may not exist.
type Entry struct {
	Key  string // what declares it, such as "entry", "bin", "main" or "exports"; "" for a default
	Path string // cleaned, with forward slashes
	Span source.Span
	// OnRequest marks an export that counts only under a condition that some tool asks for, such as "source".
	OnRequest bool
}

// OfPlugin returns the file that a Weavetab host loads. It ignores "exports", and a manifest entry
// that is missing on disk does not fall back on "main".
func OfPlugin(weavetabJSON, packageJSON *manifest.Document, layout *Layout) Entry {
	if declared := collect("entry", weavetabJSON.Get("entry")); len(declared) > 0 {
		return declared[0]
	}
	if declared := collect("main", packageJSON.Get("main")); len(declared) > 0 {
		return declared[0]
	}
	if _, found := layout.Find("dist/index.js"); !found && layout.files.IsFile("index.js") {
		return Entry{Path: "index.js"}
	}
	return Entry{Path: "dist/index.js"}
}

// OfPackage returns the scripts that package.json declares: "bin", then "main", then "exports".
func OfPackage(packageJSON *manifest.Document) []Entry {
	var entries []Entry
	for _, key := range []string{"bin", "main", "exports"} {
		for _, declared := range collect(key, packageJSON.Get(key)) {
			isScript := key != "exports" || role.IsScript(declared.Path) && !role.IsDeclaration(declared.Path) && !strings.Contains(declared.Path, "*")
			if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Path == declared.Path }); i >= 0 {
				entries[i].OnRequest = entries[i].OnRequest && declared.OnRequest
			} else if isScript {
				entries = append(entries, declared)
			}
		}
	}
	return entries
}

// usualConditions are those of "exports" that Node, or a bundler for the web, applies unasked.
var usualConditions = []string{"default", "import", "require", "node", "node-addons", "module-sync", "browser", "module"}

func collect(key string, value *jsontree.Value) []Entry {
	if text := value.Str(); text != "" {
		return []Entry{{Key: key, Path: path.Clean(strings.ReplaceAll(text, `\`, "/")), Span: value.Span}}
	}
	var entries []Entry
	for _, member := range value.Entries() {
		onRequest := key == "exports" && !strings.HasPrefix(member.Key, ".") && !slices.Contains(usualConditions, member.Key)
		for _, declared := range collect(key, member.Value) {
			declared.OnRequest = declared.OnRequest || onRequest
			entries = append(entries, declared)
		}
	}
	return entries
}
