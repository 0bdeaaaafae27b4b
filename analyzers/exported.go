package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/shell"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// ExportScript is the npm script that has the Weavetab SDK rewrite the manifest from the code, or nil.
var ExportScript = Share("exportscript", "find the script that regenerates the manifest", func(pass *analysis.Pass) *jsontree.Value {
	for _, script := range PackageJSON.Of(pass).Get("scripts").Entries() {
		if slices.ContainsFunc(shell.Parse(script.Value.Str()), func(call shell.Call) bool { return host.WritesManifest(call.Words) }) {
			return script.Value
		}
	}
	return nil
}, PackageJSON)
