import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListResourcesRequestSchema, ListResourceTemplatesRequestSchema, ListToolsRequestSchema, McpError, ReadResourceRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const TOOLS = [
  {
    definition: { name: "city_find", description: "Finds a city.", inputSchema: { type: "object", properties: { name: { type: "string" } }, required: ["name"] } },
    run: async (args) => ({ content: [{ type: "text", text: JSON.stringify({ city: args.name }) }] }),
  },
  {
    definition: { name: "city_map", description: "Draws a map.", inputSchema: { type: "object", properties: {} }, annotations: { destructiveHint: false } },
    run: async () => ({ content: [{ type: "image", data: Buffer.from("map").toString("base64"), mimeType: "image/png" }] }),
  },
];

async function main() {
  const server = new Server({ name: "cities", version: "0.9.0" }, { capabilities: { tools: {}, resources: { subscribe: false } }, instructions: "Find first." });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map((tool) => tool.definition) }));
  server.setRequestHandler(CallToolRequestSchema, async (request) => {
    const tool = TOOLS.find((each) => each.definition.name === request.params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, "No such tool");
    return await tool.run(request.params.arguments);
  });
  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: [{ uri: "cities://index", name: "index", mimeType: "text/plain", annotations: { lastModified: "2026-01-02T03:04:05Z" } }],
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [{ uriTemplate: "cities://{name}", name: "city" }] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params }) => {
    const contents = [{ uri: params.uri, text: "Oslo" }];
    return { contents };
  });
  await server.connect(new StdioServerTransport());
}

await main();
