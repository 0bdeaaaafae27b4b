package permission

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const mayRemoveEval = `{"permissions": {"tools": {"remove": ["browser_eval"]}}}`

var _ = rule.Declare(rule.Rule{
	ID:        "permission/implicit-removal",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "Listing a tool in `tools.remove` removes it, whatever the code does",
	Explanation: "When the plugin object has no `removeTools` array, the host uses the permission's list in its place. " +
		"A tool that was meant to be removed only under some setting is then removed on every load.",
	Bad: rule.Example{"weavetab.json": mayRemoveEval},
	Good: rule.Example{
		"weavetab.json": mayRemoveEval,
		"src/index.ts":  `export default { name: "weavetab-plugin-notes", removeTools: ["browser_eval"] };`,
	},
	Needs: rule.Needs(analyzers.Code, analyzers.Grants),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		if !mount.IsPlugin(code.Plugin) || !mount.RemovesListed(code.Plugin) {
			return
		}
		always := map[string]bool{}
		for _, removal := range code.Of(model.Removal) {
			always[removal.Name.Str()] = always[removal.Name.Str()] || !removal.Conditional && !removal.Late
		}
		for _, item := range rule.Get(pass, analyzers.Grants).Manifest.Strings("tools", "remove") {
			if !always[item.Text] && host.FindBuiltIn(item.Text) != nil {
				pass.Report(rule.Problem{
					Span:    item.Span,
					Message: fmt.Sprintf(`the host will remove %q on every load: with no "removeTools" in the code, the grant itself removes it`, item.Text),
					Help:    `give the plugin a "removeTools" array: with the name to remove it always, or empty to leave that to onLoad`,
				})
			}
		}
	},
})
