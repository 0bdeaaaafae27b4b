import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, GetPromptRequestSchema, ListPromptsRequestSchema, ListResourcesRequestSchema, ListToolsRequestSchema, ReadResourceRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const server = new Server({ name: "units", version: "0.4.1" }, { capabilities: { tools: { listChanged: false }, prompts: {}, resources: {} } });

server.setRequestHandler(ListToolsRequestSchema, async () => ({
  tools: [
    {
      name: "to_metres",
      description: "Converts feet to metres.",
      inputSchema: { type: "object", properties: { feet: { type: "number" } }, required: ["feet"] },
      outputSchema: { type: "object", properties: { metres: { type: "number" } }, required: ["metres"], additionalProperties: false },
    },
    { name: "list_units", description: "Lists the units.", inputSchema: { type: "object", properties: {} }, annotations: { title: "Units", idempotentHint: true } },
  ],
}));
server.setRequestHandler(CallToolRequestSchema, async (request) => {
  switch (request.params.name) {
    case "to_metres":
      return { content: [], structuredContent: { metres: Number(request.params.arguments.feet) * 0.3048 } };
    case "list_units":
      return { content: [{ type: "resource_link", uri: "units://table", name: "table" }] };
    default:
      throw new Error(`No tool named ${request.params.name}`);
  }
});
server.setRequestHandler(ListPromptsRequestSchema, async () => ({
  prompts: [{ name: "explain", description: "Explains a unit.", arguments: [{ name: "unit", required: true }] }],
}));
server.setRequestHandler(GetPromptRequestSchema, async () => ({
  description: "An explanation",
  messages: [{ role: "assistant", content: { type: "text", text: "A metre is a length." } }],
}));
server.setRequestHandler(ListResourcesRequestSchema, async () => ({ resources: [{ uri: "units://table", name: "table", size: 12 }] }));
server.setRequestHandler(ReadResourceRequestSchema, async (request) => ({ contents: [{ uri: request.params.uri, text: "m, ft" }] }));

const transport = new StdioServerTransport();
await server.connect(transport);
