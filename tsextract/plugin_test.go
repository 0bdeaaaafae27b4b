package tsextract_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

const toolFactory = `const tool = (name) => ({ name, description: "d", handler: () => "" });` + "\n"

func extractPlugin(contents map[string]string) *model.Code {
	fsys := files.InMemory(contents)
	pkg := tsextract.Package{Files: fsys, Platforms: model.Weavetab}
	if file, err := fsys.Read("weavetab.json"); err == nil {
		pkg.Manifest = manifest.Parse(file)
	}
	if file, err := fsys.Read("package.json"); err == nil {
		pkg.PackageJSON = manifest.Parse(file)
	}
	return tsextract.Extract(pkg)
}

// outline lists each definition by name ("?" marks a conditional one), then each gap by its source text.
func outline(code *model.Code) string {
	var parts []string
	for _, d := range code.Definitions {
		part := d.Name.Str()
		if d.Kind != model.Tool {
			part = fmt.Sprintf("%s:%s", d.Kind, part)
		}
		if d.Conditional {
			part += "?"
		}
		if d.Late {
			part += "(late)"
		}
		parts = append(parts, part)
	}
	causes := map[model.Cause]string{
		model.SyntaxError: "syntax", model.LimitReached: "limit", model.LoadFailure: "throws", model.NoEntry: "no-entry", model.Undetermined: "gap",
		model.NotFollowed: "unfollowed",
	}
	for _, gap := range code.Gaps {
		parts = append(parts, fmt.Sprintf("%s[%s]", causes[gap.Cause], gap.Span.Text()))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func TestOnLoad(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"loop":                  {`for (const n of ["a", "b"]) ctx.mcp.registerTool(tool(n));`, "a b"},
		"detached":              {`const { registerTool } = ctx.mcp; [tool("a")].forEach(registerTool);`, "a"},
		"after a timer":         {`await new Promise((r) => setTimeout(r, 60000)); ctx.mcp.registerTool(tool("a"));`, "a"},
		"after onLoad":          {`setTimeout(() => ctx.hooks.onPageNavigate(() => {}), 10);`, "hook:onPageNavigate(late)"},
		"withdrawn":             {`ctx.mcp.registerTool(tool("a")); ctx.mcp.removeTool("a"); ctx.mcp.removeTool("browser_pdf");`, "removal:browser_pdf"},
		"behind a setting":      {`if (ctx.config.admin) ctx.mcp.registerTool(tool("a")); ctx.mcp.registerTool(tool("b"));`, "b a?"},
		"on by default":         {`const off = process.env.OFF === "1"; if (!off) ctx.mcp.registerTool(tool("a"));`, "a?"},
		"either branch":         {`if (process.env.X) ctx.mcp.registerTool(tool("a")); else ctx.mcp.registerTool(tool("b"));`, "b? a?"},
		"switch":                {`switch (ctx.config.mode) { case "x": case "y": ctx.mcp.registerTool(tool("a")); break; case "z": ctx.mcp.registerTool(tool("b")); }`, "a? b?"},
		"early return":          {`ctx.mcp.registerTool(tool("a")); if (!ctx.config.more) return; ctx.mcp.registerTool(tool("b"));`, "a b?"},
		"guarded helper":        {`function admin() { ctx.mcp.registerTool(tool("a")); } ctx.config.admin && admin();`, "a?"},
		"existence test":        {`if (ctx.mcp.registerTool) ctx.mcp.registerTool(tool("a"));`, "a"},
		"required variable":     {`if (!process.env.API_KEY) throw new Error("set API_KEY"); ctx.mcp.registerTool(tool("a"));`, "a"},
		"stored list":           {`for (const t of await ctx.storage.get("tools")) ctx.mcp.registerTool(t);`, "gap[ctx.mcp.registerTool]"},
		"stored text":           {`JSON.parse(await ctx.storage.get("x")).y.z(); new URL(await ctx.storage.get("u")).host; ctx.mcp.registerTool(tool("a"));`, "a"},
		"loop on stored data":   {`while (await ctx.storage.get("more")) {} ctx.mcp.registerTool(tool("a"));`, "a"},
		"name from a variable":  {"ctx.mcp.registerTool({ name: `${process.env.P}_a`, description: 'd', handler() {} });", "gap[`${process.env.P}_a`]"},
		"inside a handler":      {`ctx.mcp.registerTool({ name: "a", description: "d", handler() { ctx.mcp.registerTool(tool("b")); } });`, "a b?"},
		"handed to a package":   {`(await import("kit")).install({ ctx });`, "gap[install]"},
		"never resolves":        {`await new Promise(() => {});`, "gap[async onLoad(ctx)]"},
		"certain throw":         {`ctx.mcp.registerTool(tool("a")); ctx.tab.url();`, "a throws[tab]"},
		"throw after a setting": {`if (!ctx.config.host) throw new Error("no host");`, "gap[Error]"},
		"endless loop":          {`try { while (true) {} } catch {}`, "limit[while]"},
		"endless recursion":     {`const f = () => f(); f();`, "limit[f]"},
		"exit past a catch":     {`try { process.exit(2); } catch {} ctx.mcp.registerTool(tool("a"));`, "a? gap[process.exit]"},
		"patched prototypes":    {`Array.prototype.push = Object.keys = JSON.stringify = () => { throw 1; }; ctx.mcp.registerTool(tool("a"));`, "a"},
		"regex goja lacks":      {`/[\p{L}--[a-z]]/v.test("x"); /a/d.exec("a"); ctx.mcp.registerTool(tool("a"));`, "a"},
	} {
		t.Run(name, func(t *testing.T) {
			code := extractPlugin(map[string]string{"src/index.ts": toolFactory + "export default { async onLoad(ctx) {\n" + c.body + "\n} };"})
			if got := outline(code); got != c.want {
				t.Errorf("got %q, want %q; gaps: %v", got, c.want, code.Gaps)
			}
		})
	}
}

func TestPackageLayouts(t *testing.T) {
	const toolFile = `export default { name: "a", description: "d", handler() {} };`
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"no entry":     {map[string]string{"README.md": "x"}, "no-entry[]"},
		"syntax error": {map[string]string{"src/index.ts": "// é\nconst é = ;"}, "syntax[;]"},
		"builder": {map[string]string{"src/index.ts": toolFactory + `import { createPlugin } from "@weavetab/sdk";
			export default createPlugin("p").addTool(tool("a")).removeTool("b").onBeforeAction(() => {}).build();`}, "hook:onBeforeAction removal:b a"},
		"class instance": {map[string]string{"src/index.ts": toolFactory + `class P { tools = [tool("a")] } export const plugin = new P();`}, "a"},
		"named exports":  {map[string]string{"src/index.ts": toolFactory + `export const tools = [tool("a")];`}, "a"},
		"CommonJS":       {map[string]string{"index.js": toolFactory + `module.exports = { plugin: { tools: [tool("a")] } };`}, "a"},
		"compiled CommonJS": {map[string]string{"dist/index.js": toolFactory +
			`Object.defineProperty(exports, "__esModule", { value: true }); exports.default = { tools: [tool("a")] };`}, "a"},
		"source beats a stale build": {map[string]string{
			"src/index.ts": `import a from "./a.js"; export default { tools: [a] };`, "src/a.ts": toolFile,
			"src/a.js": `export default { name: "stale" };`, "dist/index.js": `export default {};`,
		}, "a"},
		"tsconfig paths through extends": {map[string]string{
			"tsconfig.json": `{ /* c */ "extends": "./config/base", }`, "config/base.json": `{"compilerOptions": {"paths": {"@/*": ["../src/*"]}}}`,
			"src/index.ts": `import a from "@/a"; export default { tools: [a] };`, "src/a.ts": toolFile,
		}, "a"},
		"spaces and accents in names": {map[string]string{
			"src/index.ts": `import "./é x%20#/a"; export default {};`, "src/é x%20#/a.ts": `null.x;`,
		}, "throws[x]"},
		"folder of tools": {map[string]string{
			"src/index.ts": "import fs from 'fs'; const tools = [];\n" +
				"for (const f of fs.readdirSync(new URL('./tools', import.meta.url))) tools.push((await import(`./tools/${f}`)).default);\n" +
				"export default { tools };",
			"src/tools/a.ts": toolFile,
		}, "a"},
		"JSON through createRequire": {map[string]string{
			"src/index.ts": toolFactory + `import { createRequire } from "module"; const require = createRequire(import.meta.url);
				export default { tools: require("../names.json").map(tool) };`, "names.json": `["a"]`,
		}, "a"},
		"manifest defaults": {map[string]string{
			"weavetab.json": `{"defaultConfig": {"prefix": "x"}}`,
			"src/index.ts":  toolFactory + `export default { onLoad(ctx) { ctx.mcp.registerTool(tool(ctx.config.prefix + "_a")); } };`,
		}, "x_a"},
		"name from an installed package": {map[string]string{
			"src/index.ts":                    toolFactory + `import { lower } from "words"; export default { tools: [tool(lower("A"))] };`,
			"node_modules/words/package.json": `{"exports": {".": {"types": "./x.d.ts", "import": "./x.js"}}}`,
			"node_modules/words/x.js":         `export const lower = (s) => s.toLowerCase();`,
		}, "a"},
		"spread of an absent list": {map[string]string{
			"src/index.ts": toolFactory + `import { extra } from "kit"; export default { tools: [tool("a"), ...extra] };`,
		}, `a  gap[[tool("a"), ...extra]]`},
		"subclass of an absent class": {map[string]string{
			"src/index.ts": toolFactory + `import Base from "kit"; class C extends Base { constructor() { super(); this.n = "a"; this.on(); } }
				export default { tools: [tool(new C().n)] };`,
		}, "a"},
		"conditional list entry": {map[string]string{
			"src/index.ts": toolFactory + `const b = { name: "b", description: "d", handler() {} };
				export default { tools: [tool("a"), ...(process.env.B ? [b] : [])] };`,
		}, "a b?"},
		"global with the name of a top-level variable": {map[string]string{
			"src/index.ts": toolFactory + `const z = "a"; function y() { y = () => "c"; return "b"; } globalThis.z = globalThis.y = "x";
				export default { tools: [z, y(), y(), globalThis.z, typeof globalThis.tool].map(tool) };`,
		}, "a b c x undefined"},
		"unused helper": {map[string]string{
			"src/index.ts": toolFactory + `function unused(ctx) { ctx.mcp.registerTool(tool("b")); } export default { tools: [tool("a")] };`,
		}, "a"},
	} {
		t.Run(name, func(t *testing.T) {
			code := extractPlugin(c.files)
			if got := outline(code); got != c.want {
				t.Errorf("got %q, want %q; gaps: %v", got, c.want, code.Gaps)
			}
		})
	}
}

