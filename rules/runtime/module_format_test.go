package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const esPlugin = "export default { tools: [] };"

func builtBy(script, packageType, module string, more ...string) rule.Example {
	files := rule.Example{
		"package.json":  `{"type": ` + packageType + `, "scripts": {"build": "` + script + `"}}`,
		"tsconfig.json": `{"compilerOptions": {"module": "` + module + `"}}`,
		"src/index.ts":  esPlugin,
	}
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = more[i+1]
	}
	return files
}

func TestModuleFormat(t *testing.T) {
	const commonJS, fails = `"commonjs"`, "error module-format: as CommonJS"
	linttest.Run(t, model.Weavetab, "runtime/", map[string]linttest.Case{
		"compiled":           {Files: builtBy("tsc", commonJS, "ES2022"), Want: fails},
		"only the build":     {Files: builtBy("", commonJS, "", "src/index.ts", "", "dist/index.js", esPlugin), Want: fails},
		"by its extension":   {Files: rule.Example{"weavetab.json": `{"entry": "index.cjs"}`, "index.cjs": esPlugin}, Want: fails},
		"no type":            {Files: builtBy("tsc", "null", "ES2022")},
		"compiled to suit":   {Files: builtBy("tsc", commonJS, "NodeNext")},
		"bundled":            {Files: builtBy("tsup", commonJS, "ES2022")},
		"marked by a script": {Files: builtBy("tsc && echo {} > dist/package.json", commonJS, "ES2022")},
		"marked in place":    {Files: builtBy("tsc", commonJS, "ES2022", "dist/package.json", `{"type": "module"}`)},
		"export in a text":   {Files: builtBy("", commonJS, "", "src/index.ts", "", "dist/index.js", `module.exports = { tools: [], x: "export default 1" };`)},
	})
}

func TestImportExtension(t *testing.T) {
	const module, values = `"module"`, "export const a = 1; export type T = 1; export const enum E { X }"
	importing := func(script, statement string) rule.Example {
		return builtBy(script, module, "ESNext", "src/index.ts", statement+esPlugin, "src/v.ts", values, "src/lib/index.ts", values)
	}
	linttest.Run(t, model.Weavetab, "runtime/", map[string]linttest.Case{
		"a file":   {Files: importing("tsc", `import { a } from "./v"; a;`), Want: `error import-extension: "./v"`},
		"a folder": {Files: importing("tsc", `export * from "./lib";`), Want: `error import-extension: "./lib"`},
		"only the build": {
			Files: builtBy("", module, "", "src/index.ts", "", "dist/index.js", `import "./v";`+esPlugin, "dist/v.js", "export {};"),
			Want:  `error import-extension: "./v"`,
		},
		"a type":           {Files: importing("tsc", `import { T } from "./v"; let t: T;`)},
		"a type passed on": {Files: importing("tsc", `import { T } from "./v"; export { T };`)},
		"a const enum":     {Files: importing("tsc", `import { E } from "./v"; E.X;`)},
		"bundled":          {Files: importing("tsup", `import "./v";`)},
		"rewritten":        {Files: importing("tsc && tsc-alias -f", `import "./v";`)},
		"no build is told": {Files: importing("", `import "./v";`)},
		"CommonJS":         {Files: builtBy("tsc", "null", "CommonJS", "src/index.ts", `import "./v";`+esPlugin, "src/v.ts", values)},
	})
}
