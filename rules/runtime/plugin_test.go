package runtime_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var olderHost = analyzers.Options{Host: "2.6.2"}

func entry(text string) rule.Example { return rule.Example{"src/index.ts": text} }

func exporting(members string) rule.Example {
	return entry(`const handler = async () => "", echo = { name: "note_echo", description: "Repeats.", requiresSession: false, handler };
export default { ` + members + ` };`)
}

func TestExportShapes(t *testing.T) {
	const instance = "export default new (class { onLoad() {} helper() {} })();"
	linttest.Run(t, model.Weavetab, "runtime/", map[string]linttest.Case{
		"class":                {Files: entry("export default class { onLoad() {} }"), Want: "error wrong-export: never constructs"},
		"promise":              {Files: entry("export default Promise.resolve({ tools: [] });"), Want: "error wrong-export: never awaits"},
		"instance":             {Files: entry(instance), Want: "error wrong-export: will not see onLoad:"},
		"instance, older host": {Files: entry(instance), Options: olderHost},
		"instance with fields": {Files: entry("export default new (class { onLoad = () => {}; helper() {} })();")},
		"another name":         {Files: entry("export const notes = { tools: [] };"), Want: "error wrong-export: neither a default"},
		"named plugin":         {Files: entry("export const plugin = { tools: [] };"), Options: olderHost},
		"named exports":        {Files: entry("export const tools = [];")},
		"named, older host":    {Files: entry("export const tools = [];"), Options: olderHost, Want: "error wrong-export: named exports"},
		"nothing to mount":     {Files: exporting("onUnload() {}"), Want: "error wrong-export: no list"},
		"unknown spread":       {Files: exporting(`...require("absent").base`)},
		"misspelt, one cause":  {Files: exporting("onload() {}"), Want: `error unknown-key: "onLoad"`},
		"only removes": {Files: rule.Example{
			"src/index.ts": `export default { name: "weavetab-plugin-notes" };`, "weavetab.json": `{"permissions": {"tools": {"remove": ["browser_pdf"]}}}`,
		}},
	})
}

func TestPluginObject(t *testing.T) {
	compiled := func(build string) rule.Example {
		return rule.Example{
			"package.json":  `{"type": null, "scripts": {"build": "` + build + `"}}`,
			"tsconfig.json": `{"compilerOptions": {"module": "NodeNext", "rootDir": "src", "outDir": "dist"}}`,
		}
	}
	linttest.Run(t, model.Weavetab, "runtime/", map[string]linttest.Case{
		"late hook":         {Files: exporting("onLoad(ctx) { setTimeout(() => ctx.hooks.onBeforeAction(() => {}), 10); }"), Want: "error ignored-hook: after onLoad"},
		"awaited hook":      {Files: exporting("async onLoad(ctx) { await handler(); ctx.hooks.onBeforeAction(() => {}); }")},
		"newer placement":   {Files: exporting("onPageNavigate() {}"), Options: olderHost, Want: "error ignored-hook: does not read"},
		"misspelt hook":     {Files: exporting("hooks: { beforeToolCal() {} }"), Want: `warning unknown-key: "beforeToolCall"`},
		"look-alike field":  {Files: exporting(`tools: [], prompt: "Hello"`)},
		"switched off":      {Files: exporting("tools: [echo, false && echo]"), Want: "error malformed-list: not an object"},
		"prompt's schema":   {Files: exporting(`prompts: [{ name: "a", schema: {}, handler }]`), Want: `warning unknown-key: "arguments"`},
		"resource handler":  {Files: exporting(`resources: [{ name: "a", uri: "n://a", handler }]`), Want: `error no-handler: skip resource "a"`},
		"handler not known": {Files: exporting(`tools: [{ ...echo, handler: require("absent").run }]`)},
		"dropped title":     {Files: exporting(`tools: [{ ...echo, title: "Echo" }]`), Want: "note unknown-key: will drop"},
		"undescribed, old":  {Files: exporting("tools: [{ ...echo, description: undefined }]"), Options: olderHost, Want: "error no-description: every call will fail"},
		"compiled by tsc":   {Files: compiled("tsc"), Want: "error commonjs-sdk: tsc compiles"},
		"bundled":           {Files: compiled("tsup src/index.ts")},
		"hook and override": {Want: "note hook-runs-twice: second time", Files: rule.Example{
			"weavetab.json": `{"permissions": {"tools": {"override": ["browser_tabs"]}, "hooks": {"onBeforeAction": true}}}`,
			"src/index.ts":  `export default { onBeforeAction() {}, overrides: [{ name: "browser_tabs", handler: (a, s, c, original) => original(a) }] };`,
		}},
	})
}

func TestOneCauseGivesOneFinding(t *testing.T) {
	const register = `onLoad(ctx) { ctx.mcp.registerTool({ name: "note_echo", description: "Repeats.", requiresSession: false, handler() {} }); `
	for code, want := range map[string]int{
		"export default class { " + register + "} }":                                 1,
		"export default () => ({ " + register + "} });":                              1,
		"export const notes = { " + register + "} };":                                1,
		"export default { " + register + `ctx.mcp.unregisterTool("note_echo"); } };`: 0,
		`class Style { name = "style"; get uri() { return "notes://style"; } read() { return ""; } }
export default { ` + register + "ctx.mcp.registerResource(new Style()); } };": 0,
	} {
		files := entry(code)
		if strings.Contains(code, "Resource") {
			files["weavetab.json"] = `{"permissions": {"resources": {"add": true, "reason": "Serves the style"}}}`
		}
		if found := linttest.Lint(t, model.Weavetab, files, newest); len(found) != want {
			t.Errorf("%s: want %d findings, got:\n%s", code, want, linttest.Describe(found))
		}
	}
}
