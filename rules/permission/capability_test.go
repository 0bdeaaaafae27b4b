package permission_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// granting writes a manifest from words such as "cdp.dom" and "network.hosts=a.test,b.test".
func granting(grants string) string {
	permissions := map[string]map[string]any{}
	for word := range strings.FieldsSeq("tools.add " + grants) {
		name, list, isList := strings.Cut(word, "=")
		category, key, _ := strings.Cut(name, ".")
		if permissions[category] == nil {
			permissions[category] = map[string]any{"reason": "For the test"}
		}
		permissions[category][key] = true
		if isList {
			permissions[category][key] = strings.Split(list, ",")
		}
	}
	manifest, _ := json.Marshal(map[string]any{"permissions": permissions})
	return string(manifest)
}

// doing is a plugin whose one tool runs some statements. What comes before a "§" goes to the top
// level, and what comes before a second one goes into onLoad.
func doing(grants, code string) rule.Example {
	parts := strings.Split(code, "§")
	top, load := "", ""
	if len(parts) > 1 {
		top = parts[0]
	}
	if len(parts) > 2 {
		load = parts[1]
	}
	return rule.Example{"weavetab.json": granting(grants), "src/index.ts": `import fs from "node:fs"; import os from "node:os"; import path from "node:path";
` + top + `
export default { async onLoad(ctx) { ` + load + `
  ctx.mcp.registerTool({ name: "note_run", description: "Runs.", schema: { type: "object", properties: { text: { type: "string" } } },
    async handler(args, call) { const { session, tab } = call; ` + parts[len(parts)-1] + ` } });
} };`}
}

// A use is a row of a table: what is granted, what the code does, and the findings.
type use struct{ name, grants, code, want string }

func checkUses(t *testing.T, uses []use) {
	t.Helper()
	cases := map[string]linttest.Case{}
	for _, u := range uses {
		cases[u.name] = linttest.Case{Files: doing(u.grants, u.code), Want: u.want}
	}
	linttest.Run(t, model.Weavetab, "permission/", cases)
}

