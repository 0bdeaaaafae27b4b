package packaging

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	"github.com/weavetab-lint/weavetab-lint/tsextract/shipped"
)

var _ = rule.Declare(rule.Rule{
	ID:        "package/missing-dependency",
	Severity:  rule.Error,
	Platforms: published,
	Summary:   "Packed code imports a package that an install will not bring",
	Explanation: "An install brings `dependencies`, `peerDependencies` and `optionalDependencies`, and no `devDependencies`. " +
		"The built code is judged, so a package that is bundled, used only for types, or imported inside `try` does not count.\n\n" +
		"It is a warning where the import does not run at the start, or where another dependency happens to install the package.",
	Bad: rule.Example{
		"package.json":  `{"devDependencies": {"yaml": "^2.8.0"}}`,
		"dist/index.js": built(`import "yaml";`),
	},
	Good: rule.Example{
		"package.json":  `{"dependencies": {"yaml": "^2.8.0"}}`,
		"dist/index.js": built(`import "yaml";`),
	},
	Options: publishing,
	Needs:   rule.Needs(analyzers.Packed),
	Check: func(pass *rule.Pass) {
		reported := map[string]bool{}
		for _, imported := range gravestFirst(rule.Get(pass, analyzers.Packed).Broken) {
			state, help := "is not a dependency", `add it to "dependencies", or bundle it`
			switch imported.Fault {
			case shipped.Undeclared:
			case shipped.DevOnly:
				state, help = "is only a development dependency", `move it to "dependencies", or bundle it`
			case shipped.Unbundled:
				state, help = "is not in the bundle", "run `npm install --omit=dev` before `mcpb pack`: nothing is installed with a bundle"
			default:
				continue
			}
			if imported.IsAlias {
				state, help = "is an alias from tsconfig.json that the build left in", "use a relative path, or have the build rewrite aliases"
			}
			consequence := importConsequence(imported)
			if imported.Provider != "" {
				consequence = fmt.Sprintf("it will be found only while npm happens to hoist it from %q", imported.Provider)
			}
			if !reported[imported.Name] {
				reported[imported.Name] = true
				pass.Report(rule.Problem{
					Span:     imported.Span,
					Severity: fatalIf(imported.AtStart && imported.Provider == ""),
					Message:  fmt.Sprintf("%q %s, so %s", imported.Name, state, consequence),
					Help:     help,
					Related:  []rule.Related{{Span: imported.Cause, Message: "it is declared here", IsCause: true}},
				})
			}
		}
	},
})
