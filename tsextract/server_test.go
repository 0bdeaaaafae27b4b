package tsextract_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

// serverHeader imports SDK 1. Its serve makes a server with a tool for each name.
const serverHeader = `import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
const info = { name: "s", version: "1.0.0" }, reply = () => ({ content: [] });
function serve(...names: string[]) {
	const made = new McpServer(info);
	const add = made.registerTool.bind(made);
	for (const name of names) add(name, {}, reply);
	made.connect(new StdioServerTransport());
	return made;
}
`

// extractServer takes a fresh checkout: TypeScript source, with no build and nothing installed.
func extractServer(contents map[string]string) *model.Code {
	all := map[string]string{"package.json": `{"bin": "dist/index.js", "dependencies": {"zod": "^3.25.0"}}`}
	maps.Copy(all, contents)
	fsys := files.InMemory(all)
	packageJSON, _ := fsys.Read("package.json")
	return tsextract.Extract(tsextract.Package{Files: fsys, Platforms: model.MCP, PackageJSON: manifest.Parse(packageJSON)})
}

type serverCases map[string]struct{ body, want string }

func (cases serverCases) run(t *testing.T, others map[string]string) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			contents := map[string]string{"src/index.ts": serverHeader + c.body}
			maps.Copy(contents, others)
			code := extractServer(contents)
			if got := outline(code); got != c.want {
				t.Errorf("got %q, want %q; gaps: %v", got, c.want, code.Gaps)
			}
		})
	}
}

func TestServerStyles(t *testing.T) {
	const listing = `new Server(info).setRequestHandler(ListToolsRequestSchema, `
	serverCases{
		"older methods": {`const s = serve(); s.tool("a", reply); s.prompt("p", reply); s.resource("r", "x://r", reply);`, "a prompt:p resource:r"},
		"newer methods": {`const s = serve("a"); s.registerPrompt("p", {}, reply);
			s.registerResource("r", new ResourceTemplate("x://{id}", {}), {}, reply);`, "a prompt:p resource:r"},
		"task":              {`serve().experimental.tasks.registerToolTask("a", {}, { createTask: reply });`, "a"},
		"subclass":          {`new (class extends McpServer { constructor() { super(info); this.tool("a", reply); } })();`, "a"},
		"disabled, removed": {`const s = serve("a"); s.tool("b", reply).disable(); s.tool("c", reply).remove();`, "a b?"},
		"renamed":           {`serve().tool("a", reply).update({ name: "b" });`, "b"},
		"once initialized":  {`const s = serve("a"); s.server.oninitialized = () => s.tool("b", reply);`, "a b"},
		"one for a session": {`for (const session of [1, 2]) serve("a");`, "a"},
		"request handler":   {listing + `async () => ({ tools: [{ name: "a" }] }));`, "a"},
		"pages":             {listing + `({ params }) => params.cursor ? { tools: [{ name: "b" }] } : { tools: [{ name: "a" }], nextCursor: "2" });`, "a b"},
		"list from the net": {`const s = new Server(info); s.setRequestHandler(ListToolsRequestSchema, async () => (await fetch("x")).json());`, "gap[s.setRequestHandler]"},
		"version 2": {`import * as v2 from "@modelcontextprotocol/server"; import { serveStdio } from "@modelcontextprotocol/server/stdio";
			serveStdio(() => { const s = new v2.McpServer(info); s.registerTool("a", {}, reply); return s; });`, "a"},
		"version 2 handler": {`import * as v2 from "@modelcontextprotocol/server";
			new v2.Server(info).setRequestHandler("tools/list", () => ({ tools: [{ name: "a" }] }));`, "a"},
		"fastmcp": {`import { FastMCP } from "fastmcp"; const s = new FastMCP(info);
			s.addTools([{ name: "a", execute: reply }, { name: "b", execute: reply }]); s.removeTool("b"); s.start();`, "a"},
		"parameter decorator":   {`const mark = () => {}; class Tools { constructor(@mark name = "a") { serve(name); } } new Tools();`, "a"},
		"handed to a package":   {`import { addTools } from "kit"; addTools(serve("a"));`, "a gap[addTools]"},
		"inside a handler":      {`const s = serve(); s.tool("a", () => s.tool("b", reply));`, "a b?"},
		"leftover definition":   {`import "./leftover.js"; serve("a"); process.env.DEBUG;`, "a"},
		"leftover, loaded late": {`await import("./late.js"); serve("a"); process.env.DEBUG;`, "a"},
		"nothing offered":       {`serve();`, "gap[McpServer]"},
		"no server":             {``, "gap[]"},
	}.run(t, map[string]string{
		"src/leftover.ts": `export const old = { name: "old", description: "d", inputSchema: {} };`,
		"src/late.ts":     `import "./leftover.js";`,
	})
}

