package runtime

import (
	"fmt"
	"path"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// onNode are the platforms whose code Node runs.
const onNode = model.Weavetab | model.MCP

func compiledAsESM(packageType string) rule.Example {
	return rule.Example{
		"package.json":  `{"type": "` + packageType + `", "scripts": {"build": "tsc"}}`,
		"tsconfig.json": `{"compilerOptions": {"module": "ESNext", "rootDir": "src", "outDir": "dist"}}`,
	}
}

// nodeRefuses words a cause for which Node throws, by whether that happens at every start.
func nodeRefuses(pass *rule.Pass, atStart bool, cause string) rule.Problem {
	switch {
	case !atStart:
		return rule.Problem{Severity: rule.Warning, Message: "this will throw when it is reached: " + cause}
	case rule.Get(pass, analyzers.Input).Platforms.Has(model.Weavetab):
		return rule.Problem{Severity: rule.Error, Message: "the plugin will not load: " + cause}
	default:
		return rule.Problem{Severity: rule.Error, Message: "the server will not start: " + cause}
	}
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/module-format",
	Severity:  rule.Error,
	Platforms: onNode,
	Summary:   "A file is an ES module where Node expects CommonJS, or the reverse",
	Explanation: "Under `\"type\": \"commonjs\"`, and in a `.cjs` file, `import` and `export` are syntax errors. Under `\"type\": \"module\"`, " +
		"the CommonJS that `tsc` may be set to write finds no `exports`. A package with no `type` is not reported: Node then goes by the syntax.",
	Bad:   compiledAsESM("commonjs"),
	Good:  compiledAsESM("module"),
	Needs: rule.Needs(analyzers.NodeModules, analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, module := range rule.Get(pass, analyzers.NodeModules) {
			if module.ReadAs == node.BySyntax || module.Written == module.ReadAs {
				continue
			}
			problem := misread(pass, module)
			pass.ReportOnce(problem.Span, problem)
		}
	},
})

func misread(pass *rule.Pass, module *analyzers.NodeModule) rule.Problem {
	names := map[node.Format]string{node.ESM: "an ES module", node.CommonJS: "CommonJS"}
	decider, help, at := `"type"`, fmt.Sprintf(`set "type": %q`, module.Written), module.File.Top()
	if plugin := rule.Get(pass, analyzers.Code).Plugin; plugin != nil && plugin.Span.File == module.File {
		at = plugin.Span
	}
	if module.Type == nil {
		decider, help = "its extension", fmt.Sprintf("replace its extension %s, here and wherever it is named", path.Ext(module.Output))
	}
	problem := nodeRefuses(pass, module.AtStart, fmt.Sprintf("%q is %s, and %s makes Node read it as %s", module.Output, names[module.Written], decider, names[module.ReadAs]))
	problem.Span, problem.Help = module.Type.Where().Or(at), help
	if module.Setting != nil {
		problem.Related = []rule.Related{{Span: module.Setting.Span, Message: "this setting makes tsc write it so"}}
	} else if module.Type != nil {
		problem.Related = []rule.Related{{Span: at, Message: "the file"}}
	}
	return problem
}
