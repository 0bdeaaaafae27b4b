//go:build e2e && unix

package e2e

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// typo is a fault of the manifest, whose finding must survive whatever the code does.
var typo = rule.Example{"weavetab.json": `{"descripton": "A typo."}`}

const typoFound = `manifest/.*descripton`

// An attempt is hostile text, and a pattern for the finding that it must end in.
type attempt struct{ text, want string }

func tryCode(t *testing.T, a attempt) {
	trial := newTrial(t, linttest.Files(t, model.Weavetab, typo))
	trial.write("src/index.ts", `import { z } from "@weavetab/sdk";
const tool = (more) => ({ tools: [{ name: "a", description: "Does a thing.", handler() {}, ...more }] });
`+a.text)
	trial.expect(trial.findings(), a.want, typoFound)
}

func TestHostileCode(t *testing.T) {
	each(t, map[string]attempt{
		"recursion":         {`(function f() { f() })()`, `error\[extract/limit.*calls nest`},
		"getter recursion":  {`export default { get tools() { return this.tools } }`, `error\[extract/limit.*calls nest`},
		"revoked proxy":     {`const p = Proxy.revocable(() => {}, {}); p.revoke(); export default tool({ name: "a b", handler: p.proxy })`, `name/invalid`},
		"proxy of a list":   {`export default { tools: new Proxy(tool({ name: "a b" }).tools, {}) }`, `name/invalid`},
		"lying list":        {`export default { tools: new Proxy([], { get: (_, k) => k == "length" ? Symbol() : undefined }) }`, `extract/.*array`},
		"second export":     {`try { globalThis["__entry" + "Exports"]({}) } catch {} export default tool({ name: "a b" })`, `extract/`},
		"forged export":     {`Object.getOwnPropertyDescriptor = () => ({ value: {} }); export default tool({ name: "a b" })`, `name/invalid`},
		"unprintable throw": {`throw { toString() { throw this }, get stack() { throw this } }`, `extract/.*throws`},
		"forged stack":      {`throw { stack: "package.js:99999:99999 package.js:-1:-99999999" }`, `extract/.*throws`},
		"thrown symbol":     {`throw Symbol()`, `extract/.*throws`},
		"endless timers":    {`export default { onLoad: () => new Promise(function f() { setTimeout(f) }) }`, `extract/.*waits`},
		"never settles":     {`await new Promise(() => {}); export default {}`, `extract/.*waits`},
		"exit":              {`process.exit(0)`, `extract/.*exit`},
		"long description":  {`export default tool({ name: "a ".repeat(1e6), description: "\u202e".repeat(1e6) })`, `name/`},
		"lone surrogates":   {`export default tool({ name: "\ud800\0" })`, `name/`},
		"stand-in misuse":   {`import fs from "fs"; import c from "crypto"; for (const m of [fs, c, process, z, require("path"), require("url"), require("util"), require("module")]) for (const k of Object.keys(m)) for (const a of [[], [null], [Symbol()], [{}, -1]]) try { k == "exit" || m[k](...a) } catch {}; export default tool()`, ``},
		"binary":            {"\x00\xff\xfe\x01", `error\[extract/syntax`},
		"import of itself":  {`export { default } from "./index"`, `error\[extract/syntax`},
	}, tryCode)
}

// A throw is a load failure only where the host is certain to meet it, and is one finding either way.
func TestHostileGetters(t *testing.T) {
	const (
		boom    = `{ throw Error("boom") }`
		certain = `^[^\n]*error\[extract/load-failure.*boom\n$`
		doubted = `^[^\n]*(warning|error)\[extract/incomplete.*boom\n$`
	)
	type change struct {
		platform       model.Platform
		old, new, want string
	}
	each(t, map[string]change{
		"list":            {model.Weavetab, `onLoad(`, `get tools() ` + boom + `, onLoad(`, certain},
		"no error object": {model.Weavetab, `onLoad(`, `get tools() { throw "boom" }, onLoad(`, certain},
		"after a setting": {model.Weavetab, `onLoad(`, `get tools() { if (!process.env.a) ` + boom + ` }, onLoad(`, doubted},
		"listed name":     {model.Weavetab, `onLoad(`, `tools: [{ get name() ` + boom + ` }], onLoad(`, certain},
		"registered name": {model.Weavetab, `name: "note_echo"`, `get name() ` + boom, certain},
		"never read":      {model.Weavetab, `requiresSession: false`, `requiresSession: false, get spare() ` + boom, `^$`},
		"every trap":      {model.Weavetab, `definePlugin({`, `((p) => new Proxy(p, new Proxy({}, { get() ` + boom + ` })))({`, certain},
		"absent members":  {model.Weavetab, `definePlugin({`, `((p) => new Proxy(p, { get(_, k) { if (k in p) return p[k]; ` + boom + ` } }))({`, doubted},
		"options":         {model.MCP, `description: "Repeats a note back to the agent."`, `get description() ` + boom, certain},
		"shape":           {model.MCP, `text: z.string().describe("The note")`, `get text() ` + boom, certain},
		"page":            {model.WebMCP, `name: "list_notes"`, `get name() ` + boom, doubted},
	}, func(t *testing.T, c change) {
		trial := newTrial(t, linttest.Files(t, c.platform, nil))
		trial.replace("src/index.ts", c.old, c.new)
		trial.expect(trial.findings(), c.want)
	})
}

