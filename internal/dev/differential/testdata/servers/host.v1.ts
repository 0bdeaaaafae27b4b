import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { readdir, readFile } from "node:fs/promises";
import os from "node:os";
import { z } from "zod";

type Handler<A> = (args: A) => Promise<string>;

function guarded<A>(handler: Handler<A>) {
  return async (args: A) => {
    try {
      return { content: [{ type: "text" as const, text: await handler(args) }] };
    } catch (error) {
      return { content: [{ type: "text" as const, text: error instanceof Error ? error.message : String(error) }], isError: true };
    }
  };
}

function register(server: McpServer) {
  server.tool("host_files", "Lists the first files.", { limit: z.number().int().optional() }, guarded(async ({ limit }) => {
    const names = await readdir(new URL(".", import.meta.url));
    return names.slice(0, limit ?? 5).join(", ");
  }));
  server.tool("host_source", "Shows this program.", async () => {
    const source = await readFile(new URL(import.meta.url), "utf8");
    return { content: [{ type: "text", text: source }] };
  });
  server.registerTool("host_load", { description: "Tells the uptime.", outputSchema: { seconds: z.number(), platform: z.string() } }, async () => {
    const structuredContent = { seconds: Math.round(os.uptime()), platform: os.platform() };
    return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
  });
}

async function main() {
  const server = new McpServer({ name: "host", version: "1.4.0" });
  register(server);
  await server.connect(new StdioServerTransport());
}

await main();
