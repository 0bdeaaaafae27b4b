package security_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestOpenHTTPServer(t *testing.T) {
	const listen, open = "app.listen(4310);", "warning open-http-server: no check of Host"
	server := func(check, rest string) rule.Example {
		return rule.Example{"src/index.ts": `import express from "express";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
export const app = express();
const server = new McpServer({ name: "notes", version: "1.0.0" });
server.tool("note_list", "Lists notes.", () => ({ content: [] }));
app.get("/sse", (req, res) => { ` + check + `; server.connect(new SSEServerTransport("/messages", res)); });
` + rest}
	}
	const compares = "if (!isSameSite(req.headers.origin, req.headers.host)) return"
	linttest.Run(t, model.MCP, "security/", map[string]linttest.Case{
		"nothing":         {Files: server("", listen), Want: open},
		"a comment":       {Files: server("/* check req.headers.origin */", listen), Want: open},
		"builds its URL":  {Files: server("new URL(req.url, `http://${req.headers.host}`)", listen), Want: open},
		"echoes":          {Files: server(`res.setHeader("Access-Control-Allow-Origin", req.headers.origin)`, listen), Want: open},
		"sends a token":   {Files: server(`const headers = {}; headers["Authorization"] = "Bearer"`, listen), Want: open},
		"origin and host": {Files: server(compares, "function isSameSite(a, b) { return new URL(a).host === b; }"+listen), Want: "warning open-http-server: only against Host"},

		"local host too":  {Files: server(compares, `function isSameSite(a, b) { return b === "localhost"; }`+listen)},
		"origin":          {Files: server(`if (req.get("Origin")) return`, listen)},
		"host":            {Files: server(`const { host } = req.headers; if (host !== "localhost") return`, listen)},
		"key":             {Files: server(`if (req.headers["x-api-key"] !== process.env.KEY) return`, listen)},
		"middleware":      {Files: server("", `import { requireAuth } from "sessions"; app.use(requireAuth());`+listen)},
		"does not listen": {Files: server("", "")},
	})
}