func TestStartUp(t *testing.T) {
	serverCases{
		"required variables": {`for (const name of ["API_KEY", "API_URL"]) if (!process.env[name]) { console.error(name + " is required"); process.exit(1); }
			new URL(process.env.API_URL); serve("a");`, "a"},
		"variables through Zod": {`z.object({ API_TOKEN: z.string() }).parse(process.env); serve("a");`, "a"},
		"formats through Zod": {`z.object({ API_TOKEN: z.string().min(32).startsWith("sk-"), API_MODE: z.enum(["live"]), API_ACCOUNT: z.coerce.number() })
			.parse(process.env); serve("a");`, "a"},
		"complaint as an object": {`const parsed = z.object({ REGION: z.string() }).safeParse(process.env);
			if (!parsed.success) { console.error("Invalid:", parsed.error.issues); process.exit(1); } serve(parsed.data.REGION && "a");`, "a"},
		"folder of modules": {`import { readdirSync } from "node:fs";
			for (const name of readdirSync(new URL("./tools", import.meta.url))) if (name.endsWith(".js")) serve((await import("./tools/" + name)).name);`, "t"},
		"folder of sources": {`import { readdirSync } from "node:fs"; const extension = import.meta.url.endsWith(".ts") ? ".ts" : ".js";
			for (const name of readdirSync(new URL("./tools", import.meta.url))) if (name.endsWith(extension)) serve((await import("./tools/" + name)).name);`, "t"},
		"tools in an unknown folder": {`import { readdirSync } from "node:fs"; import { folder } from "kit";
			const s = new McpServer(info), add = (name) => s.tool(name, reply);
			add("a"); for (const name of readdirSync(folder)) add(name); s.connect(new StdioServerTransport());`, "a gap[readdirSync]"},
		"read from a deeper output": {`import { createRequire } from "node:module"; import { readFileSync } from "node:fs";
			serve(createRequire(import.meta.url)("../../names.json")[0], JSON.parse(readFileSync(new URL("../../names.json", import.meta.url), "utf8"))[1]);`, "a b"},
		"exported agent":     {`import { McpAgent } from "agents/mcp"; export class NotesMCP extends McpAgent { async init() { serve("a"); } }`, "a"},
		"exported worker":    {`export default { fetch() { serve("a"); } };`, "a"},
		"a command's helper": {`export const preview = () => serve("a");`, "gap[]"},
		"format of a key":    {`if (!process.env.API_KEY?.startsWith("sk-")) { console.error("bad key"); process.exit(1); } serve("a");`, "a"},
		"behind a variable":  {`const s = serve("a"); if (process.env.ADMIN) s.tool("b", reply);`, "a b?"},
		"behind an unknown member": {`import { Login } from "kit"; const s = serve("a"), isIn = (login) => !!login.session;
			((login) => isIn(login) && s.tool("b", reply))(new Login());`, "a b?"},
		"dotenv":         {`import dotenv from "dotenv"; dotenv.config(); serve("a");`, "a"},
		"positional":     {`if (process.argv.length < 3) { console.error("give a folder"); process.exit(1); } serve("a");`, "a"},
		"flag for stdio": {`process.argv.includes("--stdio") ? serve("a") : process.exit(1);`, "a"},
		"command in the usage": {`const words = ["stdio", "mcp", "serve", "server"];
			if (process.argv[2] === "start") serve("a"); else console.log("commands:\n  start  runs it");`, "a"},
		"main module": {`import { fileURLToPath } from "node:url";
			if (process.argv[1] === fileURLToPath(import.meta.url) && import.meta.main) serve("a");`, "a"},
		"file of the package": {`import { readFileSync } from "node:fs";
			serve(...JSON.parse(readFileSync(new URL("../names.json", import.meta.url), "utf8")));`, "a b"},
		"dynamic import":   {`serve((await import("./name.js")).name);`, "a"},
		"exported factory": {`export default ({ config }) => serve("a").server;`, "a"},
		"HTTP request":     {`import express from "express"; express().post("/mcp", (request) => request.body.method === "initialize" && serve("a"));`, "a"},
		"waits and sleeps": {`import http from "node:http"; const listen = () => new Promise((done) => http.createServer().listen(0, done));
			await listen(); await new Promise((done) => setTimeout(done, 3000)); await listen(); serve("a");`, "a"},
		"first message": {`process.stdin.on("data", (chunk) => {
			const line = Buffer.concat([chunk]).subarray(0, chunk.indexOf("\n")).toString("utf8"); serve(JSON.parse(line).method); });`, "initialize"},
		"fails once connected": {`serve("a"); if ((await fetch("x")).status !== 200) process.exit(1);`, "a"},
	}.run(t, map[string]string{"names.json": `["a", "b"]`, "src/name.ts": `export const name = "a";`, "src/tools/t.ts": `export const name = "t";`})
}