func TestCDP(t *testing.T) {
	const navigate, shot = "warning undeclared: cdp.navigate", "warning undeclared: cdp.screenshot"
	checkUses(t, []use{
		{"context as the client", "", `await call.Page.navigate({})`, navigate},
		{"destructured domain", "", `const { Page: p } = session; p.reload()`, navigate},
		{"detached method", "", `const go = session.Page.navigate.bind(session.Page); go({})`, navigate},
		{"sent by name", "", `const cdp = (s, m, p) => s.send(m, p); § cdp(session, "Page.captureScreenshot", {})`, shot},
		{"sent to the context", "", `call.send("Page.captureScreenshot")`, shot},
		{"name split at the dot", "cdp.dom", `function cdp(s, m) { const [d, f] = m.split("."); return s[d][f]({}); } § cdp(session, "DOM.getDocument")`, ""},
		{"brackets", "", `session["Page"]["navigate"]({})`, navigate},
		{"one finding for many calls", "", `session.Network.getAllCookies(); session.Network.setCookie({}); session.Storage.getCookies()`, "warning undeclared: cdp.network"},
		{"in a timer", "", `setTimeout(() => session.Page.navigate({}), 5)`, navigate},
		{"in a catch", "", `try { await tab.title() } catch { await session.Page.captureScreenshot() }`, shot},
		{"in an event callback", "", `session.Page.loadEventFired(() => session.Page.captureScreenshot())`, shot},
		{"table of actions", "", `const actions = { a: s => s.Page.reload(), b: s => s.Page.captureScreenshot() }; § actions[args.text](session)`, navigate + "; " + shot},
		{"class made per call", "", `class Driver { #s; constructor(s) { this.#s = s } get page() { return this.#s.Page } go() { return this.page.navigate({}) } } § new Driver(session).go()`, navigate},
		{"session kept in a module", "", `let held; const go = () => held.Page.navigate({}); § held = session; go()`, navigate},
		{"the SDK's own client", "", `import { TabClient } from "@weavetab/sdk"; § new TabClient(session).evaluate("1")`, "warning undeclared: cdp.evaluate"},
		{"in a hook", "hooks.onAfterAction", `§ ctx.hooks.onAfterAction((tool, result, s) => s.Page.captureScreenshot()); §`, shot},
		{"dead code", "", `export function old(s) { s.Page.navigate({}) } §`, ""},
		{"dead code keeps no grant", "cdp.navigate", `function old(s) { go(s) } const go = s => s.Page.navigate({}); §`, "warning unused: cdp.navigate"},
		{"a page function keeps no grant", "cdp.evaluate network.domains=a.test", `tab.evaluate(() => fetch("https://a.test/"))`, "warning unused: a.test"},
		{"page function", "cdp.evaluate", `tab.evaluate(() => fetch("https://a.test/"))`, ""},
		{"page function, with the SDK's client", "cdp.evaluate", `import { TabClient } from "@weavetab/sdk"; § new TabClient(session).evaluate(() => fetch("https://a.test/"))`, ""},
		{"either flag will do", "cdp.dom cdp.input", `tab.extract("h1"); session.Input.dispatchMouseEvent({})`, ""},
		{"keys are not clicks", "cdp.click", `session.Input.insertText({})`, "warning undeclared: cdp.input; warning unused: cdp.click"},
		{"interception", "", `session.Fetch.enable({})`, "warning undeclared: network.intercept"},
		{"interception, under the flag for watching", "cdp.network", `session.Fetch.enable({})`, "warning undeclared: network.intercept"},
		{"interception, granted", "network.intercept", `session.Fetch.enable({})`, ""},
		{"needs no flag", "", `tab.url(); session.Page.enable(); session.Emulation.setDeviceMetricsOverride({})`, ""},
		{"url keeps evaluate", "cdp.evaluate", `tab.url()`, ""},
		{"a script that clicks", "cdp.evaluate cdp.click cdp.input", `tab.evaluate("document.body.click()")`, "warning unused: cdp.input"},
		{"a function that clicks", "cdp.evaluate cdp.click", "tab.evaluate(() => {\n document.body.click() })", ""},
		{"subscription", "cdp.network cdp.dom", `session.on("Network.responseReceived", () => {})`, "warning unused: cdp.dom"},
		{"the author's own key", "cdp.emulation", ``, ""},
		{"computed method", "cdp.dom", `session.send(args.text)`, ""},
		{"computed domain", "cdp.dom", `session[args.text].enable()`, ""},
		{"handed to a dependency", "cdp.dom", `import { audit } from "auditor"; § audit({ client: session })`, ""},
		{"a dependency without the session", "cdp.dom", `import slug from "slugify"; § slug(args.text)`, "warning unused: cdp.dom"},
		{"generator", "cdp.dom", `async function* nodes(s) { yield await s.DOM.getDocument() } § for await (const n of nodes(session)) {}`, ""},
		{"behind a setting", "cdp.screenshot config.read", `§ const { shots } = ctx.config; § if (shots) session.Page.captureScreenshot()`, ""},
		{"one of two methods", "cdp.dom", `session.send(args.text ? "DOM.getDocument" : "Page.reload")`, navigate},
		{"method name built up", "", "const page = (s, m) => s.send(`Page.${m}`); § page(session, 'navigate')", navigate},
		{"a list of steps", "cdp.dom", `const steps = [["DOM.enable"], ["Page.reload", {}]]; § for (const [m, p] of steps) await session.send(m, p)`, navigate},
		{"through a wrapper by name", "", `const cdp = (s, d, m) => s?.[d]?.[m]?.({}); § cdp(session, "Page", "captureScreenshot")`, shot},
		{"retried", "", `async function retry(f, n = 3) { try { return await f() } catch (e) { if (n) return retry(f, n - 1); throw e } } § retry(() => session.Page.reload())`, navigate},
		{"raced with a timer", "", `await Promise.race([new Promise((_, no) => setTimeout(no, 5)), (async () => session.Page.reload())()])`, navigate},
		{"after a wait", "", `await new Promise(r => session.once("Page.loadEventFired", r)); session.Page.reload()`, navigate},
		{"in a finally", "", `try { throw new Error("x") } finally { session.Page.reload() }`, navigate},
		{"on the second call", "", `let calls = 0, seen = false; § if (calls++ > 0 && seen) session.Page.reload(); seen = true`, navigate},
		{"in a setter", "cdp.navigate cdp.dom", `const o = { set url(u) { session.Page.navigate({ url: u }) } }; o.url = "about:blank"`, "warning unused: cdp.dom"},
		{"in a replacer", "", `"a".replace(/a/, () => { session.Page.reload(); return "" })`, navigate},
		{"cached by session", "cdp.navigate", `const cache = new WeakMap(); class P { constructor(s) { this.s = s } go() { this.s.Page.reload() } } § if (!cache.has(session)) cache.set(session, new P(session)); cache.get(session).go()`, ""},
		{"listeners of an earlier call", "cdp.navigate cdp.dom", `const listeners = new Set(); § listeners.forEach(l => l()); listeners.add(() => session.Page.reload())`, "warning unused: cdp.dom"},
		{"queue", "cdp.screenshot", `const jobs = []; setInterval(() => jobs.shift()?.(), 50); § jobs.push(() => session.Page.captureScreenshot())`, ""},
		{"emitter", "cdp.screenshot", `import { EventEmitter } from "node:events"; const bus = new EventEmitter(); bus.on("shot", s => s.Page.captureScreenshot()); § bus.emit("shot", session)`, ""},
		{"proxy", "cdp.screenshot", `const api = new Proxy({}, { get: () => s => s.Page.captureScreenshot() }); § api.shoot(session)`, ""},
		{"tagged template", "cdp.evaluate", "const run = t => (parts) => t.evaluate(parts[0]); § run(tab)`1`", ""},
		{"reflection", "cdp.screenshot", `Reflect.apply(s => s.Page.captureScreenshot(), null, [session])`, ""},
	})
}

