package drift_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestStaleBuild(t *testing.T) {
	code := strings.Replace(linttest.Files(t, model.Weavetab, nil)["src/index.ts"], "=> text", "=> `note: ${text}`.slice(0, 200)", 1)
	edited := func(from, to string) string { return strings.Replace(code, from, to, 1) }
	mapped := func(content string) rule.Example {
		return rule.Example{
			"dist/index.js":     code + "//# sourceMappingURL=index.js.map\n",
			"dist/index.js.map": fmt.Sprintf(`{"version": 3, "sources": ["../src/index.ts"], "sourcesContent": [%q], "mappings": "AAAA"}`, content),
		}
	}
	const tsc = `{"scripts": {"build": "tsc"}}`
	for name, test := range map[string]struct {
		files rule.Example
		want  string
	}{
		"fresh":                {rule.Example{"dist/index.js": code, "package.json": tsc}, ""},
		"renamed tool":         {rule.Example{"dist/index.js": edited("note_echo", "note_say")}, `it has no tool "note_echo"`},
		"removed tool":         {rule.Example{"dist/index.js": code, "src/index.ts": "export default { onLoad() {} };"}, `it still has tool "note_echo"`},
		"reworded":             {rule.Example{"dist/index.js": edited("Repeats", "Says")}, "describes"},
		"renamed argument":     {rule.Example{"dist/index.js": edited("{ text: z", "{ note: z")}, "other arguments"},
		"build cannot be read": {rule.Example{"dist/index.js": `import plugin from "elsewhere"; export default plugin;`}, ""},
		"rebuilt on packing":   {rule.Example{"dist/index.js": edited("Repeats", "Says"), "package.json": `{"scripts": {"prepack": "tsc"}}`}, ""},
		"source map differs":   {mapped(edited("slice", "substring")), "was built before"},
		"source map has CRLF":  {mapped(strings.ReplaceAll(code, "\n", "\r\n")), ""},
		"text in a handler":    {rule.Example{"dist/index.js": edited("note: ", "- "), "package.json": tsc}, "lacks this value"},
		"number in a handler":  {rule.Example{"dist/index.js": edited("200", "100"), "package.json": tsc}, "lacks this value"},
		"a bundler may fold":   {rule.Example{"dist/index.js": edited("200", "100"), "package.json": `{"scripts": {"build": "tsup"}}`}, ""},
		"a new module": {rule.Example{
			"package.json": tsc, "dist/index.js": code, "src/index.ts": code + `import "./setup.js";`, "src/setup.ts": "export {};",
		}, `no "dist/setup.js"`},
		"a module of types": {rule.Example{
			"package.json": tsc, "dist/index.js": code, "dist/types.js": "export {};",
			"src/index.ts": code + `export * from "./types.js";`, "src/types.ts": "export type Mode = 1;",
		}, ""},
		"what tsc erases": {rule.Example{
			"package.json": tsc, "dist/index.js": code,
			"src/index.ts": code + "type Mode = \"fast\";\nconst enum Size { Large = \"large\" }\n",
		}, ""},
	} {
		if _, ok := test.files["src/index.ts"]; !ok {
			test.files["src/index.ts"] = code
		}
		got := linttest.Only(linttest.Lint(t, model.Weavetab, test.files, analyzers.Options{Publish: true}), "drift/stale-build")
		if len(got) != min(len(test.want), 1) || !strings.Contains(linttest.Describe(got), test.want) {
			t.Errorf("%s: want %q, got %s", name, test.want, linttest.Describe(got))
		}
	}
}
