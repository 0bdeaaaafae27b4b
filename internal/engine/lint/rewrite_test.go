package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// The words in capitals are variables, for the test to name.
const pluginTemplate = `import { definePlugin, z as ZOD } from "@weavetab/sdk";
import * as FILES from "node:fs";
import { execSync as RUN } from "node:child_process";
function WRAP<T>(VALUE: T): T { return VALUE; }
export default definePlugin({ name: "weavetab-plugin-notes", onLoad(CONTEXT) {
%s
} });`

var (
	variables = []string{"ZOD", "FILES", "RUN", "WRAP", "VALUE", "CONTEXT", "INPUT"}
	// Some suggest a meaning that the variable does not have.
	variableNames = []string{"a", "ctx", "z", "fs", "path", "exec", "args", "safe", "server", "é", "$"}

	registrations = []string{
		"CONTEXT.mcp.registerTool(%s);", "CONTEXT.mcp.registerTool(WRAP(%s));", "for (const VALUE of [%s]) CONTEXT.mcp.registerTool(VALUE);",
		"if (process.env.FLAG) { CONTEXT.mcp.registerTool(%s); }", "CONTEXT.mcp.registerPrompt(%s);",
	}
	toolNames = []string{`"note_a"`, `"note" + "_b"`, `"no good"`, `"browser_click"`}
	schemas   = []string{
		"ZOD.object({ text: ZOD.string() })", `ZOD.object({ text: ZOD.enum(["a", "b"]) })`, "ZOD.object({ text: ZOD.string() }).refine(() => true)",
		`{ type: "object", properties: { text: { type: "string", pattern: "^a" } }, required: ["text"] }`,
	}
	handlers = []string{
		"return INPUT.text;", "return FILES.readFileSync(WRAP(INPUT).text);", "const VALUE = `ls ${INPUT.text}`; return RUN(VALUE);",
		"if (!/^[a-z]+$/.test(INPUT.text)) { throw new Error(); } return RUN('ls ' + INPUT.text);",
		"const VALUE = await fetch('https://example.com/'); return VALUE.ok;", "await CONTEXT.storage.set('a', INPUT.text); return '';",
	}
)

func TestRewritingChangesNoVerdict(t *testing.T) {
	verdict := func(code string) (lines []string) {
		for _, f := range linttest.Lint(t, model.Weavetab, rule.Example{"src/index.ts": code}, analyzers.Options{}) {
			lines = append(lines, string(f.Severity)+" "+f.Rule)
		}
		slices.Sort(lines)
		return lines
	}
	seeded.Check(t, func(t *rapid.T) {
		pick := func(choices []string) string { return rapid.SampledFrom(choices).Draw(t, "part") }
		var body strings.Builder
		for range rapid.IntRange(1, 3).Draw(t, "tools") {
			tool := fmt.Sprintf(`{ name: %s, description: "Does a thing.", schema: %s, async handler(INPUT) { %s } }`, pick(toolNames), pick(schemas), pick(handlers))
			fmt.Fprintf(&body, pick(registrations)+"\n", tool)
		}
		original := fmt.Sprintf(pluginTemplate, &body)

		var renames []string
		for i, name := range rapid.Permutation(variableNames).Draw(t, "names")[:len(variables)] {
			renames = append(renames, variables[i], name)
		}
		rewritten := api.Transform(strings.NewReplacer(renames...).Replace(original), api.TransformOptions{
			Loader: api.LoaderTS, Format: api.FormatESModule, LineLimit: rapid.SampledFrom([]int{0, 20}).Draw(t, "width"),
			MinifyWhitespace:  rapid.Bool().Draw(t, "whitespace"),
			MinifyIdentifiers: rapid.Bool().Draw(t, "identifiers"),
			MinifySyntax:      rapid.Bool().Draw(t, "syntax"),
		}).Code
		if got, want := verdict(string(rewritten)), verdict(original); !slices.Equal(got, want) || slices.Contains(want, "error extract/syntax") {
			t.Fatalf("%s\ngives %q, but\n%s\ngives %q", original, want, rewritten, got)
		}
	})
}
