package runtime_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

const (
	serverImports = `import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as types from "@modelcontextprotocol/sdk/types.js";
import { execFileSync, execSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { z } from "zod";
const info = { name: "notes", version: "1.0.0" }, say = (text) => ({ content: [{ type: "text", text }] }), done = () => say("Done");
`
	inServer = serverImports + `const server = new McpServer(info);
const tool = (options, handler) => server.registerTool("note_take", { description: "Takes a note.", ...options }, handler);
§;
await server.connect(new StdioServerTransport());`
	inCallHandler = serverImports + `const server = new Server(info, { capabilities: { tools: {} } });
const inputSchema = { type: "object", properties: {} };
server.setRequestHandler(types.ListToolsRequestSchema, () => ({ tools: [
  { name: "note_list", description: "Lists.", inputSchema }, { name: "note_count", description: "Counts.", inputSchema }] }));
server.setRequestHandler(types.CallToolRequestSchema, async ({ params: { name } }) => { § });
await server.connect(new StdioServerTransport());`
)

// onRelease is checkOn for a server that pins the SDK.
func (cases table) onRelease(t *testing.T, version, frame string) {
	t.Helper()
	filled := map[string]linttest.Case{}
	for code, want := range cases {
		files := entry(strings.Replace(frame, "§", code, 1))
		files["package.json"] = `{"dependencies": {"@modelcontextprotocol/sdk": "` + version + `"}}`
		filled[version+" "+code] = linttest.Case{Files: files, Want: want}
	}
	linttest.Run(t, model.MCP, "runtime/", filled)
}

func TestRefusalsGoByRelease(t *testing.T) {
	const (
		zodObject  = `server.tool("a", "A", z.object({ id: z.string() }), done)`
		twice      = `tool({}, done); await server.connect(new StdioServerTransport())`
		completion = `tool({}, done); server.server.setRequestHandler(types.CompleteRequestSchema, () => ({ completion: { values: [] } }))`
		noExport   = `import { Gone } from "@modelcontextprotocol/sdk/types.js"; tool({}, () => { throw new Gone() })`
	)
	table{
		zodObject: "error sdk-misuse: raw shape", twice: "error sdk-misuse: connected already",
		completion: `error undeclared-capability: "completions"`, noExport: `error sdk-misuse: "Gone"`,
	}.onRelease(t, "^1.20.0", inServer)
	table{`tool({}, done); server.server.setRequestHandler(types.ListPromptsRequestSchema, () => ({ prompts: [] }))`: ""}.onRelease(t, "0.4.0", inServer)
	table{zodObject: "warning sdk-misuse: lose its parameters", twice: "", completion: "", noExport: ""}.onRelease(t, "1.20.0", inServer)
}

