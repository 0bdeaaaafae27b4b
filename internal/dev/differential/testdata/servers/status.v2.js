import { createServer } from "node:http";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const check = async (service) => ({ service, healthy: true });

function getServer() {
  const server = new McpServer({ name: "status", version: "1.0.0" });
  server.registerTool("status_check", { description: "Checks a service.", inputSchema: z.object({ service: z.enum(["web", "mail"]) }) }, async ({ service }) => {
    const report = await check(service);
    return { content: [{ type: "text", text: report.healthy ? "Up" : "Down" }] };
  });
  return server;
}

createServer(async (req, res) => {
  try {
    const server = getServer();
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(req, res);
  } catch (error) {
    console.error("Request failed:", error);
    res.writeHead(500).end();
  }
}).listen(7313, "127.0.0.1");
