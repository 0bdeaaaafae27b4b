package weave

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "weave/unshipped-script",
	Severity:  rule.Warning,
	Platforms: model.Weave,
	Summary:   "A stdio server starts a script that this package does not ship",
	Explanation: "A script counts as this package's when its path leads through a folder of the package's name. It must exist, or " +
		"be what the build makes of a source file. In an installed copy, below `node_modules`, it must also be among the files " +
		"that npm packs.",
	Bad:   withTool(`{"server": "node", "args": ["/srv/weave-plugin-notes/dist/cli.js"]}`),
	Good:  withTool(`{"server": "node", "args": ["/srv/weave-plugin-notes/dist/index.js"]}`),
	Needs: rule.Needs(analyzers.OwnScripts),
	Check: func(pass *rule.Pass) {
		for _, script := range rule.Get(pass, analyzers.OwnScripts) {
			problem := rule.Problem{Span: script.Span}
			switch {
			case script.Absent:
				problem.Message = fmt.Sprintf("the package has no %q and builds none, so the server will not start", script.Path)
				problem.Help = `name a script from "bin" in package.json`
			case script.Unpacked:
				problem.Message = fmt.Sprintf("npm leaves %q out of the package, so the server will not start from an installed copy", script.Path)
				problem.Help = `name a script from "bin" in package.json, or add this one to "files"`
			default:
				continue
			}
			pass.Report(problem)
		}
	},
})
