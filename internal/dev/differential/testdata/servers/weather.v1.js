import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const ok = (data) => ({ content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: data });
const guarded = (handler) => async (...args) => {
  try {
    return await handler(...args);
  } catch (error) {
    return { content: [{ type: "text", text: `Error: ${error.message}` }], isError: true };
  }
};
const Forecast = { city: z.string(), days: z.array(z.object({ high: z.number(), sky: z.enum(["sun", "rain"]) })) };

function addTools(server) {
  server.registerTool(
    "forecast",
    { title: "Forecast", description: "Tells the weather.", inputSchema: { city: z.string() }, outputSchema: Forecast, annotations: { idempotentHint: true } },
    guarded(async ({ city }) => ok({ city: `Near ${city}`, days: [{ high: 21, sky: "sun" }] })),
  );
  server.tool("alerts", { level: z.enum(["low", "high"]) }, async ({ level }) => {
    const alerts = ["Wind", "Ice"];
    return { content: alerts.map((alert) => ({ type: "text", text: `${alert}: ${level}` })) };
  });
}

const server = new McpServer({ name: "weather", version: "5.0.0" });
addTools(server);
server.resource("station", new ResourceTemplate("weather://stations/{id}", { list: undefined }), async (uri, { id }) => {
  return { contents: [{ uri: uri.toString(), mimeType: "text/plain", text: `Station ${id}` }] };
});
server.prompt("pack", "Says what to pack.", async () => ({
  messages: [{ role: "user", content: { type: "resource", resource: { uri: "weather://stations/1", text: "Rain" } } }],
}));
server.connect(new StdioServerTransport()).catch((error) => {
  throw error;
});
