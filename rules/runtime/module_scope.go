package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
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
	Needs: rule.Needs(analyzers.Code, analyzers.ModuleFormat, analyzers.PackageJSON, analyzers.Locate),
	Check: func(pass *rule.Pass) {
		code, format := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.ModuleFormat)
		if code.Plugin == nil || len(code.Sources) == 0 || !format.ESM || !format.AsWritten {
			return
		}
		if entry := code.Sources[0]; moduleType(pass, entry.Path) == "module" && !exportStatement().MatchString(entry.Text) {
			if at := exportsAssignment().FindStringIndex(entry.Text); at != nil {
				pass.Report(rule.Problem{
					Span:    entry.Span(at[0], at[1]),
					Message: `the plugin will not load: an ES module has no "module"`,
					Help:    `write "export default", or make the entry CommonJS by naming it .cjs`,
				})
			}
		}
		for _, read := range code.Plugin.CommonJSPaths {
			if !read.IsValid() || moduleType(pass, read.File.Path) != "module" {
				continue
			}
			name := read.Text()
			isShimmed := slices.ContainsFunc(code.Sources, func(file *source.File) bool { return strings.Contains(file.Text, "."+name) })
			if strings.HasPrefix(name, "__") && !isShimmed {
				pass.ReportOnce(name+read.File.Path, rule.Problem{
					Span:    read,
					Message: fmt.Sprintf("the plugin will not load: an ES module has no %q", name),
					Help:    "write import.meta." + strings.TrimPrefix(name, "__"),
				})
			}
		}
	},
})

var (
	exportStatement   = lazy.Regexp(`\bexport\s*(?:[{*]|(?:default|const|let|var|async|function|class)\b)`)
	exportsAssignment = lazy.Regexp(`(?m)^module\.exports\b`)
)