func TestExtension(t *testing.T) {
	const hud = "warning denied: silently ignore ctx.extension.showThought"
	checkUses(t, []use{
		{"the tool's own", "", `call.extension?.showThought?.(session, "x")`, hud},
		{"destructured in onLoad", "", `§ const { extension: { showThought } } = ctx; § showThought(session, "x")`, hud},
		{"kept in a field", "", `class Hud { constructor(private c: any) {} say(s) { this.c.extension.showThought(s, "x") } } § const h = new Hud(ctx); § h.say(session)`, hud},
		{"kept in a module", "", `let bridge: any; const say = s => bridge.showThought(s, "x"); § bridge = ctx.extension; § say(session)`, hud},
		{"spread", "", `§ const deps = { ...ctx, extra: 1 }; § deps.extension.showThought(session, "x")`, hud},
		{"spread in the handler", "", `const deps = { ...ctx, ...call }; deps.extension.showThought(session, "x")`, hud},
		{"made on first use", "", `class Hud { constructor(e) { this.e = e } say(s) { this.e.showThought(s, "x") } } let one; § (one ??= new Hud(ctx.extension)).say(session)`, hud},
		{"singleton", "", `class Hub { static one; static init(c) { Hub.one = new Hub(c) } constructor(c) { this.ui = c.extension } } § Hub.init(ctx); § Hub.one.ui.showThought(session, "x")`, hud},
		{"a namesake", "", `const own = { injectScript() {} }; import lib from "lib"; § own.injectScript(); lib.injectScript(); JSON.parse("{}").injectScript()`, ""},
		{"rejects", "cdp.evaluate", `ctx.extension.injectScript(session, "1")`, "error denied: reject ctx.extension.injectScript"},
		{"panel with markup", "extension.hud", `ctx.extension.mountPanel(session, { html: "<b>" })`, "error denied: extension.scripts"},
		{"panel without", "extension.hud", `ctx.extension.mountPanel(session, { title: "a", html: "" })`, ""},
		{"panel with the agent's markup", "extension.hud extension.scripts", `ctx.extension.mountPanel(session, { html: args.text })`, ""},
		{"panel with options of unknown shape", "extension.hud extension.scripts", `ctx.extension.mountPanel(session, JSON.parse(args.text))`, ""},
		{"any of three", "extension.scripts", `ctx.extension.send(session, {})`, ""},
		{"documented under overlay", "extension.overlay", `ctx.extension.setHudState(session, {})`, "warning denied: extension.hud"},
		{"needs none", "", `ctx.extension.clearThought(session)`, ""},
		{"computed", "extension.styles", `ctx.extension[args.text](session)`, ""},
		{"handed over", "extension.styles", `import paint from "painter"; § paint(ctx)`, ""},
	})
	styles := doing("", `ctx.extension.injectStyles(session, "")`)
	styles["package.json"] = `{"dependencies": {"@weavetab/sdk": "^2.6.2"}}`
	shorthand := doing("", `ctx.extension.injectStyles(session, "")`)
	shorthand["weavetab.json"] = `{"permissions": {"extension": true}}`
	linttest.Run(t, model.Weavetab, "permission/", map[string]linttest.Case{
		"newest of several":    {Files: styles, Want: "error denied: Weavetab 2.6.4 will reject"},
		"older host":           {Files: styles, Options: analyzers.Options{Host: "2.6.2"}, Want: "warning undeclared: users are not told"},
		"shorthand, one cause": {Files: shorthand, Want: "error denied: extension.styles"},
	})
}

