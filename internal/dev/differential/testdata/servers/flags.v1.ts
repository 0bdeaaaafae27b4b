import * as http from "node:http";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";

abstract class BaseTool {
  abstract definition: Tool;
  abstract execute(input: any): Promise<string>;
}

const flags: Record<string, boolean> = { beta: false };

class SetFlag extends BaseTool {
  definition: Tool = {
    name: "set_flag",
    description: "Turns a feature flag on or off.",
    inputSchema: { type: "object", properties: { flag: { type: "string" }, on: { type: "boolean" } }, required: ["flag", "on"] },
  };
  async execute(input: { flag: string; on: boolean }) {
    flags[input.flag] = input.on;
    return `${input.flag} turned ${input.on ? "on" : "off"}`;
  }
}

class ListFlags extends BaseTool {
  definition: Tool = { name: "list_flags", description: "Lists the flags.", inputSchema: { type: "object", properties: {} }, annotations: { readOnlyHint: true } };
  async execute() {
    return JSON.stringify(flags, null, 2);
  }
}

const registry: BaseTool[] = [new SetFlag(), new ListFlags()];

function makeServer() {
  const server = new Server({ name: "flags", version: "2.1.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: registry.map((tool) => tool.definition) }));
  server.setRequestHandler(CallToolRequestSchema, async (request) => {
    const tool = registry.find((candidate) => candidate.definition.name === request.params.name);
    if (!tool) throw new Error(`No tool ${request.params.name}`);
    const text = await tool.execute(request.params.arguments);
    return { content: [{ type: "text", text }] };
  });
  return server;
}

http.createServer(async (req, res) => {
  const { pathname } = new URL(req.url ?? "/", "http://localhost");
  if (pathname === "/health") return void res.end("ok");
  const server = makeServer();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  res.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(req, res);
}).listen(4000, "127.0.0.1");
