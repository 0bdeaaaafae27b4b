package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func TestUnusedArgument(t *testing.T) {
	const two = `tool({ inputSchema: { text: z.string(), tag: z.string() } }, `
	table{
		two + `({ text }) => say(text))`: `warning unused-argument: "tag"`,
		`const queue = []; ` + two + `(args) => { queue.push({ request: { args } }); return say(args.text) })`: "",
		two + `(args) => say(args.text))`:                                         `warning unused-argument: "tag"`,
		two + `({ text, ...rest }) => say(text + JSON.stringify(rest)))`:          "",
		two + `(args) => say(args.text + Object.values(args).join()))`:            "",
		two + `(args) => say(args.text + args[process.env.KEY]))`:                 "",
		two + `({ text, tag }) => say(text))`:                                     `warning unused-argument: "tag"`,
		two + `(args) => { const { text, tag = "a" } = args; return say(text) })`: `warning unused-argument: "tag"`,
		two + `({ text, tag }) => say(JSON.stringify({ text, tag })))`:            "",
		two + `({ text, tag: _tag }) => say(text))`:                               "",
		two + `done)`: "",
		`import { save } from "absent"; ` + two + `(args) => say(args.text + save({ ...args })))`:                      "",
		`tool({ inputSchema: { text: z.string(), confirm: z.boolean() } }, ({ text }) => say(text))`:                   "",
		`tool({ inputSchema: { text: z.string(), tag: z.string().describe("Deprecated") } }, ({ text }) => say(text))`: "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestUndeclaredArgumentInServers(t *testing.T) {
	const other = `server.registerTool("b", { description: "B", inputSchema: { team: z.string() } }, ({ team }) => deploy({ team })); `
	const template = `import { ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js"; server.registerResource("a", new ResourceTemplate("notes://{id}", { list: undefined }), {}, `
	table{
		`const deploy = (o) => say("a" + o.team); tool({ inputSchema: {} }, (args) => deploy(args))`:                                                        `warning undeclared-argument: "team"`,
		`const deploy = (o) => say("a" + o.team); ` + other + `tool({ inputSchema: {} }, (args) => deploy(args))`:                                           `note undeclared-argument: "team"`,
		`tool({ inputSchema: { more: z.any() } }, ({ more, ...rest }) => say("a" + { ...rest, ...more }.team))`:                                             "",
		`import { tool as define } from "some-mcp-kit"; tool({}, done); define("b", { description: "B", input: z.object({}), handler: () => ({ id: 1 }) })`: "",
		template + `(uri, { name }) => ({ contents: [{ uri: uri.href, text: "a" + name }] }))`:                                                              `warning undeclared-argument: "name"`,
		template + `(uri, { id }) => ({ contents: [{ uri: uri.href, text: "a" + id }] }))`:                                                                  "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestRequestContext(t *testing.T) {
	const schema = `tool({ inputSchema: {} }, `
	table{
		schema + `(args, extra) => say("a" + extra.mcpReq.id))`:                                                         "warning request-context: only version 2",
		schema + `(args, extra) => say("a" + (extra.mcpReq?.id ?? extra.requestId)))`:                                   "",
		schema + `(args, extra) => say("a" + extra.request.id))`:                                                        "warning request-context: no such member",
		`tool({}, (args, extra) => say("a" + extra.requestId))`:                                                         "warning request-context: always undefined",
		`tool({}, (args, extra) => say("a" + extra?.requestId))`:                                                        "",
		schema + `(args, extra) => say("a" + extra?.userId))`:                                                           "",
		`tool({ inputSchema: { tag: z.string() } }, (first, args) => say(JSON.stringify(first) + args.tag))`:            `warning request-context: "tag"`,
		`server.registerResource("a", "notes://a", {}, (extra, uri) => ({ contents: [{ uri: uri.href, text: "a" }] }))`: `warning request-context: "href"`,
		`server.registerResource("a", "notes://a", {}, (uri) => ({ contents: [{ uri: uri.url, text: "a" }] }))`:         `warning wrong-result: without "uri"`,
		`tool({}, (args, extra) => done())`:                                                                             "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestWrongRequest(t *testing.T) {
	sending := func(call string) string { return `tool({}, async (extra) => { await ` + call + `; return done() })` }
	table{
		sending(`extra.sendNotification({ method: "notifications/message", params: {} })`):                                      `warning wrong-request: "logging"`,
		sending(`extra.sendNotification({ method: "notifications/progress", params: {} })`):                                     "",
		sending(`server.server.createMessage({ messages: [] })`):                                                                `warning wrong-request: without "maxTokens"`,
		sending(`server.server.elicitInput({ mode: "url", message: "Sign in", url: "https://a.example", elicitationId: "a" })`): "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestCaughtFailure(t *testing.T) {
	table{
		`tool({}, () => { try { return say("" + execSync("count")) } catch { return say("The count could not be read") } })`:                                           "warning unflagged-failure",
		`tool({}, () => { try { return say("" + execSync("count")) } catch (error) { return say(error.message) } })`:                                                   "warning unflagged-failure",
		`tool({}, async () => say((await fetch("https://a.example")).ok ? "Request failed with status 500" : "API request failed with 404"))`:                          "warning unflagged-failure",
		`tool({}, () => { try { return say("" + execSync("count")) } catch (e) { return { content: [{ type: "text", text: JSON.stringify({ error: e.code }) }] } } })`: "warning unflagged-failure",
		`tool({}, () => { try { return say("" + execSync("count")) } catch (e) { return { content: [{ type: "text", text: JSON.stringify({ count: 0 }) }] } } })`:      "",
		`tool({}, () => say("Build failed with 2 errors"))`:                                                             "",
		`tool({}, () => { try { return say("" + execSync("count")) } catch { return say("There are no notes yet") } })`: "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestBrokenHandler(t *testing.T) {
	const store = `class Store { read() { return "a" } }; const store = new Store(); `
	table{
		`const run = ({ tag }) => say(tag); tool({}, () => run())`:                                                                                             `warning broken-handler: takes "tag"`,
		`const run = (o) => say(o?.tag ?? "a"); tool({}, () => run())`:                                                                                         "",
		`const run = (o) => say(o ? o.tag : "a"); tool({}, () => run())`:                                                                                       "",
		`class Db { open(p) { this.pool = p } connect() {} run() { return this.pool.connect().query() } }; const db = new Db(); tool({}, () => say(db.run()))`: "warning failed-call: connect",
		`tool({}, () => say(Date().toISOString()))`:                                                                                                            `warning broken-handler: "toISOString"`,
		`const list = (a) => say(a.join()); tool({}, () => list("a"))`:                                                                                         `warning broken-handler: "join"`,
		`const list = (a) => say(Array.isArray(a) ? a.join() : a); tool({}, () => list("a"))`:                                                                  "",
		`tool({}, () => say(readNotes()))`:                                                                                                                     `warning broken-handler: "readNotes" is not defined`,
		`tool({}, () => say(typeof readNotes === "function" ? readNotes() : "a"))`:                                                                             "",
		`tool({}, () => { const [a] = (async () => ["a"])(); return done() })`:                                                                                 "warning broken-handler: not iterable",
		`const has = (h) => h instanceof Headers && h.has("a"); tool({}, () => say("" + has({})))`:                                                             "",
		`const run = (r) => say(r.page.url); tool({}, () => Math.random() < 2 ? run({ page: { url: "a" } }) : run({}))`:                                        "",
		`const rules = [{ any: ["a"] }], list = (keys) => keys.join(); tool({}, () => say("all" in rules[0] ? list(rules[0].all) : ""))`:                       "",
		store + `tool({}, () => say(store.load()))`:                                                                                                            `warning broken-handler: "load" is not a function`,
		store + `tool({}, () => say(store.load?.() ?? store.toString()))`:                                                                                      "",
		store + `tool({}, () => say(store.load ? store.load() : "a"))`:                                                                                         "",
		`import { Base } from "absent"; class S extends Base {}; const s = new S(); tool({}, () => say(s.load()))`:                                             "",
		`tool({}, () => { let last; for (const n of execSync("a").split()) { if (n > 1) last.trim(); last = n } return done() })`:                              "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestMembersOfBuiltIns(t *testing.T) {
	saying := func(text string) string {
		return `import path from "node:path"; const list = ["a"], names = new Map([["a", "b"]]); tool({}, async () => say(` + text + `))`
	}
	sent := func(schema, text string) string {
		return `tool({ inputSchema: { v: ` + schema + ` } }, ({ v }) => say(` + text + `))`
	}
	const broken = "warning broken-handler: "
	table{
		saying(`"" + Date.nows()`):                                                     broken + `"nows"`,
		saying(`"" + path.dirName("a")`):                                               broken + `"dirName"`,
		saying(`"" + Math.f16round(1) + Object.yetToCome()`):                           "warning failed-call: yetToCome",
		saying(`Object.keys(process.env).map((k) => k.trim()).jion()`):                 broken + `"jion"`,
		saying(`names.map(String).join()`):                                             broken + `"map"`,
		saying(`names.entries().map(String).toArray().join()`):                         "",
		saying(`(await Promise.all(new Set(["a"]))).map(String).join()`):               "",
		saying(`list.map().join()`):                                                    broken + "what is to be called",
		saying(`list.map(String).join()`):                                              "",
		saying(`list.size`):                                                            `warning wrong-result: without "text"`,
		saying(`"" + (list.size ?? list.length)`):                                      "",
		saying(`"" + Object.assign([], { size: 1 }).size.toFixed()`):                   "",
		saying(`"" + Map().size`):                                                      broken + `"Map" cannot be called`,
		saying(`JSON.stringify(list.forEach(String))`):                                 `warning wrong-result: without "text"`,
		saying(`[...list.forEach(String)].join()`):                                     broken + "not iterable",
		saying(`[...{ a: 1 }].join()`):                                                 broken + "not iterable",
		saying(`[...{ *[Symbol.iterator]() {} }].join()`):                              "",
		saying(`Object.keys().join()`):                                                 broken + "not iterable",
		`import fs from "fs-extra"; tool({}, () => say("" + fs.mkdirs("/srv/a")))`:     "",
		`import $ from "absent"; tool({}, () => say("" + $("a").map((a) => a).get()))`: "",

		`tool({}, () => { let text = "The list: "; for (const k in process.env) text += k; return say(text.trim) })`:         "warning wrong-result: a function",
		`tool({ inputSchema: { v: z.string() } }, (args) => say(args))`:                                                      "warning wrong-result: an object",
		`tool({ inputSchema: { v: z.string() } }, (args) => ({ ...say(JSON.stringify(args)), structuredContent: args }))`:    "",
		sent(`z.array(z.string())`, `v.concat("a b").join()`):                                                                "",
		sent(`z.string()`, `new URL(v).split("/")[0]`):                                                                       broken + `"split"`,
		sent(`z.string()`, `new URL(v).toString().split("/")[0] + String(new URL(v)).trim() + new URL(v).pathname.slice(1)`): "",
		sent(`z.string()`, `"" + new URL(v).searchParams.sort()`):                                                            "",
		`const open = () => ({ read: () => "a" }); tool({}, () => say(open.load()))`:                                         broken + `"load"`,
		`const open = Object.assign(() => {}, { load: () => "a" }); tool({}, () => say(open.load()))`:                        "",
		sent(`z.boolean()`, `(v ? ["a"] : ["b"]).joins()`):                                                                   broken + `"joins"`,
		sent(`z.boolean()`, `(v ? ["a"] : "b").trim()`):                                                                      "warning failed-call: trim",
		sent(`z.string()`, `[{ id: "a" }].find((note) => note.id === v)`):                                                    "warning wrong-result: an object",
		sent(`z.string()`, `[{ id: "a" }].find((note) => note.id === v)?.id`):                                                "",
		sent(`z.number()`, `v.trim()`):                                                                                       broken + `"trim"`,
		sent(`z.string().optional()`, `v.map(String).join()`):                                                                broken + `"map"`,
		sent(`z.string()`, `v.trim().toFixed()`):                                                                             broken + `"toFixed"`,
		sent(`z.string()`, `v.split(",").map(Number).join()`):                                                                "",
		sent(`z.string()`, `v.trim`):                                                                                         "warning wrong-result: a function",
		sent(`z.string()`, `Array.isArray(v) ? v.join() : v`):                                                                "",
		sent(`z.string()`, `z.coerce.date().safeParse(v).data.toISOString()`):                                                "warning failed-call: toISOString",
		sent(`z.string().transform((s) => s.split(","))`, `v.join()`):                                                        "",
		sent(`z.array(z.string())`, `v.map((s) => s.toLowercase()).join()`):                                                  broken + `"toLowercase"`,
		sent(`z.array(z.string())`, `v.map((s) => s.toLowerCase()).join()`):                                                  "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestStrayItemAmongBlocks(t *testing.T) {
	after := func(rest string) string {
		return `const block = { type: "text", text: "a" }; tool({}, () => ({ content: [block, ` + rest + `] }))`
	}
	table{
		after(`[1].map(() => block)`):                                   "warning wrong-result: an array",
		after(`...[1].map(() => { block.text.trim; })`):                 "warning wrong-result",
		after(`...[1].map(() => { block.text.trim; }).filter(Boolean)`): "",
		after(`...[[block]].flat(), ...[1].flatMap(() => [block])`):     "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestMemberThatNothingHas(t *testing.T) {
	const note = `const note = { title: "a" }; `
	table{
		note + `tool({}, () => say(note.titel.trim()))`: `warning broken-handler: takes "trim"`,
		`import { load } from "absent"; class N { constructor() { Object.assign(this, load()) } }; const n = new N(); tool({}, () => say(n.label.trim()))`: "",
		`import { all } from "absent"; const f = Object.assign(() => {}, all); tool({}, () => say(f.load()))`:                                              "",
		`tool({}, () => say(new Request("https://a.example").url.trim() + new Error("a").cause.message))`:                                                  "",
		`tool({ inputSchema: { n: z.number() } }, (a) => { Object.assign(a, { n: String(a.n) }); return say("" + a.n.trim()) })`:                           "",
		note + `tool({}, () => say(note.titel?.trim() ?? "a"))`:                                                                                            "",
		note + `tool({}, () => say(note.titel ? note.titel.trim() : "a"))`:                                                                                 "",
		note + `const show = (n) => n.isList ? n.items.join() : n.title; tool({}, () => say(show(note)))`:                                                  "",
		`class Store { notes = []; all() { return this.note.join() } }; const s = new Store(); tool({}, () => say(s.all()))`:                               `warning broken-handler: takes "join"`,
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestPrivateFieldThatIsFilledLater(t *testing.T) {
	reading := func(field, fill, read string) string {
		return `class Store { #held = ` + field + `; fill(k) { ` + fill + ` } read(k) { return ` + read + ` } }; const store = new Store();
server.registerTool("fill", { description: "Fills.", inputSchema: { k: z.string() } }, ({ k }) => { store.fill(k); return done() });
tool({ inputSchema: { k: z.string() } }, ({ k }) => say(store.read(k)))`
	}
	table{
		reading(`new Map()`, `this.#held.set(k, k)`, `this.#held.get(k).trim()`):                  "",
		reading(`[]`, `this.#held.push(k)`, `this.#held[0].trim() + k`):                           "",
		reading(`{}`, `this.#held[k] = k`, `this.#held[k].trim()`):                                "",
		reading(`{ last: null }`, `this.#held.last = k`, `k ? this.#held.last : this.#held.last`): "",
		reading(`new Map()`, `this.#held.set(k, k)`, `this.#held.gett(k)`):                        `warning broken-handler: "gett"`,
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestRequestMembers(t *testing.T) {
	table{
		`{ const { name, ...loose } = request.params; return say("" + (request.params.arguments ?? loose).tag) }`: "",
		`say("" + request.params.id2)`:                                                   "",
		`say("" + request.params.args.id)`:                                               `warning request-context: "args" from request.params`,
		`say("" + (request.params.args ?? {}).id)`:                                       `warning request-context: "args"`,
		`say(request.params.arguments.tag + request.params.arguments.team)`:              `warning undeclared-argument: "team"`,
		`say(request.params.arguments.tag + (request.params.arguments.team ? "a" : ""))`: `note undeclared-argument: "team"`,
		`say("" + request.params.tag)`:                                                   `warning request-context: "tag"`,
		`say("" + request.arguments.tag)`:                                                `warning request-context: "arguments" from request,`,
		`say("" + (request.params.arguments ?? request.params.args).tag)`:                "",
		`say(request.method + request.params._meta + request.params.arguments.tag)`:      "",
	}.checkOn(t, model.MCP, newest, serverImports+`const server = new Server(info, { capabilities: { tools: {} } });
server.setRequestHandler(types.ListToolsRequestSchema, () => ({ tools: [
  { name: "note_list", description: "Lists.", inputSchema: { type: "object", properties: { tag: { type: "string" } } } }] }));
server.setRequestHandler(types.CallToolRequestSchema, (request) => §);
await server.connect(new StdioServerTransport());`)
}
