package runtime

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/dynamic-override",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "`ctx.mcp.overrideTool` has no effect on older hosts",
	Explanation: "Before 2.6.4 the host applies overrides first and calls `onLoad` afterwards, so one made there is recorded and never used. The `overrides` list works on every release.",
	Bad: rule.Example{"package.json": admitsOlderHosts, "src/index.ts": `export default {
  name: "weavetab-plugin-notes",
  onLoad(ctx) {
    ctx.mcp.overrideTool("browser_pdf", async () => "Printing is switched off.");
  },
};
`},
	Good: rule.Example{"package.json": admitsOlderHosts, "src/index.ts": `export default {
  name: "weavetab-plugin-notes",
  overrides: [{ name: "browser_pdf", handler: async () => "Printing is switched off." }],
};
`},
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted),
	Check: func(pass *rule.Pass) {
		for _, override := range rule.Get(pass, analyzers.Code).Of(model.Override) {
			if ignored := rule.Get(pass, analyzers.Mounted).Where(override, mount.NeverApplied); ignored.Holds() {
				pass.Report(rule.Problem{
					Span:     override.Registration.Or(override.Span),
					Severity: ignored.Severity(),
					Message:  fmt.Sprintf("%s will never apply %s: it is made after the tools are mounted", ignored.Subject(), override),
					Help:     `move it to the plugin's "overrides" list` + ignored.OrRequire(),
				})
			}
		}
	},
})