func TestSpans(t *testing.T) {
	const text = "\uFEFF/* 😀\u2028 */ import { z } from '@weavetab/sdk';\r\n" +
		"const base = { description: 'Dé' + \"jà\", requiresSession: false };\r\n" +
		"const make = (name) => ({ ...base, name, schema: { 語: z.string().min(1) }, handler: async (args, ctx) => 1 });\r\n" +
		"export default { onLoad(ctx) { /* 😀 */ ctx.mcp?.registerTool?.(make(`first`)); } };"
	code := extractPlugin(map[string]string{"src/index.ts": text})
	if len(code.Definitions) != 1 {
		t.Fatal(outline(code))
	}
	d := code.Definitions[0]
	for want, got := range map[string]string{
		"`first`":               d.Span.Text(),
		"ctx.mcp?.registerTool": d.Registration.Text(),
		"requiresSession":       d.Fields.Member("requiresSession").KeySpan.Text(),
		"async (args, ctx)":     d.Handler.Span.Text(),
		"z.string()":            d.Schema.Children()[0].Span.Text(),
		"'@weavetab/sdk'":       code.Imports[0].Span.Text(),
		"z":                     code.Imports[0].Names[0].Span.Text(),
		"export default":        code.Plugin.Span.Text(),
		"'Dé' + \"jà\"":         d.Description.Span.Text(),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
