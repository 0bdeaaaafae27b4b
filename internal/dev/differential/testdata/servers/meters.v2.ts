import { Server, type CallToolResult } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

type Handler = (args: Record<string, unknown>) => Promise<CallToolResult>;

const readMeter: Handler = async (args) => {
  const reading = { meter: String(args.meter), value: 12.5, at: new Date().toISOString() };
  return { content: [{ type: "text", text: JSON.stringify(reading) }], structuredContent: reading };
};

const resetMeter: Handler = async (args) => ({ content: [{ type: "text", text: `Reset ${args.meter}` }] });

const inputSchema = { type: "object" as const, properties: { meter: { type: "string", description: "Its label" } }, required: ["meter"] };

const registry: Record<string, { description: string; handler: Handler }> = {
  meter_read: { description: "Reads a meter.", handler: readMeter },
  meter_reset: { description: "Resets a meter.", handler: resetMeter },
};

class MeterServer {
  private readonly server = new Server({ name: "meters", version: "1.0.0" }, { capabilities: { tools: { listChanged: false } } });

  private setUp(): void {
    this.server.setRequestHandler("tools/list", () => ({
      tools: Object.entries(registry).map(([name, { description }]) => ({ name, description, inputSchema })),
    }));
    this.server.setRequestHandler("tools/call", (request) => registry[request.params.name].handler(request.params.arguments ?? {}));
  }

  async start(): Promise<void> {
    this.setUp();
    await this.server.connect(new StdioServerTransport());
  }
}

await new MeterServer().start();
