package runtime

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func importsFromSDK(specifier string) rule.Example {
	return rule.Example{"src/index.ts": `import { TabClient } from "` + specifier + `";

export default { name: "weavetab-plugin-notes", onPageNavigate: (url, session) => new TabClient(session).title() };
`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/sdk-subpath",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "An import names a path that the Weavetab SDK does not export",
	Explanation: "`@weavetab/sdk` exports its root, `/schema`, `/testing`, `/preflight`, `/schema/plugin.json` and `/schema/tool.json`. Node refuses any other path, " +
		"even that of a file which is there. The root has all that the others have. It is a warning where the import does not run on load.",
	Bad:      importsFromSDK(host.SDK + "/tab"),
	Good:     importsFromSDK(host.SDK),
	Needs:    rule.Needs(analyzers.Code),
	Explains: []string{"runtime/import", "runtime/import-extension", "extract/import"},
	Check: func(pass *rule.Pass) {
		for _, imported := range rule.Get(pass, analyzers.Code).Imports {
			subpath, isOfSDK := strings.CutPrefix(imported.Specifier, host.SDK+"/")
			if !isOfSDK || slices.Contains(host.SDKSubpaths, subpath) || imported.TypeOnly || imported.IsCaught() {
				continue
			}
			problem := rule.Problem{
				Span:    imported.Span,
				Message: fmt.Sprintf("importing %q will throw: the SDK does not export that path", imported.Specifier),
				Help:    fmt.Sprintf("import from %q", host.SDK),
			}
			if path.Ext(subpath) == ".json" {
				problem.Help = "do without it: the SDK exports no JSON but its two schemas"
			}
			if !imported.RunsOnLoad() {
				problem.Severity = rule.Warning
			}
			pass.Report(problem)
		}
	},
})
