package drift

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "drift/stale-build",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.WebMCP,
	Summary:   "The build that npm would pack is older than its source",
	Explanation: "The other rules check the source, and users get the build. Under `--publish` the two are compared by " +
		"content, never by file times: by what they define, by the copies of the source in source maps and, for output of " +
		"`tsc`, by their strings and numbers. Nothing is reported while an npm script is still to build the package.",
	Bad: rule.Example{
		"src/index.ts":  `export default { tools: [{ name: "note_add", description: "Adds a note.", requiresSession: false, handler: () => "" }] };`,
		"dist/index.js": `export default { tools: [] };`,
	},
	Good: rule.Example{
		"src/index.ts":  `export default { tools: [] as object[] };`,
		"dist/index.js": `export default { tools: [] };`,
	},
	Options: analyzers.Options{Publish: true},
	Needs:   rule.Needs(analyzers.StaleBuild),
	Check: func(pass *rule.Pass) {
		if evidence := rule.Get(pass, analyzers.StaleBuild); evidence != nil {
			pass.Report(rule.Problem{
				Span:    evidence.Span,
				Message: "the build is out of date, so the release would not match the source: " + evidence.Message,
				Help:    `build again, best as part of "prepublishOnly"`,
			})
		}
	},
})
