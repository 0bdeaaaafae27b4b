package runtime

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// admitsOlderHosts is a package.json for the examples of faults that the newest release lacks.
const admitsOlderHosts = `{"dependencies": {"@weavetab/sdk": "^2.6.2"}}`

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/top-level-await",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "The code awaits at the top level, which older hosts cannot load",
	Explanation: "Before 2.6.4 the host loads a plugin with `require()`, which throws when any module in the import graph awaits outside a function.",
	Bad: rule.Example{
		"package.json": admitsOlderHosts,
		"src/index.ts": "await Promise.resolve();\n\nexport default { name: \"weavetab-plugin-notes\", onLoad() {} };\n",
	},
	Good: rule.Example{
		"package.json": admitsOlderHosts,
		"src/index.ts": `export default { name: "weavetab-plugin-notes", async onLoad() { await Promise.resolve(); } };`,
	},
	Needs: rule.Needs(analyzers.Code, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		plugin := rule.Get(pass, analyzers.Code).Plugin
		fails := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !h.LoadsTopLevelAwait })
		if plugin != nil && plugin.TopLevelAwait.IsValid() && fails.Holds() {
			pass.Report(rule.Problem{
				Span:     plugin.TopLevelAwait,
				Severity: fails.Severity(),
				Message:  fails.Subject() + " will fail to load a plugin that awaits at the top level",
				Help:     "move the await into onLoad" + fails.OrRequire(),
			})
		}
	},
})
