package runtime_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A table gives, for each piece of code, the findings that it must get.
type table map[string]string

// check puts each piece in place of the "§" in a plugin's source.
func (cases table) check(t *testing.T, options analyzers.Options, frame string) {
	t.Helper()
	cases.checkOn(t, model.Weavetab, options, frame)
}

func (cases table) checkOn(t *testing.T, platform model.Platform, options analyzers.Options, frame string) {
	t.Helper()
	filled := map[string]linttest.Case{}
	for code, want := range cases {
		filled[code] = linttest.Case{Files: entry(strings.Replace(frame, "§", code, 1)), Options: options, Want: want}
	}
	linttest.Run(t, platform, "runtime/", filled)
}

var newest analyzers.Options

const (
	prelude = `import { sleep, z, PluginError } from "@weavetab/sdk";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { join } from "node:path";
const text = (t) => ({ content: [{ type: "text", text: t }] }), fail = (t) => ({ ...text(t), isError: true });
const pause = (ms) => new Promise((done) => setTimeout(done, ms)), MINUTE = 60 * 1000, LIMIT = 5;
`
	inOnLoad = prelude + `export default { defaultConfig: { marker: "-" }, async onLoad(ctx) { § } };`
	inTool   = prelude + `export default { defaultConfig: { marker: "-" }, onLoad(ctx) { ctx.mcp.registerTool({
  name: "note_take", description: "Takes a note.", schema: { text: z.string() }, requiresSession: true, § }); } };`
)

func TestResults(t *testing.T) {
	const lost = "warning discarded-result: isError"
	table{
		`handler: ({ text: t }) => t ? text(t) : fail("empty")`:                                                        lost,
		`async handler() { try { return await fetch("https://a.example") } catch (e) { return fail(e.message) } }`:     lost,
		`handler() { const out = text("a"); out.isError = true; return out; }`:                                         lost,
		`handler: async () => ({ ...text("a"), isError: !(await fetch("https://a.example")).ok })`:                     lost,
		`handler: () => Promise.resolve(text("a")).catch(() => ({ isError: true, error: "no" }))`:                      lost,
		`handler: () => ({ ...text("a"), isError: false })`:                                                            "",
		`handler(a) { const r = a.text ? text("a") : fail("b"); if (r.isError) throw new Error("b"); return r; }`:      "",
		`handler: (a) => ({ line: a.text, isError: a.text.includes("E") })`:                                            "",
		`handler: () => ({ ...text("a"), structuredContent: { a: 1 } })`:                                               `warning discarded-result: "structuredContent"`,
		`handler: (a) => ({ content: a.text, title: "Note" })`:                                                         "",
		`handler(a) { let r = text("a"); if (!a.text) r = fail("b"); return r }`:                                       lost,
		`handler: async (a, c) => text(1 + await c.tab.title())`:                                                       "",
		`handler: () => ({ content: ["a"] })`:                                                                          "error wrong-result: a string in",
		`handler: () => text({ a: 1 })`:                                                                                "error wrong-result: as the text",
		`handler: (a) => text(a.text.length)`:                                                                          "error wrong-result: a number",
		`handler(a) { const v = a.text ? { a: 1 } : "a"; return text(typeof v === "string" ? v : JSON.stringify(v)) }`: "",
		`handler() { let v = { a: 1 }; v = JSON.stringify(v); return text(v); }`:                                       "",
		`handler: (a) => text(LIMIT + " notes") ?? text(1 + a.text)`:                                                   "",
	}.check(t, newest, inTool)
	resource := func(read string) string {
		return `ctx.mcp.registerResource({ name: "a", uri: "n://a", read: ` + read + ` })`
	}
	prompt := func(handler string) string {
		return `ctx.mcp.registerPrompt({ name: "a", description: "A", handler: ` + handler + ` })`
	}
	table{
		resource(`() => [1, 2].map(String)`):       "error wrong-result: an array",
		resource(`(uri, c) => c.storage.get("a")`): `warning undeclared-argument: "storage"`,
		`ctx.mcp.registerResource({ name: "a", uriTemplate: "n://{id}{?page}", read: (uri, v) => v.id + v.page })`: "",
		resource(`() => text("a")`): `error wrong-result: without "text"`,
		resource(`async (u, v, c) => (await c.storage.get("a")) ? "a" : { e: 1 }`): "error wrong-result: the read fails",
		resource(`(uri) => ({ contents: [{ uri, text: "a" }] })`):                  "",
		resource(`(u, v, c) => c.storage.getJSON("a.json")`):                       "",
		prompt(`() => [{ role: "user", content: "a" }]`):                           "error wrong-result: an array",
		prompt(`() => ({ messages: [{ role: "user", content: "a" }] })`):           "",
		prompt(`(a, c) => c.tab.url()`):                                            "note no-session: no browser",
		prompt(`(a) => "About " + a.topic`):                                        `warning undeclared-argument: "topic"`,
	}.check(t, newest, inOnLoad)
}

