import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

function build() {
  const server = new McpServer({ name: "web", version: "1.0.0" });
  server.registerTool("ping", { description: "Answers." }, async (extra) => ({ content: [{ type: "text", text: `Stopped: ${extra.signal.aborted}` }] }));
  return server;
}

createServer(async (request, response) => {
  const server = build();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await server.connect(transport);
  await transport.handleRequest(request, response);
}).listen(7310, "127.0.0.1");
