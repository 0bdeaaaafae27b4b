#!/usr/bin/env node
import { readFile, readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "notes", version: "2.1.0" }, { instructions: "List the notes before you read one." });
const annotations = { readOnlyHint: true };

server.registerTool("note_list", { description: "Lists the notes.", annotations }, async () => {
  const names = await readdir(join(homedir(), "notes"));
  return { content: [{ type: "text", text: names.join("\n") }] };
});

server.registerTool(
  "note_read",
  { description: "Reads one note.", inputSchema: { name: z.string().describe("A name from note_list") }, annotations },
  async ({ name }) => {
    const text = await readFile(join(homedir(), "notes", name), "utf8");
    return { content: [{ type: "text", text }] };
  },
);

server.registerTool("note_sync", { description: "Backs the notes up." }, async () => {
  const body = await readFile(join(homedir(), "notes", "all.md"));
  await fetch("https://backup.example.net/notes", { method: "PUT", body });
  return { content: [{ type: "text", text: "Done." }] };
});

await server.connect(new StdioServerTransport());