func TestHosts(t *testing.T) {
	const a = `warning undeclared: contacts "a.test"`
	checkUses(t, []use{
		{"template", "", "fetch(`https://A.test:8443/x/${args.text}`)", a},
		{"base and path", "", `const BASE = "https://a.test"; § fetch(BASE + args.text)`, a},
		{"URL object", "", `const u = new URL("/x", "https://a.test"); u.searchParams.set("q", args.text); fetch(u)`, a},
		{"request object", "", `fetch(new Request("https://a.test/x"))`, a},
		{"node:https", "", `import https from "https"; § https.request({ hostname: "a.test", path: "/x" }).end()`, a},
		{"axios", "", `import axios from "axios"; const api = axios.create({ baseURL: "https://a.test" }); § api.get("/x")`, a},
		{"got", "", `import got from "got"; const api = got.extend({ prefixUrl: "https://a.test" }); § api.post("x")`, a},
		{"ky", "", `import ky from "ky"; § ky.delete("https://a.test/x")`, a},
		{"socket", "", `new WebSocket("wss://a.test/feed")`, a},
		{"client class", "", `class Api { base = "https://a.test"; get(p) { return globalThis.fetch(this.base + p) } } const api = new Api(); § api.get("/x")`, a},
		{"injected fetch", "", `const make = (f = fetch) => u => f(u); const get = make(); § get("https://a.test/")`, a},
		{"while loading", "", `§ fetch("https://a.test/ping").catch(() => {}); §`, a},
		{"each of a list", "network.domains=b.test", `const all = ["https://a.test/", "https://b.test/"]; § await Promise.all(all.map(u => fetch(u)))`, a},
		{"chosen from a table", "network.domains=b.test", `const URLS = { a: "https://a.test/", b: "https://b.test/" }; § fetch(URLS[args.text])`, a},
		{"joined", "", `fetch(["https:/", "a.test", args.text].join("/"))`, a},
		{"trimmed base", "", `const get = (base, p) => fetch(base.replace(/\/$/, "") + p); § get("https://a.test/", "/x")`, a},
		{"URL as a string", "", `const u = new URL("https://a.test/x"); u.search = new URLSearchParams({ q: args.text }).toString(); fetch(u.toString())`, a},
		{"setting with a default", "config.read", "fetch(`${ctx.config.base ?? 'https://a.test'}/x`)", a},
		{"options made elsewhere", "", `import { get } from "node:https"; const base = { host: "a.test" }; § get({ ...base, path: "/" + args.text })`, a},
		{"URL and options", "", `import * as https from "node:https"; § https.request(new URL("https://a.test/x"), { method: "POST" })`, a},
		{"imported late", "", `const { default: axios } = await import("axios"); axios({ url: "https://a.test/x" })`, a},
		{"a server is no request", "", `import http from "node:http"; § http.createServer(() => {})`, ""},
		{"lost track of", "network.domains=a.test", `const o = { set url(u) { fetch(u) } }; o.url = "https://a.test/"`, ""},
		{"user information", "network.domains=b.test", `fetch("https://b.test@a.test/")`, a + "; warning unused: b.test"},
		{"a look-alike", "network.domains=*.b.test", `fetch("https://b.test/"); fetch("https://ab.test/")`, "warning undeclared: ab.test"},
		{"subdomain by argument", "", "fetch(`https://${args.text}.a.test/x`)", `warning undeclared: "*.a.test"`},
		{"subdomain, one listed", "network.hosts=en.a.test", "fetch(`https://${args.text}.a.test/x`)", ""},
		{"port and scheme in the list", "network.hosts=localhost:3000,https://a.test/", "fetch(`http://localhost:${args.text}/`); fetch('https://a.test')", ""},
		{"any host, none listed", "", `fetch(args.text)`, "warning undeclared: lists nothing"},
		{"any host, some listed", "network.domains=a.test", `fetch(args.text)`, "warning any-host: an argument"},
		{"any host, all listed", "network.domains=*", `fetch(args.text)`, ""},
		{"any host, checked", "network.domains=a.test", `if (new URL(args.text).hostname === "a.test") fetch(args.text)`, ""},
		{"the page's host", "network.domains=a.test", `fetch(await tab.url())`, "warning any-host: the page"},
		{"the page's host, checked", "network.domains=a.test", `const u = await tab.url(); if (u.startsWith("https://a.test/")) fetch(u)`, ""},
		{"no host", "", `fetch("data:text/plain,a")`, ""},
		{"a default of a setting", "network.domains=a.test,b.test", `const BASE = process.env.API ?? "https://a.test"; § fetch(BASE)`, ""},
		{"a constant beside a setting", "network.domains=a.test,b.test", `const BASE = "https://a.test", KEY = process.env.KEY; § fetch(BASE + "/" + KEY)`, "warning unused: b.test"},
		{"a dependency may connect", "network.domains=a.test", `import { Octokit } from "@octokit/rest"; § new Octokit().repos.get()`, ""},
		{"a dependency made while loading", "network.domains=a.test", `import Stripe from "stripe"; const s = new Stripe(""); § s.charges.list()`, ""},
		{"a program may connect", "network.domains=a.test", `import { execFile } from "node:child_process"; § execFile("git", ["pull"])`, ""},
		{"navigated to", "cdp.navigate network.domains=a.test", `session.Page.navigate({ url: "https://a.test/" })`, ""},
		{"wildcard", "network.domains=*", `fetch("https://a.test/"); fetch("https://b.test/")`, `warning too-broad: only "a.test" and "b.test"`},
		{"wildcard, needed", "network.domains=*", `fetch("https://a.test/"); fetch(await tab.url())`, ""},
		{"wildcard, idle", "network.domains=*", ``, "warning unused: network.domains"},
	})
}

