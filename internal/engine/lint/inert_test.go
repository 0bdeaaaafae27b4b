package lint_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// lookalikes are texts that would mean something to the linter if they were code.
var lookalikes = []string{
	"node_modules/zod/index.js", "src/index.ts", "#region node_modules/zod/index.js", "#endregion", "var __toESM = __commonJS(1)",
	`import { missing } from "@weavetab/sdk"; import "./absent"; import("./" + name); require("left-pad")`,
	`import { test } from "vitest"; import { defineTool } from "@vampaz/webmcp-kit"; import { Client } from "@modelcontextprotocol/sdk/client"`,
	`import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; new McpServer(info).registerTool("a", {}, f); getClientVersion()`,
	`export default {}; export const tools = []; export { tool, listNotes }`, "module.exports = exports; require.main === module",
	"globalThis.__dirname = globalThis.__filename", "import.meta.url === `file://${path}` || process.platform === 'win32'",
	"{ text: z.string(), limit: z.number(), name: z.string(), query: z.string(), id: z.string() }",
	`if (tool === "browser_burst") error.__blocked = true`, "browser_burst", "__blocked", "--stdio", ".ts", "const enum A {}",
	`document.modelContext.registerTool({ name: "a", description: "b", inputSchema, execute }); useWebMCP(tool)`,
	`<form toolname="a" tooldescription="b"><script>(navigator.modelContext.provideContext(tools))()`,
	`installWebMCPKitTestBridge(); invokeWebMCPTool(page, { toolName: "absent" }); expect(code).toBe("guard_blocked")`,
	`import.meta.glob("./*.ts"); declare const VERSION: string; async function* () {}`, `case "tools/list": serverInfo`,
}

// These rules are about a file's very text, or its size.
var textRules = []string{"drift/stale-build", "extract/inlined"}

func TestCommentsAndUnusedStringsChangeNothing(t *testing.T) {
	type sample struct {
		contents map[string]string
		options  analyzers.Options
	}
	var samples []sample
	for _, r := range rules.All() {
		for _, example := range []rule.Example{r.Bad, r.Good} {
			if slices.ContainsFunc(slices.Collect(maps.Keys(example)), role.IsScript) && r.ID != "extract/syntax" && r.ID != "extract/inlined" && r.Platforms.Has(model.AnyPlatform) {
				samples = append(samples, sample{linttest.Files(t, r.Platforms, example), r.Options})
			}
		}
	}
	seeded.Check(t, func(t *rapid.T) {
		s := samples[rapid.Uint().Draw(t, "sample")*7919%uint(len(samples))] // rapid favours small numbers
		noisy := maps.Clone(s.contents)
		for _, name := range slices.Sorted(maps.Keys(noisy)) {
			if role.IsScript(name) && !role.IsDeclaration(name) {
				noisy[name] = withNoise(t, &source.File{Path: name, Text: noisy[name]})
			}
		}
		if got, want := outcome(t, noisy, s.options), outcome(t, s.contents, s.options); got != want {
			t.Fatalf("%v\ngives\n%s\nand without the comments and strings\n%s", noisy, got, want)
		}
	})
}

// withNoise moves no code to another line.
func withNoise(t *rapid.T, file *source.File) string {
	var edits []source.Edit
	for token := range js.Of(file).Tokens() {
		if token.Is("(", "{", ",", ";") && rapid.IntRange(0, 3).Draw(t, "comment") == 3 {
			text := strings.ReplaceAll(rapid.SampledFrom(lookalikes).Draw(t, "text"), "*/", "")
			edits = append(edits, source.Edit{Span: file.Span(token.Span().End, token.Span().End), Text: " /* " + text + " */ "})
		}
	}
	var end strings.Builder
	for i, text := range rapid.Permutation(lookalikes).Draw(t, "ending") {
		fmt.Fprintf(&end, "\n//%s%s\n;const unused%d = %s;", map[bool]string{false: " "}[text[0] == '#'], text, i, strconv.Quote(text))
	}
	return file.Apply(edits) + end.String()
}

var columns = regexp.MustCompile(`"column":\d+|:\d+:\d+`)

// outcome is the findings and the inventory, without their columns.
func outcome(t *rapid.T, contents map[string]string, options analyzers.Options) string {
	linted, err := lint.Package(files.InMemory(contents), options)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, f := range linted.Findings {
		if !slices.Contains(textRules, f.Rule) {
			lines = append(lines, fmt.Sprintf("%s:%d: %s[%s]: %s", f.File, f.Line, f.Severity, f.Rule, f.Message))
		}
	}
	slices.Sort(lines)
	inspected, err := lint.Inspect(files.InMemory(contents), options, false)
	if err != nil {
		t.Fatal(err)
	}
	inventory, err := json.Marshal(inspected.Inventory)
	if err != nil {
		t.Fatal(err)
	}
	return columns.ReplaceAllString(strings.Join(append(lines, string(inventory)), "\n"), "")
}
