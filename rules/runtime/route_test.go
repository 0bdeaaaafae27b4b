package runtime_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

const inExpress = serverImports + `import express from "express";
import { randomUUID } from "node:crypto";
import { StreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
const app = express(), sessions = {};
async function open(options) {
  const server = new McpServer(info), transport = new Transport(options);
  server.registerTool("a", { description: "A" }, done);
  await server.connect(transport);
  return transport;
}
§;
app.listen(3000, "127.0.0.1");`

func TestExpressRoute(t *testing.T) {
	route := func(middleware, body string) string {
		return `app.post("/mcp", ` + middleware + `async (req, res, next) => { const t = await open({}); ` + body + ` })`
	}
	const parsed, lost = `app.use(express.json()); `, "warning broken-handler: a middleware has read its body"
	table{
		route("", `await t.handleRequest(req, res)`):                                       "",
		parsed + route("", `await t.handleRequest(req, res, req.body)`):                    "",
		parsed + route("", `await t.handleRequest(req, res)`):                              lost,
		route("express.json(), ", `await t.handleRequest(req, res)`):                       lost,
		route("", `await t.handleRequest(req, res)`) + "; " + parsed:                       "",
		`app.use("/api", express.json()); ` + route("", `await t.handleRequest(req, res)`): "",

		route("express.json({ verify: done }), ", `await t.handleRequest(req, res)`): "",

		route("", `await t.handleRequest(req, res)`) + `; app.post("/api/mcp-servers", (req, res) => res.json(req.body.url.trim()))`:                        "",
		`const users = new WeakMap(); ` + route("(req, res, next) => (users.set(req, {}), next()), ", `users.get(req).id; await t.handleRequest(req, res)`): "",

		route("", `res.on("close", done)`):                                                       "warning broken-handler: ends without answering",
		route("", `await t.handleRequest(req, req.body, res)`):                                   "warning broken-handler: not given the response",
		route("", `await (async () => (await t).handle(req, res))().catch(() => res.destroy())`): "warning broken-handler: a request over HTTP fails",
		route("", `res.on("close", () => t.closes()); await t.handleRequest(req, res)`):          `warning broken-handler: "closes" is not`,
		route("", `next()`): "",
		route("", `if (res.locals.user) return; res.json({})`):   "",
		route("", `res.writeHead(405); res.writeHead(500)`):      "warning broken-handler: a status already",
		route("", `res.writeHead({ Allow: "POST" }, 405).end()`): "warning node-misuse: an object as argument 1",

		route("", `req.auth.token.trim(); await t.handleRequest(req, res)`): "",
		route("", `req.headerss.accept; await t.handleRequest(req, res)`):   "warning broken-handler: a request over HTTP fails",
	}.checkOn(t, model.MCP, newest, inExpress)
}

func TestSessionThatIsNotKept(t *testing.T) {
	keeping := func(statement string) string {
		return `app.post("/mcp", async (req, res) => {
  const id = req.headers["mcp-session-id"];
  if (id && !sessions[id]) return res.status(404).end();
  const t = sessions[id] ?? await open({ sessionIdGenerator: () => randomUUID(), onsessioninitialized(id) { ` + statement + ` } });
  await t.handleRequest(req, res);
})`
	}
	table{keeping("sessions[id] = t"): "", keeping("sessions.id = t"): "warning shared-server: second request"}.checkOn(t, model.MCP, newest, inExpress)
}

