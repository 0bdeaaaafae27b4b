package packaging

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/typescript-bin",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "A command is a TypeScript file that Node is to run",
	Explanation: "Node strips types in a checkout, but refuses to for a file below `node_modules`, where every installed copy " +
		"lies. A shebang that names another runner, such as `bun` or `tsx`, is left alone.",
	Bad:      rule.Example{"package.json": `{"bin": "cli.ts"}`, "cli.ts": "#!/usr/bin/env node\nconsole.error(\"ready\");\n"},
	Good:     rule.Example{"package.json": `{"bin": "cli.ts"}`, "cli.ts": "#!/usr/bin/env bun\nconsole.error(\"ready\");\n"},
	Options:  publishing,
	Explains: []string{"package/bin-without-shebang"},
	Needs:    rule.Needs(analyzers.Packed),
	Check: func(pass *rule.Pass) {
		for _, bin := range rule.Get(pass, analyzers.Packed).Bins {
			first := bin.File.Line(1).Text()
			if role.IsTypeScript(bin.Path) && (!strings.Contains(first, "#!") || node.IsPlainCommand(first)) {
				pass.Report(rule.Problem{
					Span:    bin.File.Top(),
					Message: fmt.Sprintf("the command %q is TypeScript, which Node does not run from an installed package", bin.Path),
					Help:    `build it, and give "bin" the path of the built file, such as "dist/index.js"`,
					Related: []rule.Related{{Span: bin.Declared, Message: "it is declared as a command here"}},
				})
			}
		}
	},
})
