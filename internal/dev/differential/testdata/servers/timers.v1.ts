import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { randomUUID } from "node:crypto";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

abstract class BaseTool {
  abstract readonly name: string;
  abstract execute(seconds: number): Promise<string>;
  register(server: McpServer) {
    server.registerTool(this.name, { description: `Runs ${this.name}.`, inputSchema: { seconds: z.number().positive() } }, async ({ seconds }) => this.wrap(await this.execute(seconds)));
  }
  protected wrap(text: string) {
    return { content: [{ type: "text" as const, text }] };
  }
}

class Deadline extends BaseTool {
  readonly name = "timer_deadline";
  async execute(seconds: number) {
    return new Date(Date.now() + seconds * 1000).toISOString();
  }
}

const sessions: Record<string, StreamableHTTPServerTransport> = {};

async function handle(req: IncomingMessage, res: ServerResponse) {
  const id = req.headers["mcp-session-id"] as string | undefined;
  if (id && sessions[id]) return sessions[id].handleRequest(req, res);
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: () => randomUUID(),
    onsessioninitialized: (session) => { sessions[session] = transport; },
  });
  const server = new McpServer({ name: "timers", version: "1.0.0" });
  new Deadline().register(server);
  await server.connect(transport);
  await transport.handleRequest(req, res);
}

createServer(handle).listen(7312, "127.0.0.1");
