import { createServer } from "node:http";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { McpServer } from "@modelcontextprotocol/server";

createServer(async (request, response) => {
  const server = new McpServer({ name: "relay", version: "1.0.0" });
  server.registerTool("relay_state", { title: "State", description: "Tells the state." }, async (context) => ({
    content: [{ type: "text", text: `Stopped: ${context.mcpReq.signal.aborted}` }],
  }));
  const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await server.connect(transport);
  await transport.handleRequest(request, response);
}).listen(7311, "127.0.0.1");