func TestWaysToReadSessionID(t *testing.T) {
	route := func(id, whenUnknown string) string {
		return `import { sessionOf } from "sessions";
app.post("/mcp", async (req, res) => {
  let t = sessions[` + id + `];
  ` + whenUnknown + `
  t ??= await open({ sessionIdGenerator: () => randomUUID(), onsessioninitialized(id) { sessions[id] = t } });
  await t.handleRequest(req, res, req.body);
})`
	}
	const lost = "warning shared-server: second request"
	cases := table{}
	for id, want := range map[string]string{
		`req.headersDistinct["mcp-session-id"]?.[0]`:                   "",
		`req.headersDistinct["mcp-session"]?.[0]`:                      lost,
		`req.rawHeaders[req.rawHeaders.indexOf("mcp-session-id") + 1]`: "",
		`new Headers(req.headers).get("mcp-session-id")`:               "",
		`sessionOf({ request: req })`:                                  "",
		`sessionOf("a")`:                                               lost,
	} {
		for _, whenUnknown := range []string{"", `if (!t && !types.isInitializeRequest(req.body)) return res.status(400).end();`} {
			cases[`app.use(express.json()); `+route(id, whenUnknown)] = want
		}
	}
	cases.checkOn(t, model.MCP, newest, inExpress)
}

func TestBodyThatNothingParses(t *testing.T) {
	const route = `app.post("/mcp", async (req, res) => {
  const id = req.headers["mcp-session-id"];
  if (!id && !types.isInitializeRequest(req.body)) return res.status(400).end();
  const t = sessions[id] ?? await open({ sessionIdGenerator: () => randomUUID(), onsessioninitialized(id) { sessions[id] = t } });
  await t.handleRequest(req, res, req.body);
})`
	const refused = "warning broken-handler: no middleware has parsed"
	table{
		`app.use(express.json()); ` + route:                           "",
		`import parse from "absent"; app.use(parse()); ` + route:      "",
		`import cors from "cors"; app.use(cors()); ` + route:          refused,
		route + `; app.use(express.json())`:                           refused,
		`app.use(express.json()); ` + route + `; app.gets("/", done)`: `warning broken-handler: no "gets"`,
	}.checkOn(t, model.MCP, newest, inExpress)
}

func TestNodeHandlerOfVersion2(t *testing.T) {
	cases := map[string]linttest.Case{}
	for body, want := range (table{
		`if (isLocal(req, res)) handle(req, res)`: "",
		`if (isLocal(res, req)) handle(req, res)`: "warning broken-handler: where it takes the request",
		`handle(req, res); handle(req, res)`:      "warning broken-handler: twice",
		`if (!isLocal(req, res)) return`:          "warning broken-handler: ends without answering",
	}) {
		files := entry(`import { createServer } from "node:http";
import { McpServer, createMcpHandler } from "@modelcontextprotocol/server";
import { localhostHostValidation, toNodeHandler } from "@modelcontextprotocol/node";
const isLocal = localhostHostValidation(), handle = toNodeHandler(createMcpHandler(() => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  server.registerTool("a", { description: "A" }, () => ({ content: [] }));
  return server;
}));
createServer((req, res) => { ` + body + ` }).listen(3000, "127.0.0.1");`)
		files["package.json"] = `{"dependencies": {"@modelcontextprotocol/sdk": null, "@modelcontextprotocol/server": "2.6.0", "@modelcontextprotocol/node": "2.1.2"}}`
		cases[body] = linttest.Case{Files: files, Want: want}
	}
	linttest.Run(t, model.MCP, "runtime/", cases)
}

func TestEndOfStartUp(t *testing.T) {
	const twice = `const main = async () => { await connect(); await connect() }; `
	table{
		`process.env.PORT; connect()`: "",
		`process.env.PORT`:            "warning sdk-misuse: never connected",
		`connect().catchs(done)`:      "warning broken-handler: just after the server is connected",
		`process.env.PORT ?? 1; (async () => server.connects())().catch((error) => console.error(String(error)))`: "warning broken-handler: before the server is connected",
		twice + `main().catch(console.error)`:             "warning sdk-misuse: connected already",
		twice + `main().then(done, console.error)`:        "warning sdk-misuse: connected already",
		twice + `main().then(console.error)`:              "error sdk-misuse: connected already",
		twice + `main().catch(() => { process.exit(1) })`: "error sdk-misuse: connected already",
	}.checkOn(t, model.MCP, newest, serverImports+`const server = new McpServer(info);
server.registerTool("a", { description: "A" }, done);
function connect() { return server.connect(new StdioServerTransport()) }
§`)
}
