import http from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

const QUOTES = [{ by: "Anon", words: "Less is more" }, { by: "Trad", words: "Time flies" }];

function createServer(options) {
  const server = new McpServer({ name: options.name, version: "1.0.0" });
  server.tool("quote_list", "Lists the quotations.", { limit: z.number() }, async ({ limit }) => ({
    content: QUOTES.slice(0, limit).map((quote) => ({ type: "text", text: quote.words })),
  }));
  server.prompt("quote_explain", { words: z.string() }, ({ words }) => ({ messages: [{ role: "user", content: { type: "text", text: words } }] }));
  return server;
}

const listener = http.createServer(async (req, res) => {
  if (req.method !== "POST") return res.writeHead(405).end();
  const server = createServer({ name: "quotes" });
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  res.on("close", () => transport.close());
  await server.connect(transport);
  await transport.handleRequest(req, res);
});
listener.listen(7311, "127.0.0.1");