func TestArgumentParsers(t *testing.T) {
	const start = `const start = (options) => serve(options.name, ...(options.admin ? ["b"] : []));` + "\n"
	cases := serverCases{}
	for name, body := range map[string]string{
		"commander":  `import { program } from "commander"; program.command("serve").option("--admin").option("--name <n>", "", "a").action(start); program.parse();`,
		"yargs":      `import yargs from "yargs"; start(yargs().option("admin", {}).option("name", { default: "a" }).strict().parseSync());`,
		"parseArgs":  `import { parseArgs } from "node:util"; start(parseArgs({ options: { admin: {}, name: { default: "a" } } }).values);`,
		"minimist":   `import minimist from "minimist"; start(minimist([], { default: { name: "a" } }));`,
		"arg":        `import arg from "arg"; const args = arg({}); start({ name: args["--name"] ?? "a", admin: args["--admin"] });`,
		"meow":       `import meow from "meow"; start(meow("help", { flags: { admin: {}, name: { default: "a" } } }).flags);`,
		"cleye":      `import { cli } from "cleye"; start(cli({ flags: { admin: Boolean, name: { default: "a" } } }).flags);`,
		"citty":      `import { runMain } from "citty"; runMain({ subCommands: { serve: () => ({ args: { name: { default: "a" } }, run: ({ args }) => start(args) }) } }); ["serve"];`,
		"definition": `import parse from "command-line-args"; start(parse([{ name: "admin" }, { name: "name", defaultValue: "a" }]));`,
	} {
		cases[name] = struct{ body, want string }{start + body, "a"}
	}
	cases.run(t, nil)
}

func TestWithoutSDK(t *testing.T) {
	const answer = `import readline from "node:readline";
		const results = { initialize: { serverInfo: { name: "s" } }, "tools/list": { tools: [{ name: "a", inputSchema: {} }] } };
		async function answer(line) { const { id, method } = JSON.parse(line); if (id) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] })); }
		`
	for _, input := range []string{
		`readline.createInterface({ input: process.stdin }).on("line", answer);`,
		`for await (const line of readline.createInterface(process.stdin)) await answer(line);`,
		`process.stdin.setEncoding("utf8").on("data", (text) => text.split("\n").filter(Boolean).forEach(answer));`,
		`for await (const chunk of process.stdin) answer(chunk.toString());`,
	} {
		code := extractServer(map[string]string{"src/index.ts": answer + input})
		// The gap is for its handlers.
		if outline(code) != "a gap[]" || code.Definitions[0].Span.Text() != `"a"` || !code.Servers[0].Stdio || code.Servers[0].Refusals != nil {
			t.Errorf("%s: got %q; gaps: %v", input, outline(code), code.Gaps)
		}
	}
}

