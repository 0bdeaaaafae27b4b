#!/usr/bin/env node
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod/v4";

serveStdio(() => {
  const server = new McpServer({ name: "weave-plugin-notes", version: "1.0.0" });
  server.registerTool(
    "note_echo",
    { description: "Repeats a note back to the agent.", inputSchema: z.object({ text: z.string().describe("The note") }) },
    async ({ text }) => ({ content: [{ type: "text", text }] }),
  );
  return server;
});
