package runtime

import (
	"fmt"
	"path"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func commonJSPlugin(text string) rule.Example {
	return rule.Example{"weavetab.json": `{"entry": "index.cjs"}`, "index.cjs": text}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/commonjs-sdk",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "CommonJS code requires the SDK, which can only be imported",
	Explanation: "The `exports` of `@weavetab/sdk` have no `require` condition, so requiring it throws and the plugin does not load. " +
		"The same happens to an `import` that `tsc` compiles to CommonJS, as it does in a package without `\"type\": \"module\"`.",
	Bad: commonJSPlugin("const { definePlugin } = require(\"@weavetab/sdk\");\n\n" +
		"module.exports = definePlugin({ name: \"weavetab-plugin-notes\", onLoad() {} });\n"),
	Good:  commonJSPlugin(`module.exports = { name: "weavetab-plugin-notes", onLoad() {} };`),
	Needs: rule.Needs(analyzers.Code, analyzers.ModuleFormat),
	Check: func(pass *rule.Pass) {
		compiledBy := rule.Get(pass, analyzers.ModuleFormat).CommonJSBy
		for _, imported := range rule.Get(pass, analyzers.Code).Imports {
			isCode := imported.Specifier == host.SDK || strings.HasPrefix(imported.Specifier, host.SDK+"/") && path.Ext(imported.Specifier) != ".json"
			switch {
			case !isCode || imported.Dynamic || imported.Target != "":
			case imported.Require:
				pass.Report(rule.Problem{
					Span:    imported.Span,
					Message: fmt.Sprintf("requiring %q will throw: the package can only be imported", imported.Specifier),
					Help:    `make the plugin an ES module, or export a plain object without the SDK's helpers`,
				})
			case compiledBy != nil && imported.Span.IsValid() && path.Ext(imported.Span.File.Path) == ".ts":
				pass.Report(rule.Problem{
					Span:    imported.Span,
					Message: fmt.Sprintf("the plugin will not load: tsc compiles this to a require of %q, which can only be imported", imported.Specifier),
					Help:    `set "type": "module" in package.json, and "module": "NodeNext" in tsconfig.json`,
					Related: []rule.Related{{Span: compiledBy.Span, Message: "this setting gives CommonJS here", IsCause: true}},
				})
				return // every other import has the same cause
			}
		}
	},
})
