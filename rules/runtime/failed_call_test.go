package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

const (
	pick  = `tool({ inputSchema: { size: z.enum(["s", "m", "l"]) } }, `
	maybe = `tool({ inputSchema: { tag: z.string().optional() } }, `
	// other registers a tool that is called before note_take.
	other = `server.registerTool("note_open", { description: "Opens." }, `
)

func TestTrialCalls(t *testing.T) {
	table{
		`const sizes = { s: { n: "1" }, m: { n: "2" }, l: { n: "3" } }; ` + pick + `({ size }) => say(sizes[size].n))`: "",
		`const sizes = { s: { n: "1" }, m: { n: "2" }, x: { n: "3" } }; ` + pick + `({ size }) => say(sizes[size].n))`: `warning failed-call: takes "n"`,
		`const sizes = { s: "1", m: 2, l: "3" }; ` + pick + `({ size }) => say(sizes[size]))`:                          "warning failed-call: a number as the text",

		maybe + `({ tag }) => say(tag?.trim() ?? ""))`:                                                      "",
		maybe + `({ tag }) => say(tag.trim()))`:                                                             `warning failed-call: takes "trim"`,
		`import { join } from "node:path"; ` + maybe + `({ tag }) => say(join("a", tag)))`:                  "warning failed-call: path.join() is given undefined as argument 2",
		maybe + `({ tag }) => { writeFileSync("/srv/tag", { tag }); return done() })`:                       "warning failed-call: is given an object",
		maybe + `({ tag }) => { if (!tag) throw new TypeError("No tag"); return say(tag) })`:                "",
		maybe + `({ tag = "" }) => say(new Date(tag).toISOString() + new URL(tag).host + JSON.parse(tag)))`: "",

		`class Bad extends TypeError {}; ` + maybe + `({ tag }) => { throw tag ? new Bad() : RangeError("No tag") })`:  "",
		maybe + `() => { throw { get message() { throw 1 }, name: Object.create(null), code: Object.create(null) } })`: "",

		// An error that is caught counts if the client gets it for an answer.
		maybe + `({ tag }) => { try { return say(tag.trim()) } catch (error) { return { ...say("No"), isError: true } } })`:                                                     `warning failed-call: takes "trim"`,
		maybe + `({ tag }) => { try { return say(tag.trim()) } catch (error) { return say("untagged") } })`:                                                                     "",
		`tool({ inputSchema: { id: z.string() } }, ({ id }) => { try { return say({ b: { name: "b" } }[id].name) } catch { return { ...say("No such id"), isError: true } } })`: "",
		maybe + `({ tag }) => (async () => say((await 0, tag).trim()))().catch((error) => ({ ...say(error.message), isError: true })))`:                                         `warning failed-call: takes "trim"`,
		maybe + `({ tag }) => { (async () => tag.trim())(); return done() })`:                                                                                                   `warning failed-call: takes "trim"`,

		// The stand-in has fewer members than the SDK, but none that is in the wrong place.
		`tool({}, () => say("" + server.getClientVersion().name))`:                             `warning failed-call: "getClientVersion" is not`,
		`tool({}, () => say("" + server.server.getClientVersion().name + server.yetToCome()))`: "",

		// A call finds what an earlier one has stored.
		`const rows = []; ` + other + `() => (rows.push({ id: 1 }), done())); tool({}, () => say(rows.map((row) => row.id.trim()).join()))`:   `warning failed-call: "trim" is not`,
		`const rows = []; ` + other + `() => (rows.push({ id: "1" }), done())); tool({}, () => say(rows.map((row) => row.id.trim()).join()))`: "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestTrialOfStructuredContent(t *testing.T) {
	mean := func(numbers, result string) string {
		return `tool({ inputSchema: { all: ` + numbers + ` }, outputSchema: { mean: ` + result + ` } },
  ({ all }) => ({ ...done(), structuredContent: { mean: all.reduce((a, b) => a + b, 0) / all.length } }))`
	}
	table{
		mean("z.array(z.number()).min(1)", "z.number()"):     "",
		mean("z.array(z.number())", "z.number()"):            "warning failed-call: NaN",
		mean("z.array(z.number())", "z.number().nullable()"): `warning failed-call: "mean" that its outputSchema refuses`,
	}.checkOn(t, model.MCP, newest, inServer)
}

// Each of these would throw in the sandbox, and does not on a real machine.
func TestTrialsBlameNothingOnTheSandbox(t *testing.T) {
	const use = `tool({}, () => say(state.name.trim()))`
	table{
		`import { open } from "absent"; let state, isOpen; const ready = () => { if (!isOpen) { isOpen = true; open(); state = { name: "a" } } };
` + other + `() => (ready(), done())); tool({}, () => (ready(), say(state.name.trim())))`: "",
		`import { bus } from "absent"; let state; bus.on("ready", () => { state = { name: "a" } }); ` + use:                                                   "",
		`let state; setTimeout(() => { state = { name: "a" } }, 5000); ` + use:                                                                                "",
		`class State { constructor(name) { this.name = name } }; const state = new State(process.env.NAME); ` + use:                                           "",
		`class State { constructor(name) { this.name = name } }; const state = new State(process.argv[2]); ` + use:                                            "",
		`import { rows } from "absent"; const all = {}; for (const row of rows) all[row.id] = row; tool({}, () => say(all.first.name))`:                       "",
		`import { AsyncLocalStorage } from "node:async_hooks"; const user = new AsyncLocalStorage(); tool({}, () => say(user.getStore().name))`:               "",
		`tool({}, () => say(Object.keys(Object.groupBy([1], String)).join() + new Map().keys().toArray()))`:                                                   "",
		`tool({}, () => say(Buffer.concat([Buffer.from("a")]).toString("latin1")))`:                                                                           "",
		`tool({}, () => say((1000).toLocaleString("en-US").split(",")[1].trim()))`:                                                                            "",
		`import { EventEmitter } from "node:events"; const bus = new EventEmitter(); tool({}, () => say(bus.eventNames().join()))`:                            "",
		`import { check } from "absent"; ` + maybe + `({ tag }) => { check(tag); return say(tag.trim()) })`:                                                   "",
		`const state = {}; server.server.setNotificationHandler(types.InitializedNotificationSchema, () => Object.assign(state, { name: "a" })); ` + use:      "",
		`const state = {}; setInterval(() => Object.assign(state, { name: "a" }), 10).unref(); ` + use:                                                        "",
		`import "colors"; tool({}, () => say("a".red.trim()))`:                                                                                                "",
		`tool({}, () => say(new Intl.DateTimeFormat("en").format(0).split("/")[1].trim() + new Error().stack.split("\n")[9].trim()))`:                         "",
		`tool({}, () => { try { JSON.parse("{") } catch (error) { return say(error.message.match(/position (\d+)/)[1]) } })`:                                  "",
		`tool({}, () => { const t = Date.now(); return { ...done(), structuredContent: { rate: 1 / (Date.now() - t) } } })`:                                   "",
		`tool({ inputSchema: { id: z.string().refine(async (id) => id === "b") } }, ({ id }) => say({ b: { name: "b" } }[id].name))`:                          "",
		`tool({}, async () => { async function* all() { yield { name: "a" } }; let state; for await (state of all()); return say(state.name) })`:              "",
		`import { randomInt } from "node:crypto"; tool({}, () => say(["a"][randomInt(1)].trim() + String(randomInt(1000, 9999))[3].trim()))`:                  "",
		`import "absent"; const all = new Map(); ` + maybe + `({ tag }) => say(tag ?? all.get("first").name))`:                                                "",
		`const all = new Map([["a", "b"]]); ` + other + `() => (all.clear(), last.disable(), done())); const last = tool({}, () => say(all.get("a").trim()))`: "",
		`tool({}, () => say(BUILD.id + caches.default))`:                                                                                                      "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestWhatATrialGetsPast(t *testing.T) {
	after := func(statement string) string {
		return `import { createHash } from "node:crypto"; import os from "node:os"; import { logger } from "absent"; ` +
			maybe + `async ({ tag }, extra) => { ` + statement + `; return say(tag.trim()) })`
	}
	const slip = `warning failed-call: takes "trim"`
	table{
		after(`logger.child({}).info(tag)`):                                                                                                slip,
		after(`await extra.sendNotification({ method: "notifications/progress", params: {} })`):                                            slip,
		after(`await new Promise((resolve) => setTimeout(resolve, 60_000))`):                                                               slip,
		after(`os.loadavg()[0].toFixed(); new Intl.NumberFormat("en").format(1)`):                                                          slip,
		after(`if (createHash("sha256").update("a").digest("base64url") !== "ypeBEsobvcr6wjGzmiPcTaeG7_gUfE5yuYB3ha_uSLs") return done()`): slip,
		after(`await fetch("https://a.example")`):                                                                                          "",
		after(`for (;;);`): "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestListedAndNotThere(t *testing.T) {
	reading := func(id string) string {
		return `const cards = [{ id: ` + id + ` }];
const list = () => ({ resources: cards.map(({ id }) => ({ uri: "cards://all/" + id, name: "card" })) });
server.registerResource("card", new ResourceTemplate("cards://all/{id}", { list }), {}, (uri, { id }) => {
  if (!cards.some((card) => card.id === Number(id))) throw new Error("No card " + id);
  return { contents: [{ uri: uri.href, text: "a" }] };
})`
	}
	table{reading("7"): "", reading(`"7"`): "warning failed-call: No card 7"}.checkOn(t, model.MCP, newest, inServer)
	table{
		`throw new types.McpError(types.ErrorCode.MethodNotFound, "Unknown tool: " + name)`: `warning failed-call: Unknown tool: note_list; warning failed-call: Unknown tool: note_count`,
		`throw new Error("Error in " + name + ": Tool a not found")`:                        "",
		`throw new types.McpError(types.ErrorCode.InternalError, name + " is not set up")`:  "",
	}.checkOn(t, model.MCP, newest, inCallHandler)
}

func TestAFailedCallIsNotReportedBesideItsCause(t *testing.T) {
	table{
		`tool({}, () => { const text = "a".trimm(); return say(text) })`:                                   "warning broken-handler: trimm",
		`tool({ inputSchema: {} }, (args) => { const { tag } = args;` + "\n" + `return say(tag.trim()) })`: `warning undeclared-argument: "tag"`,
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestNodeMisuse(t *testing.T) {
	const imports = `import http from "node:http"; import path from "node:path"; tool({}, done); `
	table{
		imports + `path.join("a", ["b"])`:                                                       "warning node-misuse: an array as argument 2",
		imports + `path.join("a", process.env.FOLDER)`:                                          "",
		imports + `path.resolve(undefined, "/srv"); Buffer.from({ type: "Buffer", data: [1] })`: "",
		imports + `path.resolve("/srv", undefined)`:                                             "warning node-misuse: undefined as argument 2",
		imports + `process.once(() => {})`:                                                      "warning node-misuse: nothing as argument 2",
		imports + `http.listen(3000)`:                                                           `warning node-misuse: http has no "listen"`,
		imports + `process.parentPort?.on("message", done)`:                                     "",
		imports + `if (process.parentPort) process.parentPort.on("")`:                           "",
		imports + `try { process.parentPort.on("") } catch {}`:                                  "",
		imports + `console.success = console.error; console.success()`:                          "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestOutputSchemaOfAnotherFormThanTheInput(t *testing.T) {
	serving := func(output, count string) linttest.Case {
		files := entry(`import { McpServer, fromJsonSchema } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
const server = new McpServer({ name: "notes", version: "1.0.0" });
const outputSchema = fromJsonSchema({ type: "object", properties: { count: { type: "number" } } });
server.registerTool("a", { description: "A", outputSchema }, () => ({ content: [], structuredContent: { count: ` + count + ` } }));
await server.connect(new StdioServerTransport());`)
		files["package.json"] = `{"dependencies": {"@modelcontextprotocol/sdk": null, "@modelcontextprotocol/server": "2.6.0"}}`
		return linttest.Case{Files: files, Want: output}
	}
	linttest.Run(t, model.MCP, "runtime/", map[string]linttest.Case{"sound": serving("", "1"), "wrong": serving("error wrong-result: count", `"one"`)})
}

func TestTrialsThatRunOutSaySo(t *testing.T) {
	spinning := func(count string) string {
		return `for (let i = 0; i < ` + count + `; i++) server.registerTool("spin_" + i, { description: "Spins." }, () => { for (;;); })`
	}
	table{spinning("5"): "", spinning("30"): "note failed-call: got no trial calls"}.checkOn(t, model.MCP, newest, inServer)
}