func TestHooks(t *testing.T) {
	const passes = "warning ineffective-guard: will go ahead"
	before := func(body string) string { return `ctx.hooks.onBeforeAction(async (tool, args) => { ` + body + ` })` }
	table{
		before(`if (args.url?.includes("x")) throw new PluginError("NO", "Not here")`):                             passes,
		before(`class Denied extends Error {}; if (tool === "browser_tabs") throw new Denied("no")`):               passes,
		before(`class Denied extends Error { isBlocked = true }; if (tool === "browser_tabs") throw new Denied()`): "",
		before(`if (tool === "browser_tabs") { const e = new Error("no"); e.isBlocked = true; throw e }`):          "",
		before(`if (tool === "browser_tabs") return Promise.reject(new Error("no"))`):                              passes,
		before(`if (tool === "browser_tabs") throw "no"`):                                                          passes,
		before(`try { if (!args.url) throw new Error("no") } catch (e) { return { __blocked: true } }`):            "",
		before(`if (!(await fetch("https://a.example")).ok) throw new Error("The audit log failed")`):              "",
		before(`if (tool === "browser_tabs") return false`):                                                        passes,
		before(`return tool !== "browser_tabs"`):                                                                   passes,
		before(`return tool === "browser_tabs" && { __blocked: true }`):                                            "",
		before(`return tool === "browser_tabs" && ctx.logger.info(tool)`):                                          "",
		before(`if (tool === "browser_tabs") return { blocked: true, reason: "no" }`):                              passes,
		before(`if (tool === "browser_tabs") return { allow: false }`):                                             passes,
		before(`if (new Set(["browser_eval"]).has(tool)) return { __blocked: true }`):                              "warning burst-bypass: browser_eval",
		before(`if (tool !== "browser_eval") return; ctx.logger.info(args.code)`):                                  `warning unknown-parameter: "code"`,
		before(`switch (tool) { case "browser_type": ctx.logger.info(args.value); break; default: args.value }`):   `warning unknown-parameter: "value"`,
		before(`if (tool === "browser_eval") ctx.logger.info(args.expression ?? args.code)`):                       "",
		before(`if (tool === "browser_eval" || tool === "browser_navigate") ctx.logger.info(args.url)`):            "",
		before(`if (tool === "browser_eval" || tool === "other_tool") ctx.logger.info(args.code)`):                 "",
		before(`if (tool === "browser_eval") ctx.logger.info(tool); ctx.logger.info(args.code)`):                   "",
		before(`if (tool === "browser_navigate") return { ...args, headers: {} }`):                                 `warning unknown-parameter: "headers"`,
		before(`if (tool === "browser_navigate") { args.headers = {}; return args }`):                              `warning unknown-parameter: "headers"`,
		before(`if (tool === "browser_navigate") return { url: "https://a.example" }`):                             "",
		`ctx.hooks.onBeforeAction((t, { code, url }) => { if (t === "browser_eval") ctx.logger.info(code) })`:      `warning unknown-parameter: "code"`,
		`ctx.hooks.afterToolCall((tool, result) => result)`:                                                        "error wrong-result: arguments",
		`ctx.hooks.onBeforeAction(({ tool, args }) => { ctx.logger.info(tool, args) })`:                            "warning hook-parameters: the tool's name",

		`const seen = new Map(); ctx.hooks.onAfterAction((tool) => seen.set(tool, 1))`:                 "error wrong-result: replaces",
		`const seen = new Set(); ctx.hooks.onAfterAction((tool) => seen.add(tool))`:                    "error wrong-result: replaces",
		`const seen = []; ctx.hooks.onAfterAction((tool) => seen.push(tool))`:                          "error wrong-result: a number",
		`let calls = 0; ctx.hooks.afterToolCall(() => calls++)`:                                        "error wrong-result: a number",
		`let calls = 0; ctx.hooks.afterToolCall(() => (calls += 1))`:                                   "error wrong-result: replaces",
		`ctx.hooks.onAfterAction((tool, result) => JSON.stringify(result).replace(/a/g, "b"))`:         "error wrong-result: a string",
		`ctx.hooks.onAfterAction((tool, result) => ({ tool, result }))`:                                `error wrong-result: without "content"`,
		`ctx.hooks.onAfterAction((tool) => ctx.logger.info(tool))`:                                     "",
		`ctx.hooks.onAfterAction((t, r) => ({ ...r, content: [...r.content, ...text("a").content] }))`: "",
		`ctx.hooks.onAfterAction((tool, result) => result)`:                                            "",
		`ctx.hooks.afterToolCall((tool, result) => { ctx.logger.info(result) })`:                       "warning hook-parameters: will hold the args",
		`ctx.hooks.afterToolCall((t, r) => { ctx.logger.info(r.content) })`:                            "warning hook-parameters: from the arguments",
		`ctx.hooks.onAfterAction((t, a, r) => { ctx.logger.info(r.content.length) })`:                  "warning hook-parameters: from the session",
		`ctx.hooks.onAfterAction((tool, result) => { ctx.logger.info(result.url) })`:                   "warning hook-parameters: envelope",
		`ctx.hooks.afterToolCall((tool, args, result) => { ctx.logger.info(args.content, result) })`:   "",

		`ctx.mcp.overrideTool("browser_office", ({ rows }) => rows)`:                                       `warning unknown-parameter: "rows"`,
		`ctx.mcp.overrideTool("browser_office", (a, s, c, run) => run({ ...a, rows: 5 }))`:                 `warning unknown-parameter: "rows"`,
		`ctx.mcp.overrideTool("browser_office", async (a, s, c, run) => ({ ...(await run(a)), by: 1 }))`:   `warning discarded-result: "by"`,
		`ctx.mcp.overrideTool("browser_office", { schema: { rows: z.number() }, handler: (a) => a.rows })`: "",
		`ctx.mcp.overrideTool("browser_office", (a, c) => c.tab.url())`:                                    `error missing-member: no "tab"`,
		`ctx.mcp.overrideTool("browser_office", (a, s, config) => config.marker)`:                          `warning host-config: "marker"`,
	}.check(t, newest, inOnLoad)
}