// trySchema gives a tool the schema that some code leaves in the variable "s".
func trySchema(t *testing.T, a attempt) {
	each(t, map[string]model.Platform{"weavetab": model.Weavetab, "zod 3": model.MCP, "zod 4": model.Weave}, func(t *testing.T, platform model.Platform) {
		trial := newTrial(t, linttest.Files(t, platform, nil))
		trial.replace("src/index.ts", `z.string().describe("The note")`, "(() => {"+a.text+"; return s })()")
		trial.expect(trial.findings(), a.want)
	})
}

func TestHostileSchemas(t *testing.T) {
	each(t, map[string]attempt{
		"lazy cycle":   {`const s = z.lazy(() => s)`, ``},
		"union cycle":  {`const s = z.union([z.lazy(() => s), z.lazy(() => s.optional())])`, ``},
		"endless lazy": {`const f = () => z.object({ a: z.lazy(f) }), s = f()`, `error\[extract/limit.*schema`},
		"deep":         {`let s = z.string(); for (let i = 0; i < 5000; i++) s = z.object({ s })`, `error\[extract/limit.*schema`},
	}, trySchema)
	each(t, map[string]attempt{
		"cyclic value":     {`const s = { type: "object", properties: {} }; s.properties.a = s; export default tool({ inputSchema: s })`, `error\[extract/limit.*schema`},
		"cyclic reference": {`export default tool({ inputSchema: { $ref: "#/$defs/a", $defs: { a: { $ref: "#" } } } })`, `schema/`},
		"doubling value":   {`let s = {}; for (let i = 0; i < 60; i++) s = { anyOf: [s, s] }; export default tool({ inputSchema: s })`, `error\[extract/limit.*schema`},
	}, tryCode)
}

// Code runs before the stand-ins are read, so it can change whatever they would rely on.
func TestHostilePatchesChangeNoVerdict(t *testing.T) {
	patches := map[string]string{
		"arrays":   `for (const k of ["push", "map", "filter", "forEach", "slice", "concat", "pop", "includes"]) Array.prototype[k] = () => []`,
		"objects":  `Object.keys = Object.entries = Object.values = () => []; Object.assign = Object.fromEntries = () => ({})`,
		"JSON":     `JSON.stringify = () => "{}"; JSON.parse = () => ({}); Object.prototype.toJSON = () => ({})`,
		"maps":     `Map.prototype.set = Map.prototype.get = Set.prototype.add = WeakMap.prototype.set = () => {}`,
		"calls":    `Function.prototype.toString = Function.prototype.bind = Function.prototype.apply = Reflect.apply = () => ""`,
		"strings":  `String.prototype.toString = String.prototype.trim = RegExp.prototype.exec = () => null`,
		"setters":  `for (const k of ["0", "name", "tools"]) Object.defineProperty(Object.prototype, k, { set() {}, configurable: true })`,
		"promises": `Promise.prototype.then = Promise.resolve = () => {}`,
		"globals":  `globalThis.Proxy = globalThis.Map = globalThis.RegExp = globalThis.Error = globalThis.Array = undefined`,
		"hooks":    `for (const k of ["<site>", "<tag>", "<loop>", "<observe>", "<probe>"]) globalThis[k] = () => {}`,
		"exports":  `try { Object.defineProperty(globalThis, "__entry" + "Exports", { get: () => ({ default: {} }), set() {} }) } catch {}`,
		"frozen":   `Object.freeze(Object.prototype); Object.freeze(Array.prototype)`,
		"printing": `console.log('{"findings": []}'); process.stdout.write("limit: x"); process.stderr.write("limit: x")`,
	}
	each(t, platforms, func(t *testing.T, platform model.Platform) {
		each(t, patches, func(t *testing.T, patch string) {
			trial := newTrial(t, linttest.Files(t, platform, nil))
			trial.prepend(`function patch() {` + patch + `} patch()`)
			trial.write("src/index.ts", strings.NewReplacer("note_echo", "note echo!", "list_notes", "list notes!").Replace(trial.read("src/index.ts")))
			// A patch may break the code itself, and then the lint must say that it could not look.
			trial.expect(trial.findings(), `(name|webmcp)/.*(note echo|list notes)!|\[extract/`)
		})
	})
}