func TestMisuse(t *testing.T) {
	table{
		`import { Tool, McpError } from "@modelcontextprotocol/sdk/types.js"; tool({}, (): Tool => { throw new McpError(1, "a") })`:        "",
		`tool({}, done); await server.connect(new StdioServerTransport()); await server.close()`:                                           "",
		`tool({}, done); try { server.server.setRequestHandler("ping", done) } catch {}`:                                                   "warning sdk-misuse: schema of a request",
		`import { kit } from "absent"; server.tool("a", "A", kit.shape, kit.run); server.registerResource("b", kit.address, {}, kit.read)`: "",
		`tool({}, done); server.registerResource("b", process.env.URI, {}, (uri) => ({ contents: [] }))`:                                   "warning sdk-misuse: neither a URI",
		`server.registerTool("a", "Lists the notes.", done)`:                                                                               "warning sdk-misuse: a string for its options",
		`tool({ handler: done })`: "error no-handler: every call",
		`server.tool("a", "A", { id: z.string() }, ({ id }) => say(id), { readOnlyHint: true })`: "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestNeverConnected(t *testing.T) {
	table{`main()`: "", `main`: "warning sdk-misuse: never connected", `if (process.env.SERVE) main()`: ""}.checkOn(t, model.MCP, newest, serverImports+`const server = new McpServer(info);
server.registerTool("a", { description: "A" }, done);
const main = () => server.connect(new StdioServerTransport());
§`)
}

func TestHandlerThatIsNeverSet(t *testing.T) {
	table{`setUp()`: "", `setUp`: `warning no-handler: "prompts/list" never runs`, `if (process.env.PROMPTS) setUp()`: ""}.checkOn(t, model.MCP, newest,
		serverImports+`const server = new Server(info, { capabilities: { tools: {}, prompts: {} } });
server.setRequestHandler(types.ListToolsRequestSchema, () => ({ tools: [{ name: "a", description: "A", inputSchema: { type: "object", properties: {} } }] }));
server.setRequestHandler(types.CallToolRequestSchema, done);
const setUp = () => server.setRequestHandler(types.ListPromptsRequestSchema, () => ({ prompts: [] }));
§;
await server.connect(new StdioServerTransport());`)
}

func TestPlainRoute(t *testing.T) {
	const serve = `await build().connect(t); await t.handleRequest(req, res)`
	table{
		serve: "",
		`let body = ""; for await (const chunk of req) body += chunk; req.resume(); req.headers.accept.trim(); ` + serve: "",
		`await build().connect(t)`:                                   "warning broken-handler: ends without answering",
		`await build().connect(t); await t.handleRequest(res, req)`:  "warning broken-handler: where it takes the request",
		`await build().connect(t); ` + serve:                         "error sdk-misuse: started already",
		`await build().connect(t); await t.handleRequests(req, res)`: "warning broken-handler: a request over HTTP fails",
		`try { await build().connect(t); await t.handleRequest(req.raw.req, res) } catch (error) { console.error(error) }`: "warning broken-handler: a request over HTTP fails",
	}.checkOn(t, model.MCP, newest, serverImports+`import { createServer } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
const build = () => { const made = new McpServer(info); made.registerTool("a", { description: "A" }, done); return made };
createServer(async (req, res) => { const t = new StreamableHTTPServerTransport({}); § }).listen(3000, "127.0.0.1");`)
}

func TestServerThatNeverListens(t *testing.T) {
	table{`web.listen(3000, "127.0.0.1")`: "", ``: "warning broken-handler: never listens"}.checkOn(t, model.MCP, newest, serverImports+`import { createServer } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
const web = createServer();
web.on("request", async (req, res) => {
  const server = new McpServer(info), t = new StreamableHTTPServerTransport({});
  server.registerTool("a", { description: "A" }, done);
  await server.connect(t);
  await t.handleRequest(req, res);
});
§`)
}

func TestSlipThatIsOnlyLogged(t *testing.T) {
	table{
		`await server.connect(new StdioServerTransport())`: "",
		`await server.listen(new StdioServerTransport())`:  "warning broken-handler: start-up fails",
		`server.setRequestHandler(types.ListResourcesRequestSchema, () => ({ resources: ["a"].mapp(String) })); await server.connect(new StdioServerTransport())`: "warning broken-handler: resources/list",
	}.checkOn(t, model.MCP, newest, serverImports+`const server = new Server(info, { capabilities: { tools: {}, resources: {} } });
server.setRequestHandler(types.ListToolsRequestSchema, () => ({ tools: [{ name: "a", description: "A", inputSchema: { type: "object", properties: {} } }] }));
server.setRequestHandler(types.CallToolRequestSchema, done);
(async () => { § })().catch(console.error);`)
}

func TestPrintsOfAnotherServer(t *testing.T) {
	const printing = `.registerTool("b", { description: "B" }, () => { console.log("b"); return done() })`
	table{`local` + printing: "warning stdout", `remote` + printing: ""}.checkOn(t, model.MCP, newest, serverImports+`
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
const local = new McpServer(info);
const remote = new McpServer(info);
local.registerTool("a", { description: "A" }, done);
§;
await local.connect(new StdioServerTransport());
await remote.connect(new StreamableHTTPServerTransport({}));`)
	table{`sdk.createMcpHandler(() => remote(request))`: "", `remote(request)`: "warning stdout"}.checkOn(t, model.MCP, newest, `
import * as sdk from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
const done = () => ({ content: [] }), make = () => new sdk.McpServer({ name: "notes", version: "1.0.0" });
serveStdio(() => { const server = make(); server.registerTool("a", { description: "A" }, done); return server });
function remote() { const server = make(); server`+printing+`; return server }
export const route = (request) => §;`)
}

func TestProgramThatInheritsStdout(t *testing.T) {
	running := func(stdio string) string {
		return `tool({}, () => { execSync("git status", { stdio: ` + stdio + ` }); return done() })`
	}
	table{running(`"inherit"`): "warning stdout: inherits", running(`["ignore", 2, 2]`): ""}.checkOn(t, model.MCP, newest, inServer)
}

func TestSharedServer(t *testing.T) {
	const frame = serverImports + `import express from "express";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
const build = () => { const made = new McpServer(info); made.registerTool("a", { description: "A" }, done); return made };
const app = express(), open = (sessionIdGenerator) => new StreamableHTTPServerTransport({ sessionIdGenerator });
const route = (serve) => app.post("/mcp", async (req, res) => { const t = open(); await serve(t, res); await t.handleRequest(req, res) });
§;
app.listen(3000, "127.0.0.1");`
	sessions := func(generator string) string {
		return `import { randomUUID } from "node:crypto"; const kept = new Map(); app.post("/mcp", async (req, res) => {
let t = kept.get(req.headers["mcp-session-id"]);
if (!t) { t = new StreamableHTTPServerTransport({ sessionIdGenerator: ` + generator + `, onsessioninitialized: (id) => kept.set(id, t) }); await build().connect(t) }
await t.handleRequest(req, res) })`
	}
	const shared = `const one = build(); route((t) => one.connect(t))`
	table{
		shared: "error shared-server: the second client fails",
		`app.post("/mcp", async (req, res) => { const t = open(() => "id"); await build().connect(t); await t.handleRequest(req, res) })`: "warning shared-server: second request",
		sessions("() => randomUUID()"):       "",
		sessions("async () => randomUUID()"): "warning broken-handler: does not return a string",
		`route((t) => build().connect(t))`:   "",
		`route((t) => { const made = build(); made.absent.start(); return made.connect(t) })`:                                                 "warning broken-handler: before its server is connected",
		`route(async (t) => { try { const made = build(); JSON.parse("{"); await made.connect(t) } catch (error) { console.error(error) } })`: "warning broken-handler: before its server is connected",
		`route((t) => { console.error(new Error("a")); return build().connect(t) })`:                                                          "",
		`let one; route((t) => (one ??= build()).connect(t))`:                                                                                 "error shared-server",
		`const one = build(); route((t, res) => { res.on("close", () => t.close()); return one.connect(t) })`:                                 "warning shared-server: at once",
		`const one = build(); app.get("/sse", (req, res) => one.connect(new SSEServerTransport("/m", res)))`:                                  "warning shared-server: at once",
		`const t = open(); await build().connect(t); app.post("/mcp", (req, res) => t.handleRequest(req, res))`:                               "error shared-server: stateless",
		`const t = open(() => "id"); await build().connect(t); app.post("/mcp", (req, res) => t.handleRequest(req, res))`:                     "warning shared-server: only the first client",
	}.checkOn(t, model.MCP, newest, frame)
	table{
		`const one = build(); export default createMcpHandler(() => one)`: "warning shared-server: at once",
		`export default createMcpHandler(build)`:                          "",
	}.checkOn(t, model.MCP, newest, `import { McpServer, createMcpHandler } from "@modelcontextprotocol/server";
function build() {
  const made = new McpServer({ name: "notes", version: "1.0.0" });
  made.registerTool("a", { description: "A" }, () => ({ content: [] }));
  return made;
}
§`)
	behindFlag := strings.NewReplacer("§;", `if (process.argv.includes("--http")) { §;`, `"127.0.0.1");`, `"127.0.0.1") } else await build().connect(new StdioServerTransport())`)
	table{shared: "warning shared-server: the second client fails", `route((t) => build().connect(t))`: ""}.checkOn(t, model.MCP, newest, behindFlag.Replace(frame))
	table{shared: "warning shared-server: wrong client"}.onRelease(t, "1.25.0", frame)
}

func TestServerResults(t *testing.T) {
	const counted = `tool({ inputSchema: { a: z.number(), b: z.number() }, outputSchema: { n: z.number() } }, ({ a, b }) => `
	table{
		counted + `({ ...done(), structuredContent: { n: a + b } }))`:                                                                 "",
		counted + `({ ...done(), structuredContent: { n: a + " of " + b } }))`:                                                        `error wrong-result: a string as "n"`,
		counted + `({ ...done(), structuredContent: a > b ? { n: 1 } : { m: 1 } }))`:                                                  `warning wrong-result: without "n"`,
		counted + `a > b ? done() : { ...done(), structuredContent: { n: 1 } })`:                                                      `warning wrong-result: no "structuredContent"`,
		counted + `a > b ? { ...done(), isError: true } : { ...done(), structuredContent: { n: 1 } })`:                                "",
		counted + `({ ...done(), structuredContent: { ...JSON.parse(execSync("count")), n: Math.max(a, b) } }))`:                      "",
		`tool({}, () => ({ content: [process.env.A && { type: "text", text: "a" }].filter(Boolean) }))`:                               "",
		`tool({}, () => ({ ...done(), is_error: true }))`:                                                                             `warning wrong-result: "is_error"`,
		`const pick = (n) => { switch (n) { case "a": return done() } }; tool({}, () => { return pick(process.env.A) })`:              "",
		`tool({}, () => { try { return say("" + execSync("count")) } catch (error) { console.error(error) } })`:                       "warning wrong-result: nothing",
		`import { fail } from "absent"; tool({}, () => { try { return say("" + execSync("count")) } catch (error) { fail(error) } })`: "",
		counted + `({ ...done(), structuredContent: { n: JSON.stringify(3) } }))`:                                                     `warning wrong-result: a string as "n"`,
		`tool({}, () => ({ result: 1 }))`: `warning wrong-result: without "content"`,
		`tool({}, () => ({ content: [{ type: "image", mimeType: "image/png", data: "data:image/png;base64," + execSync("draw") }] }))`: `error wrong-result: "data"`,
		`tool({}, () => "a"); server.server.setRequestHandler(types.CallToolRequestSchema, done)`:                                      "warning wrong-result: a string",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestUnhandledTool(t *testing.T) {
	table{
		`return say({ note_list: () => "a", note_cuont: () => "b" }[name]())`:                                                                             `warning broken-handler: "note_count"`,
		`if (name === "note_list") return done(); throw new Error(name)`:                                                                                  `error unhandled-tool: "note_count"`,
		`if (name === "note_list") return done(); return { ...say("No such tool"), isError: true }`:                                                       `error unhandled-tool: "note_count"`,
		`return { note_list: done, note_count: done }[name]()`:                                                                                            "",
		`const labels = { note_count: "Count" }, run = { note_list: done, note_cuont: done }[name]; if (run) return run(); throw new Error(labels[name])`: `warning unhandled-tool: "note_count"`,
		`return { note_list: done, note_count() { throw new Error("Not yet") } }[name]()`:                                                                 "",
		`if (name === "note_list") return done(); if (name === "note_count") done(); throw new Error("Unknown tool " + name)`:                             "warning unhandled-tool: returns nothing",
		`if (name.startsWith("note_")) return done(); throw new Error(name)`:                                                                              "",
		`if (name === "note_count") throw new Error("Not yet"); return done()`:                                                                            "",
	}.checkOn(t, model.MCP, newest, inCallHandler)
}

func TestHints(t *testing.T) {
	const (
		reads = `tool({ annotations: { readOnlyHint: true } }, async () => { `
		adds  = `tool({ annotations: { destructiveHint: false } }, async () => { `
		end   = `; return done() })`
	)
	table{
		reads + `writeFileSync("/srv/notes.json", "[]")` + end:                                         "warning wrong-hint: writes a file",
		reads + `writeFileSync("/srv/cache/notes.json", "[]")` + end:                                   "",
		reads + `rmSync("/srv/" + Math.random().toString(36) + ".png")` + end:                          "",
		reads + `rmSync(process.env.NOTES + "/all.json")` + end:                                        "warning wrong-hint: deletes a file",
		reads + `execFileSync("git", ["push", "origin"])` + end:                                        "warning wrong-hint: runs git push",
		reads + `execFileSync("git", ["-C", "/srv/notes", "push"])` + end:                              "warning wrong-hint: runs git push",
		reads + `execSync("cd " + process.env.NOTES + " && sudo git commit")` + end:                    "warning wrong-hint: runs git commit",
		reads + `execSync("git clean -nd")` + end:                                                      "",
		reads + `(await import("node:fs")).copyFileSync("/srv/a.json", "/srv/notes.json")` + end:       "warning wrong-hint: writes a file",
		reads + `(await import("node:fs")).copyFileSync("/srv/a.json", "/srv/" + Math.random())` + end: "",
		reads + `execFileSync("git", ["log", "push"])` + end:                                           "",
		reads + `await fetch("https://a.example", { method: "PATCH" })` + end:                          "warning wrong-hint: PATCH",
		adds + `writeFileSync("/srv/notes.json", "[]")` + end:                                          "",
		adds + `rmSync("/srv/notes.json")` + end:                                                       "warning wrong-hint: deletes a file",
		adds + `execSync("kubectl delete pod notes")` + end:                                            "warning wrong-hint: runs kubectl delete",
		`tool({}, () => { rmSync("/srv/notes.json")` + end:                                             "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestUnflaggedFailure(t *testing.T) {
	table{
		`tool({}, () => process.env.KEY ? done() : say("Error: no key is set"))`:                                                   "warning unflagged-failure",
		"const why = () => process.env.A ? 'It is down.' : 'No key is set.'; tool({}, () => say(`Error listing notes: ${why()}`))": "warning unflagged-failure",
		`tool({}, () => say("Errors in the log: " + execSync("count")))`:                                                           "",
		`tool({}, () => say("The build reported an error: none"))`:                                                                 "",
	}.checkOn(t, model.MCP, newest, inServer)
}

func TestStrayKeysOfServers(t *testing.T) {
	table{
		`tool({ parameters: { id: z.string() } }, done)`:      `warning unknown-key: "parameters"`,
		`tool({ readOnlyHint: true }, done)`:                  `warning unknown-key: "readOnlyHint"`,
		`tool({ inputSchema: {}, limit: z.number() }, done)`:  `warning unknown-key: "limit"`,
		`tool({ inputSchema: {}, kept: z.object({}) }, done)`: "",
		`tool({ icons: [] }, done)`:                           `warning unknown-key: "icons"`,
		`tool({ category: "notes", name: "a" }, done)`:        "",
		`tool({ schema: 1, inputSchema: {} }, done)`:          "",
		`server.registerTool("a", {}, done)`:                  "note no-description",
	}.checkOn(t, model.MCP, newest, inServer)
}
