#!/usr/bin/env node
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "weather", version: "1.4.2" });

for (const report of ["forecast", "alerts"]) {
  server.registerTool(
    `weather_${report}`,
    { description: `Gives the ${report} for a town.`, inputSchema: { town: z.string().describe("The town's name") }, annotations: { readOnlyHint: true } },
    async ({ town }) => {
      const url = `https://api.example.com/${report}?town=${encodeURIComponent(town)}`;
      const reply = await fetch(url, { headers: { authorization: `Bearer ${process.env.WEATHER_KEY}` } });
      return { content: [{ type: "text", text: await reply.text() }] };
    },
  );
}

await server.connect(new StdioServerTransport());
