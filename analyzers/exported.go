package analyzers

import (
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// ExportScript is the npm script that has the Weavetab SDK rewrite the manifest from the code, or nil.
var ExportScript = Share("exportscript", "find the script that regenerates the manifest", func(pass *analysis.Pass) *jsontree.Value {
	for _, script := range PackageJSON.Of(pass).Get("scripts").Entries() {
		words := strings.FieldsFunc(script.Value.Str(), func(r rune) bool { return strings.ContainsRune(" \t;&|", r) })
		if host.WritesManifest(words) {
			return script.Value
		}
	}
	return nil
}, PackageJSON)
