import { McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const server = new McpServer({ name: "shelf", version: "2.0.0", icons: [{ src: "https://shelf.example/icon.png", sizes: ["48x48"] }] });

server.registerTool(
  "book_find",
  {
    description: "Finds a book.",
    inputSchema: z.object({ words: z.string() }),
    outputSchema: z.object({ books: z.array(z.object({ title: z.string(), pages: z.number().int() })) }),
    icons: [{ src: "https://shelf.example/find.png", theme: "dark" }],
  },
  async ({ words }, context) => {
    context.mcpReq.signal.throwIfAborted();
    return { content: [{ type: "text", text: `Found ${words}` }], structuredContent: { books: [{ title: "Emma", pages: 474 }] } };
  },
);
server.registerTool("book_read", { description: "Reads aloud.", annotations: { openWorldHint: false } }, async () => ({
  content: [{ type: "audio", data: "AAAA", mimeType: "audio/wav" }],
}));
server.registerPrompt("book_pick", { title: "Pick", argsSchema: z.object({ mood: z.string() }) }, ({ mood }) => ({
  messages: [{ role: "user", content: { type: "text", text: `Something ${mood}` } }],
}));
server.registerResource("book", new ResourceTemplate("shelf://books/{id}", { list: undefined }), { title: "A book" }, async (uri) => ({
  contents: [{ uri: uri.href, text: "Emma" }],
}));

await server.connect(new StdioServerTransport());