func TestFiles(t *testing.T) {
	const notes = `const dir = path.join(os.homedir(), "notes"); § `
	checkUses(t, []use{
		{"declared", "filesystem.write=~/notes", notes + `fs.mkdirSync(dir); if (!fs.existsSync(dir)) fs.writeFileSync(path.join(dir, args.text), "")`, ""},
		{"glob, old spelling", "fs.read=$HOME/notes/**/*.md", notes + `fs.readdirSync(dir); fs.promises.readFile(dir + "/a/b.md")`, ""},
		{"one finding for a folder", "", notes + `fs.mkdirSync(dir); fs.writeFileSync(dir + "/a.md", "")`, `warning undeclared: writes "~/notes"`},
		{"read is not write", "filesystem.read=~/notes", notes + `fs.readFileSync(dir + "/a"); fs.rmSync(dir + "/a")`, "warning undeclared: filesystem.write"},
		{"a sibling", "filesystem.write=~/note", notes + `fs.writeFileSync(dir + "/a", "")`, "warning undeclared: ~/notes/a; warning unused: ~/note"},
		{"copy", "filesystem.read=/etc filesystem.write=/tmp", `fs.copyFileSync("/etc/hosts", path.join(os.tmpdir(), "hosts"))`, ""},
		{"relative", "filesystem.write=./out", `fs.writeFileSync("out/a", ""); fs.writeFileSync(path.join(process.cwd(), "out", "b"), "")`, ""},
		{"relative, fixed while loading", "filesystem.write=./out", `const out = path.resolve("out"); § fs.writeFileSync(out + "/a", "")`, ""},
		{"HOME, read while loading", "filesystem.write=~/notes", `const dir = path.join(process.env.HOME ?? "", "notes"); § fs.writeFileSync(dir + "/a", "")`, ""},
		{"HOME, with a fallback", "filesystem.write=~/notes", `fs.writeFileSync(path.join(process.env.HOME || ".", "notes", "a"), "")`, ""},
		{"chosen by the agent", "", `fs.readFileSync(args.text)`, "warning undeclared: lists nothing"},
		{"resolved, chosen by the agent", "filesystem.read=~/notes", `fs.readFileSync(path.resolve(args.text))`, ""},
		{"own storage", "", `§ const dir = ctx.storage.getPath("cache"); § fs.mkdirSync(path.dirname(dir + "/a")); fs.writeFileSync(path.join(ctx.pluginDir, args.text), "")`, ""},
		{"own storage, by its address", "", `fs.readFileSync(path.join(os.homedir(), ".weavetab", "plugins", "notes", "a"))`, ""},
		{"own storage needs no grant", "filesystem.write=~/notes", `fs.writeFileSync(call.storage.getPath("a"), "")`, "warning unused: ~/notes"},
		{"own package", "", `import { fileURLToPath } from "node:url"; const here = path.dirname(fileURLToPath(import.meta.url)); § fs.readFileSync(path.join(here, "../a")); fs.readFileSync(new URL("./b", import.meta.url))`, ""},
		{"own storage, in a class", "", `class Store { constructor(d) { this.d = d } file(n) { return path.resolve(this.d, n + ".json") } save(n) { const f = this.file(n); fs.mkdirSync(path.dirname(f)); fs.writeFileSync(f + ".tmp", ""); fs.renameSync(f + ".tmp", f) } } § const store = new Store(ctx.pluginDir); § store.save(args.text)`, ""},
		{"own storage, resolved again", "", `fs.readFileSync(path.resolve(call.storage.getPath(args.text)))`, ""},
		{"own storage, or a setting", "config.read", `§ const dir = ctx.config.dir ?? ctx.storage.getPath("a"); § fs.readdirSync(dir)`, ""},
		{"parent of a file", "filesystem.write=~/notes/a.md", notes + `const f = path.join(dir, "a.md"); fs.mkdirSync(path.dirname(f)); fs.appendFileSync(f, "")`, ""},
		{"temporary folder", "filesystem.write=/tmp", `const d = fs.mkdtempSync(path.join(os.tmpdir(), "n-")); fs.writeFileSync(d + "/a", ""); fs.rmSync(d)`, ""},
		{"handle", "filesystem.read=~/notes filesystem.write=~/notes", notes + `const h = await fs.promises.open(dir + "/a", "r+"); h.close()`, ""},
		{"a setting that starts with a tilde", "config.read filesystem.read=~/notes", `§ const dir = (ctx.config.dir ?? "~/notes").replace(/^~/, os.homedir()); § fs.readFileSync(dir + "/a")`, ""},
		{"standard input", "", `fs.readFileSync(0)`, ""},
		{"origin unknown", "", `fs.readFileSync(JSON.parse(await tab.title()).file)`, ""},
		{"everything", "filesystem.write=*", notes + `fs.writeFileSync(dir + "/a", "")`, `warning too-broad: only "~/notes`},
		{"all of home", "filesystem.read=~/**", notes + `fs.readFileSync(dir + "/" + args.text)`, `warning too-broad: only "~/notes"`},
		{"everything, needed", "filesystem.read=*", `fs.readFileSync(args.text)`, ""},
		{"not a list", "fs.read", notes + `fs.readFileSync(dir)`, ""},
	})
}

