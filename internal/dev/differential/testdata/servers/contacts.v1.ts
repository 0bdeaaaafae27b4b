import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";

class Directory {
  async lookUp(name: string): Promise<{ name: string; phone: string }> {
    return { name, phone: "555 0100" };
  }
}

function textResult(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

const addContactTools = (server: McpServer, directory: Directory) => {
  server.registerTool(
    "contact_find",
    { title: "Find", description: "Finds a contact.", inputSchema: { name: z.string() }, outputSchema: { name: z.string(), phone: z.string() }, annotations: { readOnlyHint: true } },
    async ({ name }) => {
      const contact = await directory.lookUp(name);
      return { content: [{ type: "text", text: `${contact.name}: ${contact.phone}` }], structuredContent: contact };
    },
  );
  server.tool("contact_greet", "Writes a greeting.", { name: z.string(), formal: z.boolean().optional() }, async (args) =>
    textResult(args.formal ? `Dear ${args.name}` : `Hi ${args.name}`),
  );
};

const server = new McpServer({ name: "contacts", version: "2.4.0", websiteUrl: "https://contacts.example" });
addContactTools(server, new Directory());
server.resource("help", "contacts://help", async () => ({ contents: [{ uri: "contacts://help", mimeType: "text/plain", text: "Ask by name." }] }));
await server.connect(new StdioServerTransport());
