// An MCP server with two mistakes, which the README shows.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const NOTES = "/srv/notes";
const server = new McpServer({ name: "notes-server", version: "1.0.0" });

server.registerTool(
  "note_count",
  { description: "Counts the saved notes.", outputSchema: { count: z.number() } },
  async () => {
    const count = (await readdir(NOTES)).length;
    return { content: [{ type: "text", text: `${count} notes` }] };
  },
);

server.registerTool(
  "note_read",
  { description: "Returns the text of a note.", inputSchema: { name: z.string().describe("The note's name") } },
  async ({ name }) => {
    const text = await readFile(join(NOTES, name), "utf8");
    return { content: [{ type: "text", text }] };
  },
);

await server.connect(new StdioServerTransport());
