package packaging

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/bin-without-shebang",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "A command's file does not say that Node is to run it",
	Explanation: "`npx` and MCP clients run the `bin` file itself. Unless it starts with `#!/usr/bin/env node`, the shell " +
		"takes the JavaScript for a shell script. The built file is judged, so a bundler may add the line.",
	Bad:     rule.Example{"package.json": `{"bin": "cli.js"}`, "cli.js": "console.error(\"ready\");\n"},
	Good:    rule.Example{"package.json": `{"bin": "cli.js"}`, "cli.js": "#!/usr/bin/env node\nconsole.error(\"ready\");\n"},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed),
	Check: func(pass *rule.Pass) {
		for _, bin := range rule.Get(pass, analyzers.Packed).Bins {
			if strings.HasPrefix(bin.File.Text, "#!") || !role.IsScript(bin.File.Path) {
				continue
			}
			fault, help := "has no shebang", "make `#!/usr/bin/env node` the first line of its source, or have the bundler add it"
			if strings.HasPrefix(bin.File.Text, source.BOM+"#!") {
				fault, help = "has a byte order mark before its shebang", "save it as UTF-8 without a byte order mark"
			}
			pass.Report(rule.Problem{
				Span:    bin.File.Top(),
				Message: fmt.Sprintf("the command %q %s, so the shell will try to run it in place of Node", bin.File.Path, fault),
				Help:    help,
				Related: []rule.Related{{Span: bin.Declared, Message: "it is declared as a command here"}},
			})
		}
	},
})
