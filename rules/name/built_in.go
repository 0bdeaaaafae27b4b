package name

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/built-in",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A new tool has the name of a built-in one",
	Explanation: "Weavetab 2.6.4 keeps its own tool and skips the plugin's. Older releases replace the built-in without a word, and do not restore it on unload. " +
		"To change a built-in on purpose, list it in `overrides` and in the `tools.override` permission.",
	Bad:   registering(`ctx.mcp.registerTool({ name: "browser_find", description: "Finds a note.", handler: async () => "" });`),
	Good:  registering(`ctx.mcp.registerTool({ name: "note_find", description: "Finds a note.", handler: async () => "" });`),
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		for _, tool := range rule.Get(pass, analyzers.Code).Of(model.Tool) {
			if tool.Platform != model.Weavetab || host.FindBuiltIn(tool.Name.Str()) == nil {
				continue
			}
			problem := rule.Problem{Span: tool.Span, Help: `give it a name of its own, or declare it under "overrides" to change the built-in`}
			skipped := rule.Get(pass, analyzers.Mounted).Where(tool, mount.BuiltIn)
			replaces := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !h.KeepsBuiltIns && h.HasBuiltIn(tool.Name.Text) })
			switch {
			case skipped.Holds():
				problem.Severity = skipped.Severity()
				problem.Message = fmt.Sprintf("%s will skip %s: a built-in tool has that name", skipped.Subject(), tool)
			case replaces.Holds():
				problem.Severity = rule.Warning
				problem.Message = fmt.Sprintf("%s will silently replace the built-in of that name%s", tool, replaces.On())
			default:
				continue
			}
			pass.Report(problem)
		}
	},
})
