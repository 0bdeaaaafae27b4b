import { McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { randomUUID } from "node:crypto";
import * as z from "zod";

const Event = z.object({ id: z.string(), title: z.string(), starts: z.string(), guests: z.array(z.string()), minutes: z.number() });

async function create(title: string, minutes: number) {
  const guests = new Set<string>(["me"]);
  return { id: randomUUID(), title, starts: new Date().toISOString(), guests: Array.from(guests), minutes };
}

const server = new McpServer({ name: "events", version: "0.3.0", icons: [{ src: "https://events.example/icon.png", sizes: ["48x48"] }] });
server.registerTool(
  "event_create",
  { title: "Create", description: "Creates an event.", inputSchema: z.object({ title: z.string(), minutes: z.number().default(30) }), outputSchema: Event },
  async ({ title, minutes }) => {
    const event = await create(title, minutes);
    return { content: [{ type: "text" as const, text: JSON.stringify(event, null, 2) }], structuredContent: event };
  },
);
server.registerTool("event_length", { description: "Repeats a length.", inputSchema: z.object({ minutes: z.number() }) }, ({ minutes }) => ({
  content: [{ type: "text", text: `${minutes}` }],
}));
server.registerResource("day", new ResourceTemplate("events://{day}", { list: undefined }), { mimeType: "text/plain" }, async (uri, { day }) => ({
  contents: [{ uri: uri.toString(), text: `Nothing on ${day}` }],
}));
await server.connect(new StdioServerTransport());
