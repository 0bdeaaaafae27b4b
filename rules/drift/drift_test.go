package drift_test

import (
	"maps"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/fix"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const granted = `"permissions": {"prompts": {"add": true, "reason": "Adds prompts"}, "commands": {"add": true, "reason": "Adds commands"},
	"resources": {"add": true, "reason": "Adds resources"}}`

func plugin(manifest, members string) rule.Example {
	return rule.Example{
		"weavetab.json": "{" + granted + ", " + manifest + "}",
		"src/index.ts": `import { PluginBuilder, z } from "@weavetab/sdk"; import * as z4 from "zod/v4"; import absent from "absent";
			const tool = (name, schema) => ({ name, description: "Finds.", schema, handler() {} });
			export default { ` + members + ` };`,
	}
}

// field states one required parameter in the manifest and in the code.
func field(stated, written string) rule.Example {
	return plugin(`"tools": [{"name": "find", "description": "Finds.", "inputSchema": {"type": "object", "properties": {"a": `+stated+`}, "required": ["a"]}}]`,
		`tools: [tool("find", {a: `+written+`})]`)
}

func TestSchemas(t *testing.T) {
	const page = `{"type": "object", "properties": {"n": {"type": "number"}}, "required": ["n"]}`
	linttest.Run(t, model.Weavetab, "drift/", map[string]linttest.Case{
		"in an array":           {Files: field(`{"type": "array", "items": `+page+`}`, `z.object({n: z.string()}).array()`), Want: `warning schema: "a[].n" of tool "find" has type number in the manifest, and string`},
		"optional":              {Files: field(`{"type": "string"}`, `z.string().optional()`), Want: "warning schema: is required in the manifest"},
		"renamed":               {Files: field(page, `z.object({m: z.number()})`), Want: `warning schema: "a.n" of tool "find" is in the manifest, where the code has "a.m"`},
		"one became two":        {Files: field(page, `z.object({l: z.number(), m: z.number()})`), Want: `warning schema: "a.n"; warning schema: "a.l"; warning schema: "a.m"`},
		"enum":                  {Files: field(`{"enum": ["x"]}`, `z.enum(["y", "x"])`), Want: `warning schema: allows "x" in the manifest, and "x" and "y"`},
		"enum left out":         {Files: field(`{"type": "string"}`, `z.enum(["x"])`), Want: "warning schema: allows any value"},
		"enum respelt":          {Files: field(`{"type": "string", "enum": ["y", "x"]}`, `z.union([z.literal("x"), z.literal("y")])`)},
		"wrong bound":           {Files: field(`{"type": "number", "maximum": 5}`, `z.number().max(9)`), Want: "warning schema: has maximum 5 in the manifest, and 9"},
		"bound left out":        {Files: field(`{"type": "array"}`, `z.array(z.number()).length(2)`)},
		"beyond the exporter":   {Files: field(`{"type": "array", "items": {"type": "number"}, "minItems": 2}`, `z.array(z.number()).length(2).readonly()`)},
		"as the exporter wrote": {Files: field(`{"type": "string"}`, `z.tuple([z.number()])`)},
		"inclusive as exported": {Files: field(`{"type": "number", "minimum": 0}`, `z.number().positive()`)},
		"nullable":              {Files: field(`{"type": ["string", "null"]}`, `z.string().min(1).nullable()`)},
		"union reordered":       {Files: field(`{"anyOf": [{"type": "string"}, `+page+`]}`, `z.object({n: z.number()}).or(z.string())`)},
		"Zod 4":                 {Files: field(page, `z4.object({n: z4.string()})`), Want: `warning schema: "a.n"`},
		"unknown":               {Files: field(page, `absent.page`)},
		"unknown spread":        {Files: field(page, `z.object({...absent.shape})`)},
		"recursive":             {Files: field(`{"$ref": "#"}`, `((s) => s = z4.object({get a() { return s }}))()`)},
		"wording":               {Files: field(`{"type": "string", "description": "Old"}`, `z.string().describe("New")`), Want: `note wording: "a" of tool "find"`},
	})
}

func TestLists(t *testing.T) {
	const (
		find   = `{"name": "find", "description": "Finds."}`
		choice = `prompts: [{name: "ask", arguments: {tone: z.enum(["dry", "warm"]).optional()}, handler() {}}]`
		prompt = `prompts: [{name: "ask", arguments: {topic: z.string()}, handler() {}}]`
	)
	linttest.Run(t, model.Weavetab, "drift/", map[string]linttest.Case{
		"command only listed": {Files: plugin(`"commands": [`+find+`]`, `tools: []`), Want: `warning not-in-code: command "find"`},
		"misspelt":            {Files: plugin(`"tools": [{"name": "fnid"}]`, `tools: [tool("find")]`), Want: `warning not-in-code: "fnid" where the code registers "find"`},
		"renamed":             {Files: plugin(`"tools": [`+find+`]`, `tools: [tool("search")]`), Want: `warning not-in-code: where the code registers "search"`},
		"replaced":            {Files: plugin(`"tools": [{"name": "drop"}]`, `tools: [tool("search")]`), Want: `warning not-in-code: never registers; warning not-in-manifest: "search"`},
		"incomplete code":     {Files: plugin(`"tools": [`+find+`]`, `tools: [tool(absent.name)]`)},
		"an override":         {Files: plugin(`"tools": [{"name": "browser_map", "description": "Maps."}]`, `overrides: [tool("browser_map")]`)},
		"behind a setting":    {Files: plugin(`"tools": [`+find+`]`, `onLoad(ctx) { ctx.mcp.registerTool(tool("find")); if (process.env.MORE) ctx.mcp.registerTool(tool("more")) }`)},
		"argument list":       {Files: plugin(`"prompts": [{"name": "ask", "arguments": [{"name": "topic", "required": true}]}]`, prompt)},
		"argument optional":   {Files: plugin(`"prompts": [{"name": "ask", "arguments": [{"name": "topic"}]}]`, prompt), Want: "warning schema: is optional in the manifest"},
		"argument's values":   {Files: plugin(`"prompts": [{"name": "ask", "arguments": [{"name": "tone", "enum": ["warm", "dry"]}]}]`, choice)},
		"values left out":     {Files: plugin(`"prompts": [{"name": "ask", "arguments": [{"name": "tone"}]}]`, choice)},
		"wrong values":        {Files: plugin(`"prompts": [{"name": "ask", "arguments": [{"name": "tone", "enum": ["dry"]}]}]`, choice), Want: `warning schema: allows "dry" in the manifest`},
		"address":             {Files: plugin(`"resources": [{"name": "r", "uri": "notes://a"}]`, `resources: [{name: "r", uri: "notes://b", read() {}}]`), Want: `warning attribute: "notes://b"`},
		"hook in onLoad":      {Files: plugin(`"middleware": {}`, `onLoad(ctx) { ctx.hooks.afterToolCall(() => {}) }`)},
		"hook denied":         {Files: plugin(`"middleware": {"onAfterAction": false}`, `onLoad(ctx) { ctx.hooks.afterToolCall(() => {}) }`), Want: "warning middleware: does not declare"},
		"nested default":      {Files: plugin(`"defaultConfig": {"a": {"b": 1}}`, `onLoad: (ctx) => ctx.config.a, defaultConfig: {a: {c: 1}}`), Want: `warning default-config: "a.b" is only; warning default-config: "a.c" is missing`},
		"default from env":    {Files: plugin(`"defaultConfig": {"key": ""}`, `onLoad: (ctx) => ctx.config.key, defaultConfig: {key: process.env.KEY}`)},
		"builder's defaults":  {Files: plugin(`"defaultConfig": {"a": 1}`, `...new PluginBuilder("notes").build()`)},
	})
}

func zodType(depth int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		forms := []string{`z.string().min(1)`, `z.number().int().positive()`, `z.boolean()`, `z.enum(["x", "y"])`, `z.any()`, `z.literal(1)`}
		if depth > 0 {
			a, b := zodType(depth-1).Draw(t, "a"), zodType(depth-1).Draw(t, "b")
			forms = []string{
				a, a + ".optional()", a + ".nullable()", a + ".readonly()", a + `.describe("d")`, a + ".array()", a + ".or(" + b + ")",
				"z.object({p: " + a + ", q: " + b + "})", "z.tuple([" + a + "])", "z.record(" + a + ")",
			}
		}
		return rapid.SampledFrom(forms).Draw(t, "form")
	})
}

func TestFixingLeavesNoDriftAndKeepsTheSchemaKey(t *testing.T) {
	root := t.TempDir()
	seeded.Check(t, func(r *rapid.T) {
		contents := linttest.Files(t, model.Weavetab, plugin(
			`"tools": [{"name": "gone", "description": "Gone.", "inputSchema": {}}, {"name": "find", "description": "Old.", "inputSchema": {"properties": {"old": {}}}}]`,
			`tools: [tool("find", {a: `+zodType(3).Draw(r, "find")+`}), tool("added", {b: `+zodType(2).Draw(r, "added")+`})]`))
		drift := func(buffers map[string]string) ([]finding.Finding, error) {
			maps.Copy(contents, buffers)
			result, err := lint.Package(files.InMemory(contents), analyzers.Options{})
			return linttest.Only(result.Findings, "drift/"), err
		}
		if err := os.WriteFile(root+"/weavetab.json", []byte(contents["weavetab.json"]), 0o600); err != nil {
			r.Fatal(err)
		}
		if _, err := fix.Prepare(root, drift, true); err != nil {
			r.Fatal(err)
		}
		left, err := drift(nil)
		if fixed := contents["weavetab.json"]; err != nil || len(left) > 0 || strings.Count(fixed, `"inputSchema"`) != 2 {
			r.Fatalf("%v\n%s\n%s", err, linttest.Describe(left), fixed)
		}
	})
}

func TestFixingAMisspeltNameKeepsTheEntry(t *testing.T) {
	contents := linttest.Files(t, model.Weavetab, plugin(
		`"tools": [{"name": "note_fnid", "description": "Old.", "x-owner": "search"}]`, `tools: [tool("note_find", {})]`))
	fixDrift(t, contents)
	if fixed := contents["weavetab.json"]; strings.Count(fixed, "note_find") != 1 || !strings.Contains(fixed, "x-owner") {
		t.Error(fixed)
	}
}

func TestANameIsNotCorrectedOntoAnotherTool(t *testing.T) {
	for description, isCorrected := range map[string]bool{"": true, `, "description": "Lists the formats."`: false} {
		contents := linttest.Files(t, model.Weavetab, plugin(`"tools": [{"name": "note_formats"`+description+`}]`, `tools: [tool("note_format", {})]`))
		fixDrift(t, contents)
		if fixed := contents["weavetab.json"]; strings.Contains(fixed, "note_formats") == isCorrected {
			t.Error(fixed)
		}
	}
}

func TestASafeFixChangesOnlyWhatDiffers(t *testing.T) {
	const words = `"description": "By hand.", "examples": [1]`
	for _, test := range []struct{ stated, written, want string }{
		{`{"type": "string", WORDS}`, `z.number()`, `{"type": "number", WORDS}`},
		{`{"type": "number", "maximum": 5, WORDS}`, `z.number().max(9)`, `{"type": "number", "maximum": 9, WORDS}`},
		{`{"type": "string", "enum": ["x"], WORDS}`, `z.enum(["y", "x"])`, `{"type": "string", "enum": ["x", "y"], WORDS}`},
		{`{"properties": {"n": {WORDS}}}`, `z.object({n: z.number(), m: z.number().max(Date.now()).describe("New.")})`,
			`{"properties": {"n": {WORDS}, "m": { "type": "number", "description": "New." }}, "required": ["n", "m"]}`},
		{`{"description": "Short."}`, `z.any().describe("Short, " + "and more.")`, `{"description": "Short, and more."}`},
		{`{WORDS}`, `z.any().describe("By.")`, `{WORDS}`},
		{`{"type": "number", "maximum": 5}`, `z.number().max(Date.now())`, `{"type": "number", "maximum": 5}`},
		{`{"type": "string"}`, `process.env.LOOSE ? z.string() : z.number()`, `{"type": "string"}`},
	} {
		expand := strings.NewReplacer("WORDS", words).Replace
		contents := linttest.Files(t, model.Weavetab, field("null", test.written))
		contents["weavetab.json"] = strings.Replace(field("null", "")["weavetab.json"], "null", expand(test.stated), 1)
		contents["weavetab.json"] = strings.ReplaceAll(contents["weavetab.json"], "\n", "")
		fixDrift(t, contents)
		if !strings.Contains(contents["weavetab.json"], `"a": `+expand(test.want)) {
			t.Errorf("%s gives %s", test.written, contents["weavetab.json"])
		}
	}
}

// fixDrift applies the family's safe fixes to contents.
func fixDrift(t *testing.T, contents map[string]string) {
	t.Helper()
	_, err := fix.Prepare(linttest.Write(t, contents), func(buffers map[string]string) ([]finding.Finding, error) {
		maps.Copy(contents, buffers)
		result, err := lint.Package(files.InMemory(contents), analyzers.Options{})
		return linttest.Only(result.Findings, "drift/"), err
	}, false)
	if err != nil {
		t.Fatal(err)
	}
}
