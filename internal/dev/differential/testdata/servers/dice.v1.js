import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, GetPromptRequestSchema, ListPromptsRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const text = (value) => ({ content: [{ type: "text", text: value }] });
const roll = (sides) => 1 + Math.floor(Math.random() * sides);

const handlers = {
  dice_roll: async ({ sides }) => text(String(roll(sides))),
  async dice_stats({ sides }) {
    const mean = (sides + 1) / 2;
    return { ...text(`The mean is ${mean}`), structuredContent: { mean } };
  },
};

const sides = { type: "object", properties: { sides: { type: "integer", minimum: 2 } }, required: ["sides"] };
const server = new Server({ name: "dice", version: "1.0.0" }, { capabilities: { tools: {}, prompts: {} } });
server.setRequestHandler(ListToolsRequestSchema, async () => ({
  tools: [
    { name: "dice_roll", description: "Rolls a die.", inputSchema: sides },
    { name: "dice_stats", description: "Gives the mean of a die.", inputSchema: sides, outputSchema: { type: "object", properties: { mean: { type: "number" } }, required: ["mean"] } },
  ],
}));
server.setRequestHandler(CallToolRequestSchema, async (request) => {
  const { name, arguments: args } = request.params;
  const handler = handlers[name];
  if (!handler) throw new Error(`Unknown tool: ${name}`);
  return handler(args);
});
server.setRequestHandler(ListPromptsRequestSchema, async () => ({ prompts: [{ name: "dice_rules", description: "Explains a game.", arguments: [{ name: "game", required: true }] }] }));
server.setRequestHandler(GetPromptRequestSchema, async (request) => ({
  messages: [{ role: "user", content: { type: "text", text: `Explain ${request.params.arguments.game}` } }],
}));
await server.connect(new StdioServerTransport());