func TestContexts(t *testing.T) {
	const throws = "error no-session: will throw"
	table{
		`handler: (a, { tab }) => tab.click("a")`:                                               `error missing-member: no "click"`,
		`handler: (a, c) => c.logger.log("a")`:                                                  `error missing-member: no "log"`,
		`handler: (a, c) => c.storage.has("a")`:                                                 `error missing-member: no "has"`,
		`handler: (a, c) => c.mcp.removeTool("a")`:                                              `error missing-member: no "mcp"`,
		`handler: () => ctx.tab.url()`:                                                          `error missing-member: no "tab"`,
		`handler: (a, s) => s.evaluate("1")`:                                                    `warning missing-member: no "evaluate"`,
		`handler: (a, s) => typeof s.evaluate === "function" ? s.evaluate("1") : s.tab.url()`:   "",
		`handler: (a, s) => s.Page.reload().then(() => s.send("Page.enable"))`:                  "",
		`handler: (a, c) => (c.client ?? c.session ?? c).Runtime.enable()`:                      "",
		`handler: (a, c) => c.tab.click?.("a") ?? ("mcp" in c && c.mcp.removeTool("a"))`:        "",
		`handler(a, c) { c.cache = new Map(); return c.cache.get("a"); }`:                       "",
		`handler: (a, c) => ({ ...ctx, ...c }).tab.url()`:                                       "",
		`handler: (a, c) => (a.text ? ctx : c).storage.get("a")`:                                "",
		`handler: (a, { storage }, config) => storage.get("a")`:                                 `error missing-member: no "storage"`,
		`handler: (a, c, config) => (c.storage ?? ctx.storage).get("a")`:                        "",
		`handler: (a, c) => c.extension.setHudState({ badge: "1" })`:                            "warning session-argument: setHudState",
		`requiresSession: false, handler: (a, { tab }) => tab.url()`:                            throws,
		`requiresSession: false, handler: (a, s) => s && s.Runtime.enable()`:                    throws,
		`requiresSession: false, handler: (a, c) => c.send("Page.reload")`:                      throws,
		`requiresSession: false, handler: (a, c) => c.tab?.url()`:                               "note no-session: never",
		`requiresSession: false, handler(a, { tab }) { if (!tab) return ""; return tab.url() }`: "note no-session: never",
		`requiresSession: false, handler: (a, c) => c.storage.get("a")`:                         "",
		`requiresSession: undefined, handler: (a, c) => c.tab.url()`:                            "",
	}.check(t, newest, inTool)
	table{
		`handler: (a, c) => { c.logger.info("a"); c.logger.warn("b") }`: `error missing-member: no "logger"`,
		`handler: (a, c) => c.logger?.info("a")`:                        "",
		`handler: (a, { logger = ctx.logger }) => logger.info("a")`:     "",
		`handler: (a, c) => c.config.marker`:                            `warning host-config: "marker"`,
		`handler: (a, c) => c.config?.marker ?? ctx.config.marker`:      "",
	}.check(t, olderHost, inTool)
	command := func(rest string) string {
		return `ctx.cli.registerCommand({ name: "a", description: "A", ` + rest + ` })`
	}
	table{
		`const add = (name, live) => ctx.mcp.registerTool({ name, description: "A", requiresSession: live, handler: (a, c) => live ? c.tab.url() : "" }); add("a", false)`: "",
		`ctx.mcp.registerTool({ name: "a", description: "A", requiresSession: false, handler: (a, c) => ctx.config.marker ? c.tab.url() : "" })`:                           throws,
		`let inCLI = false; const log = (m) => inCLI ? console.log(m) : console.error(m); ctx.hooks.onAfterAction((t) => { log(t) })`:                                      "",
		`if (process.env.DEBUG) console.log("a")`:                                    "warning stdout: standard output",
		command(`handler: (f, c) => c.tab.url()`):                                    throws,
		command(`requiresSession: true, handler: (f, c) => c.tab.url()`):             "",
		command(`handler: async (f, c) => (await c.getSession()).Page.reload()`):     "",
		command(`handler: (f, c) => { console.log(c.args.length); process.exit() }`): "",
	}.check(t, newest, inOnLoad)
}

