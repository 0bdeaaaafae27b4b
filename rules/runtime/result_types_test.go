package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func TestTypesInResults(t *testing.T) {
	const input = `inputSchema: { a: z.number(), b: z.number(), s: z.string() }`
	structured := func(output, content string) string {
		return `tool({ ` + input + `, outputSchema: ` + output + ` }, (args) => { const { a, b, s } = { ...args }; return { ...say(JSON.stringify(args)), structuredContent: ` + content + ` } })`
	}
	count := func(n string) string { return structured(`{ n: z.number() }`, `{ n: `+n+` }`) }
	text := func(before, text string) string {
		return `async function load() { return "a" }; const read = async () => "a"; tool({ ` + input + ` }, async ({ a, b, s }) => { console.error(a, b, s); ` +
			before + `; return { content: [{ type: "text", text: ` + text + ` }] } })`
	}
	const parser = `const Output = z.object({ n: z.coerce.number(), m: z.number().default(1) }); `
	table{
		count(`a + 1`):                                                 "",
		count(`(a ?? 0) + 0.5`):                                        "",
		count(`Number(a.toFixed(2))`):                                  "",
		count(`(a / b).toFixed(2)`):                                    `warning wrong-result: a string as "n"`,
		count("`${s.length}`"):                                         `warning wrong-result: a string as "n"`,
		text(``, `a + b`):                                              "warning wrong-result: a number",
		text(``, `String(a + b)`):                                      "",
		text(``, `a + s`):                                              "",
		text(`const c = String(a)`, `c + b`):                           "",
		text(``, `load()`):                                             "warning wrong-result: a promise",
		text(`const note = read()`, `note`):                            "warning wrong-result: a promise",
		text(`const note = read()`, `await note`):                      "",
		text(`let note = read(); note = await note`, `note`):           "",
		text(`const r = await fetch("https://a.example")`, `r.text()`): "warning wrong-result: a promise",
		text(`const r = await fetch("https://a.example")`, `await r.text()`): "",
		`const read = async () => "a"; tool({}, async () => { const content = [{ type: "text", text: read() }]; for (const block of content) block.text = await block.text; return { content } })`: "",

		structured(`{ n: z.enum(["ok"]) }`, `{ n: " ok ".trim() }`):          "",
		structured(`{ n: z.enum(["b"]) }`, `{ n: ["a", "b"].reverse()[0] }`): "",
		structured(`{ n: z.enum(["ok"]) }`, `{ n: ["no"][0] }`):              `warning wrong-result: "no"`,
		structured(`{ n: z.enum(["ok"]) }`, `{ n: "no" }`):                   `error wrong-result: "no"`,

		parser + structured(`Output.shape`, `Output.parse({ n: "1", other: s })`):        "",
		parser + structured(`Output.shape`, `{ ...Output.parse({ n: "1", other: s }) }`): "",
		parser + structured(`Output.shape`, `{ n: 1, m: 1, other: 1 }`):                  `error wrong-result: "other"`,
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestWrongItemIsCertainOnlyWhereItIsSureToBeThere(t *testing.T) {
	listing := func(items string) string {
		return `tool({ inputSchema: { q: z.string(), all: z.array(z.string()) }, outputSchema: { v: z.array(z.number()) } },
			async ({ q, all }) => ({ content: [{ type: "text", text: q + all }], structuredContent: { v: ` + items + ` } }))`
	}
	table{
		listing(`["a", "b"]`):                        "error wrong-result: outputSchema refuses",
		listing(`["a", "b"].map((s) => s + q)`):      "error wrong-result: outputSchema refuses",
		listing(`["a", "b"].filter((s) => s === q)`): "warning wrong-result: outputSchema refuses",
		listing(`all.map(() => "other")`):            "warning wrong-result: outputSchema refuses",
		listing(`all.map((s) => s.length)`):          "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestCompiledUsingThrowsAgain(t *testing.T) {
	ending := func(finally string) string {
		return `import * as tslib from "tslib";
tool({}, async () => {
	const env = { stack: [], error: void 0, hasError: false };
	try { tslib.__addDisposableResource(env, await fetch("https://a.example"), false); return done() }
	catch (e) { env.error = e; env.hasError = true }
	finally { ` + finally + ` }
})`
	}
	table{
		ending(`tslib.__disposeResources(env)`):                                          "",
		ending(`const result = tslib.__disposeResources(env); if (result) await result`): "",
		ending(`console.error(env.error)`):                                               "warning wrong-result: returns nothing",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestNativeValuesInResults(t *testing.T) {
	structured := func(output, content string) string {
		return `tool({ outputSchema: { v: ` + output + ` } }, async () => ({ ...done(), structuredContent: { v: ` + content + ` } }))`
	}
	loose := func(content string) string {
		return `tool({}, async () => ({ ...done(), structuredContent: { v: [` + content + `] } }))`
	}
	table{
		structured(`z.string()`, `new Date()`):                           "warning wrong-result: a Date",
		`const start = new Date(); ` + structured(`z.string()`, `start`): "warning wrong-result: a Date",
		structured(`z.string()`, `new Date().toISOString()`):             "",
		structured(`z.string()`, `Date.now()`):                           "warning wrong-result: a number",
		structured(`z.number()`, `new Date().getTime() + 1`):             "",
		structured(`z.coerce.string()`, `new Date()`):                    "",
		structured(`z.any()`, `new Date()`):                              "",
		structured(`z.string()`, `new URL("https://a.example")`):         "warning wrong-result: a URL",
		structured(`z.string()`, `new URL("https://a.example").href`):    "",
		structured(`z.array(z.string())`, `new Set(["a"])`):              "warning wrong-result: a Set",
		structured(`z.array(z.string())`, `[...new Set(["a"])]`):         "",
		structured(`z.string()`, `Buffer.from("a")`):                     "warning wrong-result: a Buffer",
		structured(`z.number()`, `Number(10n)`):                          "",
		structured(`z.enum(["007"])`, `"7".padStart(3, "0")`):            "",
		structured(`z.string().min(3)`, `"-".repeat(3)`):                 "",
		structured(`z.enum(["ok"])`, `" ok ".trimStart().trimEnd()`):     "",
		loose(`10n`):                 "warning wrong-result: a bigint",
		loose(`new Map([["a", 1]])`): "warning wrong-result: gets as {}",
		loose(`new Date()`):          "",
		`server.resource("a", new ResourceTemplate("a://{b}", { list: undefined }), (uri) => ({ contents: [{ uri, text: "a" }] }))`: "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestArgumentsAsText(t *testing.T) {
	saying := func(schema, text string) string {
		return `tool({ inputSchema: { n: ` + schema + ` } }, ({ n }) => say(` + text + `))`
	}
	table{
		saying(`z.number()`, `n`):                          "warning wrong-result: a number",
		saying(`z.number()`, `n + 1`):                      "warning wrong-result: a number",
		saying(`z.boolean()`, `n`):                         "warning wrong-result: a boolean",
		saying(`z.object({ m: z.number().int() })`, `n.m`): "warning wrong-result: a number",
		saying(`z.number()`, `(n / 2).toString`):           "warning wrong-result: a function",
		saying(`z.number()`, `"" + n`):                     "",
		saying(`z.number()`, `n.toString()`):               "",
		saying(`z.number()`, `[n].join()`):                 "",
		saying(`z.number()`, `JSON.stringify(n)`):          "",
		saying(`z.number().transform(String)`, `n`):        "",
		saying(`z.array(z.string())`, `n[0]`):              `warning failed-call: without "text"`,
		saying(`z.string()`, `n`):                          "",
		`const any = (v) => { if (typeof v === "string") return say(v); return say(String(v)) }; tool({ inputSchema: { n: z.number() } }, ({ n }) => any(n))`: "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestMissingAwait(t *testing.T) {
	running := func(body string) string {
		return `import { readFile } from "node:fs/promises"; class Store { async read() { return "a" } async all() { return ["a"] } later() { return this.read() } }
const store = new Store(), block = async (text) => ({ type: "text", text }); tool({}, async () => { ` + body + ` })`
	}
	const unawaited = "warning wrong-result: a promise"
	table{
		running(`return say(store.read())`):                                                                    unawaited,
		running(`return say(store.later())`):                                                                   unawaited,
		running(`return say(store.read().then((a) => a + "b"))`):                                               unawaited,
		running(`return say(readFile("/srv/a", "utf8"))`):                                                      unawaited,
		running(`return { content: ["a"].map(block) }`):                                                        unawaited,
		running(`return { content: store.all().map(block) }`):                                                  "warning broken-handler: from a promise; " + unawaited,
		running(`return say(await store.later().catch(() => "none"))`):                                         "",
		running(`for await (const a of [store.read()]) return say(a); return done()`):                          "",
		running(`return store.read().then(say)`):                                                               "",
		running(`return { content: await Promise.all(["a"].map(block)) }`):                                     "",
		running(`return say(await Promise.race([store.read()]))`):                                              "",
		running(`const a = store.read(); if (a instanceof Promise) return a.then(say); return say(a)`):         "",
		running(`const a = store.read(); if (typeof a.then === "function") return a.then(say); return say(a)`): "",
	}.checkOn(t, model.MCP, newest, inServer)
}
