import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "notes", version: "1.0.0", title: "Notes" }, { capabilities: { logging: {} }, instructions: "Read before you write." });

server.registerTool(
  "note_get",
  { title: "Get a note", description: "Returns a note.", inputSchema: { id: z.string() }, annotations: { readOnlyHint: true }, _meta: { group: "notes" } },
  async ({ id }) => ({ content: [{ type: "text", text: `Note ${id}`, annotations: { audience: ["user"], priority: 0.5 } }] }),
);
server.registerTool(
  "note_count",
  { description: "Counts the notes.", inputSchema: { tag: z.string().optional() }, outputSchema: { count: z.number(), state: z.enum(["fresh", "stale"]) } },
  async ({ tag }) => {
    if (tag) return { content: [{ type: "text", text: "One" }], structuredContent: { count: 1, state: "stale" } };
    return { content: [{ type: "text", text: "Three" }], structuredContent: { count: 3, state: "fresh" } };
  },
);
server.tool("note_picture", "Draws the notes.", { size: z.number() }, { readOnlyHint: true }, async ({ size }) => ({
  content: [{ type: "image", data: "AAAA", mimeType: "image/png" }, { type: "resource", resource: { uri: "notes://size", text: `${size} px` } }],
  isError: false,
}));
server.registerPrompt("note_review", { description: "Reviews a topic.", argsSchema: { topic: z.string() } }, ({ topic }) => ({
  messages: [{ role: "user", content: { type: "text", text: `Review ${topic}` } }],
}));
server.registerResource("style", "notes://style", { mimeType: "text/plain", annotations: { priority: 1 } }, async (uri) => ({
  contents: [{ uri: uri.href, text: "Short." }],
}));
server.registerResource(
  "note",
  new ResourceTemplate("notes://items/{id}", { list: async () => ({ resources: [{ name: "first", uri: "notes://items/1" }] }) }),
  { description: "One note." },
  async (uri) => ({ contents: [{ uri: uri.href, blob: "AAAA", mimeType: "image/png" }] }),
);

await server.connect(new StdioServerTransport());