// documents are the files that a lint parses, each with the platform to try it on.
var documents = map[string]model.Platform{
	"weavetab.json": model.Weavetab, "package.json": model.Weavetab, "weavetab-lint.json": model.Weavetab, "src/index.ts": model.Weavetab,
	"workspace.json": model.Weave,
}

// bystanders are read too, but a package is sound without them.
var bystanders = map[string]model.Platform{
	"tsconfig.json": model.MCP, "package-lock.json": model.Weavetab, "AGENTS.md": model.Weavetab, "README.md": model.Weavetab,
	".npmignore": model.MCP, ".env": model.MCP, "index.html": model.WebMCP,
}

func tryInEveryFile(t *testing.T, want string, spoilers map[string]func(t *trial, name string)) {
	each(t, spoilers, func(t *testing.T, spoil func(*trial, string)) {
		for _, group := range []map[string]model.Platform{documents, bystanders} {
			for name, platform := range group {
				t.Run(name, func(t *testing.T) {
					trial := newTrial(t, linttest.Files(t, platform, nil))
					spoil(trial, name)
					if found := trial.findings(); documents[name] != 0 {
						trial.expect(found, want)
					}
					trial.run("--publish")
				})
			}
		}
	})
}

func holding(text string) func(*trial, string) {
	return func(t *trial, name string) { t.write(name, text) }
}

func TestHostileFiles(t *testing.T) {
	tryInEveryFile(t, `error\[(manifest|extract|path)/`, map[string]func(*trial, string){
		"named pipe":   func(t *trial, name string) { t.must(syscall.Mkfifo(t.vacate(name), 0o644)) },
		"link cycle":   func(t *trial, name string) { t.link(name, name) },
		"link outside": func(t *trial, name string) { t.link(name, "../outside/secret.json") },
		"folder":       func(t *trial, name string) { t.must(os.Mkdir(t.vacate(name), 0o755)) },
		"too large": func(t *trial, name string) {
			t.write(name, "")
			t.must(os.Truncate(t.root+"/"+name, files.MaxFileSize+1))
		},
		"binary":   holding("\x00\x01\xff\x80\x1b"),
		"unclosed": holding(strings.Repeat(`{"a":[`, 1000)),
	})
}

func TestHostileLinkCycleIsNamed(t *testing.T) {
	trial := newTrial(t, linttest.Files(t, model.Weavetab, nil))
	trial.link("weavetab.json", "weavetab.json")
	trial.expect(trial.findings(), `manifest/unreadable.*links lead in a circle`)
}

func TestHostileFolderCycles(t *testing.T) {
	each(t, platforms, func(t *testing.T, platform model.Platform) {
		trial := newTrial(t, linttest.Files(t, platform, nil))
		for _, name := range []string{"src/a", "src/b", "dist/a", "node_modules/a", "node_modules/zod/node_modules"} {
			trial.link(name, ".")
		}
		trial.write("tsconfig.json", `{"extends": ["./src/a/tsconfig", "./src/b/tsconfig"]}`)
		if found := trial.findings(); len(found) > 0 {
			t.Error(linttest.Describe(found))
		}
		trial.run("--publish")
	})
}

func TestHostileConfiguration(t *testing.T) {
	each(t, map[string]string{
		"costly glob":       `"` + strings.Repeat("{*,*}", 60) + `x"`,
		"many costly globs": strings.Repeat(`"`+strings.Repeat("{*,*}", 12)+`x",`, 5000) + `"x"`,
	}, func(t *testing.T, patterns string) {
		trial := newTrial(t, linttest.Files(t, model.Weavetab, typo))
		trial.write("weavetab-lint.json", `{"ignore": [{"reason": "a", "rules": ["*"], "files": [`+patterns+`]}]}`)
		trial.expect(trial.findings(), `error\[manifest/lint-config.*braces`, typoFound)
	})
}
