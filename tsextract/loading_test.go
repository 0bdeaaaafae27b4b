package tsextract_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// The names are what Node 22 gives.
func TestRecentLanguageFeatures(t *testing.T) {
	for expression, want := range map[string]string{
		`await Array.fromAsync([Promise.resolve("a"), "b"], async (x, i) => x + i)`:                    "a0 b1",
		`await Array.fromAsync((async function* () { yield "a"; yield "b"; })())`:                      "a b",
		`await Array.fromAsync({ length: 1, 0: "a" })`:                                                 "a",
		`Object.keys(Object.groupBy(["ab", "ac", "b"], (x) => x[0]))`:                                  "a b",
		`[...Map.groupBy(["ab", "b"], (x) => x[0]).keys()]`:                                            "a b",
		`await ((p) => (p.resolve(["a"]), p.promise))(Promise.withResolvers())`:                        "a",
		`[...new Set("ab").union(new Set("c")).difference(new Set("a"))]`:                              "b c",
		`Iterator.from(new Set("abc")).drop(1).map((x) => x + x).toArray()`:                            "bb cc",
		`["b", "a"].toSorted().toReversed().with(0, "c").toSpliced(1, 0, "d")`:                         "c d a",
		`[["a", "b"].findLast(Boolean), "xy".at(-1), "z".toWellFormed()]`:                              "b y z",
		`((m) => (structuredClone(m).get(1).push("b"), m.get(1)))(new Map([[1, ["a"]]]))`:              "a",
		`[...structuredClone(new Set(["a"])), "n" + structuredClone(new Uint8Array([7, 8])).join("")]`: "a n78",
		`(new PerformanceObserver(() => {}), new CompressionStream("gzip"), ["a"])`:                    "a",
	} {
		code := extractPlugin(map[string]string{"src/index.ts": toolFactory + "export default { tools: (" + expression + ").map(tool) };"})
		if got := outline(code); got != want {
			t.Errorf("%s: got %q, want %q; gaps: %v", expression, got, want, code.Gaps)
		}
	}
}

func TestBuildConstants(t *testing.T) {
	uses := func(name string) string {
		return toolFactory + `export default { version: ` + name + `, tools: [tool("a")] };`
	}
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"declared":          {map[string]string{"src/index.ts": "declare const VERSION: string, x: 1;" + uses("VERSION")}, "a"},
		"by their spelling": {map[string]string{"src/index.ts": uses("__VERSION__ + __BUILD_ID__")}, "a"},
		"declaration file":  {map[string]string{"src/index.ts": uses("VERSION"), "src/env.d.ts": "declare global {\n  const VERSION: string;\n}"}, "a"},
		"deciding a branch": {map[string]string{"src/index.ts": toolFactory + `export default { onLoad(ctx) { if (__DEV__) ctx.mcp.registerTool(tool("a")); } };`}, "a?"},
		"only probed":       {map[string]string{"src/index.ts": toolFactory + `declare const Deno: any; export default { tools: [tool(typeof Deno)] };`}, "undefined"},
		"undeclared":        {map[string]string{"src/index.ts": uses("VERSION")}, "gap[VERSION]"},
		"left in the build": {map[string]string{"dist/index.js": uses("__VERSION__")}, "gap[__VERSION__]"},
		"built by tsc":      {map[string]string{"src/index.ts": uses("__VERSION__"), "package.json": `{"scripts": {"build": "tsc"}}`}, "gap[__VERSION__]"},
	} {
		t.Run(name, func(t *testing.T) {
			if code := extractPlugin(c.files); outline(code) != c.want {
				t.Errorf("got %q, want %q; gaps: %v", outline(code), c.want, code.Gaps)
			}
		})
	}
}

func TestCallsOfAbsentFunctions(t *testing.T) {
	const sdk, bare, zod4 = `import { z, createPlugin } from "@weavetab/sdk";`, `import { z } from "zod";`, `import { z } from "zod/v4";`
	// With no want, the failure is not certain.
	for _, c := range []struct{ code, zod, want string }{
		{sdk + `z.email()`, "", `Zod 3 has no "email"; only Zod 4 has it; write z.string().email()`},
		{sdk + `process.env.X; z.strng()`, "", `Zod 3 has no "strng"; did you mean "string"?`},
		{sdk + `z.string().descibe(z.number().description)`, "", `a ZodString has no "descibe"; did you mean "describe"?`},
		{sdk + `z.string().meta({})`, "", `Zod 3's ZodString has no "meta"; only Zod 4`},
		{sdk + `z.string().optional().min(1)`, "", `a ZodOptional has no "min"; call it on a type`},
		{sdk + `createPlugin("p").addTools([])`, "", `PluginBuilder has no "addTools"; did you mean "addTool"?`},
		{bare + `z.int()`, "^3.25.0", `write z.number().int()`},
		{zod4 + `z.object({}).extnd({})`, "", `did you mean "extend"?`},
		{zod4 + `z.min(1)`, "", `Zod has no "min"; call it on a type, as in z.string().min()`},
		{zod4 + `z.enums(["a"])`, "", `Zod has no "enums"; did you mean "enum"?`},
		{zod4 + `z.strings()`, "", `Zod has no "strings"; did you mean "string"?`},
		{bare + `z.email()`, "", ""},
		{bare + `z.string().meta({})`, "catalog:", ""},
		{zod4 + `z.object({}).somethingNew()`, "", ""},
		{sdk + `import "schema-extras"; z.string().meta({})`, "", ""},
		{sdk + `import { extend } from "zod-meta"; extend(z); z.string().meta({})`, "", ""},
		{sdk + `createPlugin("p").addWidget({})`, "", ""},
		{sdk + `z.string().descibe; ({}).descibe()`, "", ""},
	} {
		contents := map[string]string{"src/index.ts": c.code + "; export default {};"}
		if c.zod != "" {
			contents["package.json"] = `{"dependencies": {"zod": "` + c.zod + `"}}`
		}
		gaps := extractPlugin(contents).Gaps
		if len(gaps) != 1 || (gaps[0].Cause == model.LoadFailure) != (c.want != "") || !strings.Contains(gaps[0].Message+"; "+gaps[0].Help, c.want) {
			t.Errorf("%s: want %q, got %+v", c.code, c.want, gaps)
		}
	}
}
