package runtime

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func locatesFolder(expression string) rule.Example {
	return rule.Example{"package.json": `{"scripts": {"build": "tsc"}}`, "src/index.ts": "const templates = " + expression + ` + "/templates";

export default { onLoad: (ctx) => ctx.logger.debug(templates) };
`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/module-scope",
	Severity:  finding.Error,
	Platforms: model.Weavetab,
	Summary:   "An ES module uses `__dirname`, `__filename` or `module.exports` while it loads",
	Explanation: "Only CommonJS has these names. With Node's types installed `tsc` accepts them anywhere, and the plugin then " +
		"throws as it loads. The rule is silent about source that a bundler builds, since a bundler may supply them.",
	Bad:   locatesFolder("__dirname"),
	Good:  locatesFolder("import.meta.dirname"),
	Needs: rule.Needs(analyzers.Code, analyzers.Syntax, analyzers.ModuleFormat, analyzers.PackageJSON, analyzers.Locate),
	Check: func(pass *rule.Pass) {
		code, format := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.ModuleFormat)
		if code.Plugin == nil || len(code.Sources) == 0 || !format.ESM || !format.AsWritten {
			return
		}
		syntax, entry := rule.Get(pass, analyzers.Syntax), code.Sources[0]
		for _, use := range syntax.Globals("module") {
			if use.OnLoad && use.Span.File == entry && strings.HasPrefix(use.Chain, "module.exports") && moduleType(pass, entry.Path) == "module" {
				pass.ReportOnce("module", rule.Problem{
					Span:    use.ChainSpan,
					Message: `the plugin will not load: an ES module has no "module"`,
					Help:    `write "export default", or make the entry CommonJS by naming it .cjs`,
				})
			}
		}
		for _, name := range []string{"__dirname", "__filename"} {
			for _, use := range syntax.Globals(name) {
				// A property of that name may be a shim: globalThis.__dirname = …
				if use.OnLoad && !use.OnDemand && moduleType(pass, use.Span.File.Path) == "module" && !syntax.Uses(name) {
					pass.ReportOnce(name+use.Span.File.Path, rule.Problem{
						Span:    use.Span,
						Message: fmt.Sprintf("the plugin will not load: an ES module has no %q", name),
						Help:    "write import.meta." + strings.TrimPrefix(name, "__"),
					})
				}
			}
		}
	},
})
