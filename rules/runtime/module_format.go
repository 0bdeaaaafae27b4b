package runtime

import (
	"fmt"
	"path"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func compiledAsESM(packageType string) rule.Example {
	return rule.Example{
		"package.json":  `{"type": "` + packageType + `", "scripts": {"build": "tsc"}}`,
		"tsconfig.json": `{"compilerOptions": {"module": "ESNext", "rootDir": "src", "outDir": "dist"}}`,
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/module-format",
	Severity:  finding.Error,
	Platforms: model.Weavetab,
	Summary:   "The entry is an ES module where Node expects CommonJS",
	Explanation: "Under `\"type\": \"commonjs\"`, and in a `.cjs` file, `import` and `export` are syntax errors. " +
		"A package with no `type` is not reported: every Node that Weavetab runs on then goes by the syntax.",
	Bad:   compiledAsESM("commonjs"),
	Good:  compiledAsESM("module"),
	Needs: rule.Needs(analyzers.Code, analyzers.Syntax, analyzers.ModuleFormat, analyzers.PluginEntry, analyzers.PackageJSON, analyzers.Locate),
	Check: func(pass *rule.Pass) {
		code, entry := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.PluginEntry)
		if code.Plugin == nil || len(code.Sources) == 0 || moduleType(pass, entry.Path) != "commonjs" || !rule.Get(pass, analyzers.Syntax).Tokens(code.Sources[0]).HasModuleSyntax() {
			return
		}
		problem := rule.Problem{
			Span:    rule.Get(pass, analyzers.PackageJSON).Get("type").Where(),
			Message: fmt.Sprintf(`the plugin will not load: %q is an ES module, and "type" makes Node read it as CommonJS`, entry.Path),
			Help:    `set "type": "module"`,
			Related: []rule.Related{{Span: code.Plugin.Span, Message: "only an ES module can do this"}},
		}
		setting, written := rule.Get(pass, analyzers.ModuleFormat).ESMBy, code.Sources[0].Path
		switch isCJS := path.Ext(entry.Path) == ".cjs"; {
		case written == entry.Path && isCJS:
			problem.Span, problem.Related = code.Plugin.Span, nil
			problem.Message = fmt.Sprintf("the plugin will not load: %q is an ES module, and its extension makes Node read it as CommonJS", entry.Path)
			problem.Help = "give it the extension .mjs, here and in the manifest"
		case written == entry.Path:
		case setting != nil && path.Ext(written) == ".ts" && !isCJS:
			problem.Related = []rule.Related{{Span: setting.Span, Message: "this setting makes tsc write ES modules"}}
		default:
			return
		}
		pass.Report(problem)
	},
})

// moduleType returns "module" or "commonjs" where the extension or package.json settles how Node reads
// a file. It returns "" below a package.json of its own, which may say either.
func moduleType(pass *rule.Pass, name string) string {
	switch path.Ext(name) {
	case ".mjs", ".mts":
		return "module"
	case ".cjs", ".cts":
		return "commonjs"
	case ".js", ".ts":
	default:
		return ""
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if nested := rule.Get(pass, analyzers.Locate)(path.Join(dir, "package.json")); nested.IsFile || nested.Escape != "" || dir == "/" {
			return ""
		}
	}
	return rule.Get(pass, analyzers.PackageJSON).Get("type").Str()
}