func TestCalls(t *testing.T) {
	const late = "warning wait-too-long: after 25 s"
	table{
		`handler: async () => { await sleep(30_000) }`:                                          late,
		`handler: async () => { await pause(MINUTE) }`:                                          late,
		`handler: () => delay(30_000).then(() => "a")`:                                          late,
		`handler: async () => { await new Promise((r) => setTimeout(r, 40e3)) }`:                late,
		`handler: async () => { await pause(500); void pause(MINUTE).then(() => {}) }`:          "",
		`handler: () => Promise.race([fetch("https://a.example"), sleep(MINUTE)])`:              "",
		`handler: () => new Promise((ok, no) => { setTimeout(no, MINUTE); ok("a") })`:           "",
		`handler: (a, c) => c.tab.evaluate(() => document.title.slice(LIMIT))`:                  `error page-closure: "LIMIT"`,
		`handler: (a, c) => c.tab.evaluate(function () { return text(a.text) })`:                `error page-closure: "text" and "a"`,
		`handler: (a, c) => c.tab.evaluate(async (text) => ({ ...window.x, text }), a.text)`:    "",
		`handler: (a, c) => c.tab.evaluate(() => { for (const a of [1]) return { LIMIT: a } })`: "",
		`handler: (a, c) => { const f = () => document.title; return c.tab.evaluate(f) }`:       "",
		`handler: (a) => a.txet`:                                                                           `warning undeclared-argument: "txet"`,
		`handler: ({ text: t, limit = 5 }) => t + limit`:                                                   `warning undeclared-argument: "limit"`,
		`handler: (a) => [1].map(() => a.tag)`:                                                             `warning undeclared-argument: "tag"`,
		`handler: (a) => Object.values(a).map((v) => v.length)`:                                            "",
		`handler: (a) => Object.values(a).map((v) => JSON.parse(v).name)`:                                  "",
		`handler: (a) => a instanceof Error ? a.message : ""`:                                              "",
		`handler: (a) => a.text ?? a.note`:                                                                 "",
		`handler: (a) => ({ limit: 5, ...a }).limit`:                                                       "",
		`handler(a) { a.limit = 5; return a.limit; }`:                                                      "",
		`handler: async (a, c) => typeof (await c.storage.get("a")) === "undefined"`:                       "",
		`async handler(a, c) { const v = await c.storage.get("a"); return v !== undefined }`:               "warning storage-null: gives null",
		`async handler(a, c) { const v = await c.storage.get("a"); return v !== undefined && v !== null }`: "",
		`handler: (a, c) => c.storage.set("constructor", 1)`:                                               "error storage-key: refuse",
		`handler: () => readFileSync(join(ctx.pluginDir, "README.md"))`:                                    "warning plugin-dir: README.md",
		`handler: () => readFileSync(join(ctx.pluginDir, "cache.json"))`:                                   "",
		`handler() { const { log } = console; log("a"); process.stdout.write("b") }`:                       "warning stdout: standard; warning stdout: standard",
		`handler: (a, c) => c.tab.evaluate(() => console.log("a"))`:                                        "",
	}.check(t, newest, inTool)
}