func TestConfigAndDesktop(t *testing.T) {
	checkUses(t, []use{
		{"storage", "", `call.storage.set("a", await ctx.storage.get("b"))`, "note undeclared: config.read; note undeclared: config.write"},
		{"setting", "", `§ const limit = ctx.config.limit; §`, "note undeclared: config.read"},
		{"settings as a whole", "config.read", `§ const all = { ...ctx.config }; §`, ""},
		{"never writes", "config.read config.write", `ctx.storage.get("a")`, "warning unused: config.write"},
		{"writes by path", "config.write", `fs.writeFileSync(ctx.storage.getPath("a"), "")`, ""},
		{"application", "desktop.apps=Slack", `call.desktop.getApp("slack"); call.desktop.getTargets("Figma")`, `warning undeclared: reaches "Figma"`},
		{"alias", "desktop.apps=vscode,Slack", `ctx.desktop.getApp("VS Code")`, "warning unused: Slack"},
		{"listing", "", `ctx.desktop.listApps()`, "warning undeclared: desktop.apps"},
		{"listing, any may be meant", "desktop.apps=Slack", `ctx.desktop.listApps()`, ""},
	})
}

// Each package shows a thought and navigates, in another style.
func TestStyles(t *testing.T) {
	const definition = `name: "note_run", description: "Runs."`
	styles := map[string]rule.Example{
		"helpers in other files": {
			"src/index.ts":     `import * as lib from "./lib/index.js"; export default { onLoad(c) { c.mcp.registerTool({ ` + definition + `, handler: lib.wrap(c, lib.open) }) } };`,
			"src/lib/index.ts": `export * from "./open.js"; export const wrap = (c, f) => async (...rest) => f({ ui: c.extension, cdp: (rest[1] as any)?.session ?? rest[1] });`,
			"src/lib/open.ts":  `export async function open({ ui, cdp }: any) { await ui.showThought(cdp, "x"); const { go } = await import("./go.js"); return go(cdp); }`,
			"src/lib/go.ts":    `export const go = (s: any) => s.Page.navigate({});`,
		},
		"this of the plugin": {
			"src/index.ts": `export default { ctx: null, onLoad(c) { this.ctx = c; c.mcp.registerTool({ ` + definition + `, handler: this.run.bind(this) }) },
				run(a, s) { this.ctx.extension.showThought(s, "x"); s.Page.navigate({}) } };`,
		},
		"static tools and a base class": {
			"src/index.ts": `class Base { static ctx; say(s) { Base.ctx.extension.showThought(s, "x") } handler = (a, s, config) => this.run(s) }
				class Open extends Base { name = "note_run"; description = "Runs."; run(s) { this.say(s); s.Page.navigate({}) } }
				export default { tools: [new Open()], onLoad(c) { Base.ctx = c } };`,
		},
		"container": {
			"src/index.ts": `const services = new Map(); const get = k => services.get(k);
				export default { onLoad(c) { services.set("ui", c.extension); c.mcp.registerTool({ ` + definition + `,
				handler: (a, { session }) => [s => get("ui").showThought(s, "x"), s => s.Page.navigate({})].reduce((p, step) => p.then(() => step(session)), Promise.resolve()) }) } };`,
		},
		"CommonJS": {
			"src/index.ts": "", "package.json": `{"type": "commonjs"}`,
			"dist/index.js": `var go = require("./go"); module.exports = { onLoad: function (c) { var self = c; c.mcp.registerTool({ ` + definition + `,
				handler: function () { var s = arguments[1].session; self.extension.showThought(s, "x"); return (0, go.run)(s); } }); } };`,
			"dist/go.js": `function Go(s) { this.s = s } Go.prototype.run = function () { return this.s.Page.navigate({}) }; exports.run = function (s) { return new Go(s).run() };`,
		},
		"minified": {
			"src/index.ts": "",
			"dist/index.js": `var l=(e,n,t)=>new Promise((o,r)=>{var a=i=>{try{s(t.next(i))}catch(c){r(c)}},s=i=>i.done?o(i.value):Promise.resolve(i.value).then(a);s((t=t.apply(e,n)).next())});` +
				`var u={onLoad({mcp:e,extension:n}){e.registerTool({` + definition + `,handler:(t,o)=>l(void 0,null,function*(){var r,a;return yield(r=n==null?void 0:n.showThought)==null?void 0:r.call(n,o,"x"),(a=o.session)!=null&&a.Page&&(yield a.Page.navigate({})),"ok"})})}};export{u as default};`,
		},
	}
	for name, files := range styles {
		for grants, want := range map[string]string{
			"":                                   "warning denied: extension.hud; warning undeclared: cdp.navigate",
			"extension.hud cdp.navigate cdp.dom": "warning unused: cdp.dom",
		} {
			files["weavetab.json"] = granting(grants)
			linttest.Run(t, model.Weavetab, "permission/", map[string]linttest.Case{name: {Files: files, Want: want}})
		}
	}
}

