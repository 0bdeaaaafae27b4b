import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const json = (data) => ({ content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: data });

async function plan(from, to) {
  return { route: `${from} to ${to}`, hours: 3, direct: true };
}

function registerTrips(server) {
  server.registerTool(
    "trip_plan",
    { description: "Plans a trip.", inputSchema: z.object({ from: z.string(), to: z.string() }), outputSchema: z.object({ route: z.string(), hours: z.number(), direct: z.boolean() }) },
    async ({ from, to }) => json(await plan(from, to)),
  );
  server.registerTool("trip_map", { description: "Links to the map.", annotations: { readOnlyHint: true, openWorldHint: false } }, () => ({
    content: [{ type: "resource_link", uri: "trips://map", name: "map", mimeType: "image/png" }],
  }));
}

function registerMap(server) {
  server.registerResource("map", "trips://map", { title: "Map", mimeType: "image/png" }, (uri) => ({
    contents: [{ uri: uri.href, blob: Buffer.from("map").toString("base64") }],
  }));
}

const server = new McpServer({ name: "trips", version: "0.2.0" });
registerTrips(server);
registerMap(server);
await server.connect(new StdioServerTransport());
