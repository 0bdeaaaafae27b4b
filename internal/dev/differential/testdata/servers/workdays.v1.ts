import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema, type CallToolResult, type Tool } from "@modelcontextprotocol/sdk/types.js";

type Handler = (args: Record<string, unknown>) => CallToolResult;
const registry = new Map<string, { tool: Tool; handler: Handler }>();

const reply = (text: string, isError = false): CallToolResult => ({ content: [{ type: "text", text }], isError });
const isWeekend = (date: Date): boolean => [0, 6].includes(date.getUTCDay());

function add(tool: Tool, handler: Handler): void {
  registry.set(tool.name, { tool, handler });
}

add({ name: "deadline", description: "The date some working days from now", inputSchema: { type: "object", properties: { days: { type: "integer" } }, required: ["days"] } }, (args) => {
  const days = Number(args.days);
  if (!Number.isInteger(days) || days < 0 || days > 1000) return reply("days must be from 0 to 1000", true);
  const date = new Date();
  for (let i = 0; i < days; i++) {
    date.setUTCDate(date.getUTCDate() + 1);
    if (isWeekend(date)) date.setUTCDate(date.getUTCDate() + 2);
  }
  return reply(date.toISOString().split("T")[0]);
});

add({ name: "working_today", description: "Whether today counts as a working day", inputSchema: { type: "object" } }, () => reply(isWeekend(new Date()) ? "no" : "yes"));

async function onRequest(req: IncomingMessage, res: ServerResponse): Promise<void> {
  if (req.method !== "POST") {
    res.writeHead(405, { Allow: "POST" }).end();
    return;
  }
  const server = new Server({ name: "workdays", version: "1.0.3" }, { capabilities: { tools: { listChanged: false } } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...registry.values()].map((entry) => entry.tool) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const entry = registry.get(params.name);
    return entry ? entry.handler(params.arguments ?? {}) : reply(`Unknown tool ${params.name}`, true);
  });
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  res.on("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(req, res);
}

createServer(onRequest).listen(7300, "127.0.0.1");