func TestModuleRunAsScript(t *testing.T) {
	table{
		`console.log("a")`: "warning stdout: standard output",
		`if (process.argv[1] === import.meta.filename) { console.log("a"); process.exit(0) }`: "",
		`if (import.meta.main) console.log("a")`:                                              "",
		`if (require.main === module) console.log("a")`:                                       "",
	}.check(t, newest, `§; export default { onLoad() {} };`)
}

func TestServers(t *testing.T) {
	const frame = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";
const server = new McpServer({ name: "notes-server", version: "1.0.0" });
const tool = (run) => server.tool("note_take", "Takes a note.", { text: z.string() }, run), done = { content: [] };
§;
if (!server.isConnected()) await server.connect(new StdioServerTransport());`
	const prints = "warning stdout: standard output"
	table{
		`tool(() => done); console.info("ready")`:                                                                    prints,
		`tool(() => { console.log("a"); return done })`:                                                              prints,
		`console.log = console.error; console.log("a"); tool(() => { console.log("b"); return done })`:               "",
		`tool(() => done); if (process.argv.includes("-v")) { console.log("1"); process.exit() }`:                    "",
		`import "node:http"; const web = !!process.env.PORT; tool(() => { if (web) console.log("a"); return done })`: "",
		`tool(() => "Noted")`:                                "error wrong-result: a string",
		`tool(({ text }) => ({ content: "Noted " + text }))`: `error wrong-result: a string as "content"`,
		`const wrap = (f) => (a) => { const r = f(a); return r.content ? r : done }; tool(wrap(() => "a"))`:                                                               "",
		`server.registerTool("a", { description: "A", outputSchema: { n: z.number() } }, () => done)`:                                                                     `error wrong-result: no "structuredContent"`,
		`await server.connect(new StdioServerTransport()); tool(() => done); server.tool("b", "B", () => done)`:                                                           "error undeclared-capability: after connect()",
		`tool(() => done); await server.connect(new StdioServerTransport()); server.tool("b", "B", () => done)`:                                                           "",
		`await (await fetch("https://a.example")).json(); setTimeout(() => tool(() => done))`:                                                                             "warning undeclared-capability: after connect()",
		`import * as t from "@modelcontextprotocol/sdk/types.js"; tool(() => done); server.server.setRequestHandler(t.ListPromptsRequestSchema, () => ({ prompts: [] }))`: `error undeclared-capability: "prompts"`,
		`import * as t from "@modelcontextprotocol/sdk/types.js"; tool(() => done); server.server.setRequestHandler(t.CallToolRequestSchema, () => done)`:                 "",
		`tool(({ note }) => done)`: `warning undeclared-argument: "note"`,
		`tool(() => done); const here = new URL(".", import.meta.url).pathname`:                                    "warning file-url: Windows",
		`tool(() => { console.error(new URL("file://" + process.cwd()).pathname.split("/").pop()); return done })`: "",
		"if (import.meta.url === `file://${process.argv[1]}`) tool(() => done)":                                    "warning file-url: Windows",
	}.checkOn(t, model.MCP, newest, frame)
	late := `await server.connect(new StdioServerTransport()); const add = () => tool(() => done); `
	table{
		late + `try { add() } catch {}`:                                            "warning undeclared-capability: caught",
		late + `try { add() } catch (e) { if (e.code) throw e; console.error(e) }`: "warning undeclared-capability: caught",
		late + `try { add() } catch (e) { console.error(e); process.exit(1) }`:     "error undeclared-capability",
		late + `try { add() } catch (e) { throw e }`:                               "error undeclared-capability",
		late + `try { add() } finally {}`:                                          "error undeclared-capability",
		late + `try { JSON.parse("") } catch { add() }`:                            "error undeclared-capability",
	}.checkOn(t, model.MCP, newest, frame)
	debugged := `tool(() => { if (process.env.TRACE) console.log("a"); return done })`
	table{debugged: prints, debugged + strings.Repeat(";0", 600): ""}.checkOn(t, model.MCP, newest, frame)
	withDotenv := func(version, call string) rule.Example {
		files := entry(strings.Replace(frame, "§", `import dotenv from "dotenv"; tool(() => done); dotenv.`+call, 1))
		files["package.json"] = `{"dependencies": {"dotenv": "` + version + `"}}`
		return files
	}
	linttest.Run(t, model.MCP, "runtime/", map[string]linttest.Case{
		"dotenv 17":        {Files: withDotenv("^17.2.0", "config()"), Want: "warning stdout: banner"},
		"dotenv 17, quiet": {Files: withDotenv("^17.2.0", "config({ quiet: true })")},
		"dotenv 16":        {Files: withDotenv("^16.4.0", "config()")},
	})
}

func TestThrowInOnLoadIsOneFinding(t *testing.T) {
	const suppression = "// weavetab-lint-ignore runtime/missing-member -- known\n"
	for code, want := range map[string]string{
		`ctx.tab.url()`:                   "runtime/missing-member",
		`ctx.logger.log("a")`:             "runtime/missing-member",
		`ctx.logger.info(ctx.options.a)`:  "runtime/missing-member",
		`const none = {}; none.inner.key`: "extract/load-failure",
		suppression + `ctx.tab.url()`:     "extract/load-failure",
	} {
		files := entry("export default { onLoad(ctx) {\n" + code + "\n} };")
		all := linttest.Lint(t, model.Weavetab, files, newest)
		if found := append(linttest.Only(all, "runtime/"), linttest.Only(all, "extract/")...); len(found) != 1 || found[0].Rule != want {
			t.Errorf("%s: want %s alone, got:\n%s", code, want, linttest.Describe(all))
		}
	}
}