func TestServerLayouts(t *testing.T) {
	// Only the names of methods and fields are left of a minified SDK.
	const inlined = `class P { _requestHandlers = new Map; assertCanSetRequestHandler() {} setRequestHandler() {} connect() {} }
		class M { _registeredTools = {}; server = new P; setToolRequestHandlers() {} tool(n) { this._registeredTools[n] = { enabled: true }; } }
		new M().tool("a", () => {});`
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"neither source nor build": {nil, `no-entry["dist/index.js"]`},
		"inlined SDK":              {map[string]string{"dist/index.js": inlined}, "a"},
		"CommonJS": {map[string]string{"dist/index.js": `const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
			if (require.main === module) new McpServer({}).tool("a", () => {});`}, "a"},
		"constant of the bundler": {map[string]string{"src/index.ts": serverHeader + `serve(__NAME__);`, "dist/index.js": inlined}, "a"},
		"the command that says mcp": {map[string]string{
			"package.json": `{"bin": {"setup": "setup.js", "notes-mcp": "dist/index.js"}}`, "setup.js": `null.x;`, "src/index.ts": serverHeader + `serve("a");`,
		}, "a"},
		"routes of an app": {map[string]string{
			"package.json":        `{"main": "index.js"}`,
			"app/a/route.ts":      `import { createMcpHandler } from "mcp-handler"; export const POST = createMcpHandler((s) => s.tool("a", () => {}));`,
			"app/b/route.ts":      serverHeader + `export function POST() { serve("b"); }`,
			"app/b/route.test.ts": serverHeader + `serve("c");`,
		}, "a b"},
		"a route and its factory": {map[string]string{
			"package.json": `{}`, "lib/make.ts": serverHeader + `export const make = () => serve("a");`,
			"pages/api/mcp.ts": `import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
				import { make } from "../../lib/make"; export default () => { const s = make(); s.tool("b", () => {}); s.connect(new SSEServerTransport()); };`,
		}, "a b"},
		"in a page": {map[string]string{
			"package.json": `{}`,
			"src/App.tsx": serverHeader + `import { useEffect } from "react"; import "@mcp-b/transports";
				export function App() { useEffect(() => { window.name; serve("a"); }); return <p />; }`,
		}, "a"},
		"tools in a dependency": {map[string]string{
			"src/index.ts":                  `import { run } from "kit"; run();`,
			"node_modules/kit/package.json": `{"main": "index.ts", "dependencies": {"@modelcontextprotocol/sdk": "1"}}`,
			"node_modules/kit/index.ts":     serverHeader + `export const run = () => serve("a");`,
		}, "a unfollowed[run]"},
	} {
		t.Run(name, func(t *testing.T) {
			code := extractServer(c.files)
			if got := outline(code); got != c.want {
				t.Errorf("got %q, want %q; gaps: %v", got, c.want, code.Gaps)
			}
		})
	}
}

func TestOverloadsOfTool(t *testing.T) {
	const shape = `{"type":"object","properties":{"n":{"type":"number"}},"required":["n"]`
	for arguments, want := range map[string]struct {
		description string
		hasShape    bool
	}{
		`"Adds."`:                          {"Adds.", false},
		`{ n: z.number() }`:                {"", true},
		`"Adds.", { readOnlyHint: true }`:  {"Adds.", false},
		`"Adds.", { n: z.number() }, {}`:   {"Adds.", true},
		`{ n: z.number() }, { title: "" }`: {"", true},
	} {
		d := extractServer(map[string]string{"src/index.ts": serverHeader + `serve().tool("a", ` + arguments + `, reply);`}).Definitions[0]
		served := d.Converter.Input(d.Schema).JSON.JSON()
		if d.Description.Str() != want.description || strings.HasPrefix(strings.ReplaceAll(served, " ", ""), shape) != want.hasShape {
			t.Errorf("%s: got %q and %s", arguments, d.Description.Str(), served)
		}
		if d.Span.Text() != `"a"` || d.Handler.Span.Text() != "()" {
			t.Errorf("%s: the name is at %q and the handler at %q", arguments, d.Span.Text(), d.Handler.Span.Text())
		}
	}
}

// Whatever variables a server demands, its tools are found, and an optional one stays conditional.
func TestAnyRequiredVariables(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var checks strings.Builder
		for _, name := range rapid.SliceOfN(rapid.StringMatching(`[A-Z]{2,6}_[A-Z]{3,6}`), 0, 4).Draw(t, "variables") {
			exit := rapid.SampledFrom([]string{`throw new Error("%s is required");`, `console.error("Set %s"); process.exit(1);`}).Draw(t, "exit")
			fmt.Fprintf(&checks, "if (!process.env.%s) { "+exit+" }\n", name, name)
		}
		code := extractServer(map[string]string{"src/index.ts": serverHeader + checks.String() + `const s = serve("a"); if (process.env.ADMIN) s.tool("b", reply);`})
		if got := outline(code); got != "a b?" {
			t.Fatalf("got %q for\n%s", got, &checks)
		}
	})
}