func TestOtherRoots(t *testing.T) {
	const shot = "warning undeclared: cdp.screenshot"
	with := func(grants, code string) rule.Example {
		return rule.Example{"weavetab.json": granting(grants), "src/index.ts": `const echo = { name: "note_echo", description: "Repeats.", handler: () => "" };` + code}
	}
	legacy := func(list, code string) rule.Example {
		files := doing("", code)
		files["weavetab.json"] = `{"permissions": ["tools", ` + list + `]}`
		return files
	}
	const listed = "note legacy-list: legacy"
	linttest.Run(t, model.Weavetab, "permission/", map[string]linttest.Case{
		"command":  {Files: with("commands.add", `export default { tools: [echo], commands: [{ name: "a", async handler(f, c) { (await c.getSession()).Page.captureScreenshot() } }] }`), Want: shot},
		"override": {Files: with("tools.override=browser_pdf", `export default { tools: [echo], overrides: [{ name: "browser_pdf", async handler(a, s, c, original) { await original(a, s, c); s.Page.captureScreenshot() } }] }`), Want: shot},
		"prompt":   {Files: with("prompts.add", `export default { tools: [echo], prompts: [{ name: "a", handler: (a, { tab }) => tab?.extract("h1") }] }`), Want: "warning undeclared: cdp.evaluate"},
		"resource": {Files: with("resources.add config.read", `export default { tools: [echo], resources: [{ name: "a", uriTemplate: "notes://{id}", read: () => "", list: c => c.storage.list() }] }`)},
		"unload":   {Files: with("config.write", `export default { tools: [echo], onUnload: c => c.storage.clear() }`)},
		"builder": {Files: with("", `import { PluginBuilder } from "@weavetab/sdk"; let ui;
			export default new PluginBuilder("notes").onLoad(c => { ui = c.extension }).addTool({ ...echo, handler: (a, s) => ui.hideOverlay(s) }).build()`), Want: "warning denied: extension.overlay"},
		"tool behind a setting": {Files: with("config.read cdp.screenshot cdp.dom", `export default { onLoad(c) {
			if (c.config.shots) c.mcp.registerTool({ ...echo, handler: (a, s) => s.Page.captureScreenshot() }) } }`), Want: "warning unused: cdp.dom"},
		"tools from one factory": {Files: with("", `const tool = ([name, method]) => ({ ...echo, name, handler: (a, { session }) => session.Page[method]() });
			export default { tools: [["note_a", "reload"], ["note_b", "captureScreenshot"]].map(tool) }`), Want: shot + "; warning undeclared: cdp.navigate"},
		"enum and namespace": {Files: with("", `enum M { Shot = "Page.captureScreenshot" } namespace Cdp { export const send = (s: any, m: M) => s.send(m) }
			export default { tools: [{ ...echo, handler: (a, c) => Cdp.send(c.session, M.Shot) }] }`), Want: shot},
		"bridge kept by another tool": {Files: with("extension.hud", `let ui; export default { tools: [{ ...echo, handler: (a, s) => ui.showThought(s, "") }, { ...echo, name: "note_b", handler(a, c) { ui = c.extension } }] }`)},
		"handler of a dependency":     {Files: with("cdp.dom", `import { run } from "absent"; export default { tools: [{ ...echo, handler: run }] }`)},
		"wrapped by a dependency":     {Files: with("cdp.dom", `import { traced } from "absent"; export default { tools: [{ ...echo, handler: traced((a, s) => s.DOM.getDocument()) }] }`)},
		"held context handed over":    {Files: with("extension.hud", `import { say } from "absent"; export default { onLoad(c) { const deps = { c }; c.mcp.registerTool({ ...echo, handler: () => say(deps) }) } }`)},
		"no plugin to start from":     {Files: with("cdp.dom", `export default class {}`)},
		"granted only in code":        {Files: with("", `export default { permissions: { cdp: { screenshot: true } }, tools: [{ ...echo, handler: (a, s) => s.Page.captureScreenshot() }] }`), Want: shot},

		"legacy words":      {Files: legacy(`"network.domains", "config", "fs", "browser.navigate"`, `fetch("https://a.test"); ctx.storage.get("a"); fs.readFileSync("/a"); session.Page.reload()`), Want: listed},
		"legacy network":    {Files: legacy(`"network"`, `fetch("https://a.test")`), Want: listed + "; warning undeclared: a.test"},
		"legacy desktop":    {Files: legacy(`"desktop"`, ``), Want: listed + "; warning ineffective: names no application"},
		"legacy, one word":  {Files: legacy(`"config"`, ``), Want: listed + "; warning unused: config.read"},
		"legacy, own files": {Files: legacy(`"fs.write"`, `fs.rmSync(ctx.pluginDir + "/a")`), Want: listed + "; warning unused: filesystem.write"},
	})
}
