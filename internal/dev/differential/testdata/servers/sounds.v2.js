import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const beep = {
  tool: { name: "sound_beep", description: "Makes a beep.", inputSchema: { type: "object", properties: {} } },
  async execute() {
    return [{ type: "audio", data: "UklGRg==", mimeType: "audio/wav" }];
  },
};

const spell = {
  tool: { name: "sound_spell", description: "Spells a word.", inputSchema: { type: "object", properties: { word: { type: "string" } }, required: ["word"] } },
  async execute({ word }) {
    return [{ type: "text", text: word.split("").join("-") }];
  },
};

const modules = [beep, spell];
const server = new Server({ name: "sounds", version: "1.0.0" }, { capabilities: { tools: {}, prompts: {} } });

server.setRequestHandler("tools/list", async () => ({ tools: modules.map((each) => each.tool) }));
server.setRequestHandler("tools/call", async (request) => {
  const found = modules.find((each) => each.tool.name === request.params.name);
  if (!found) throw new Error("No such tool");
  const content = await found.execute(request.params.arguments);
  return { content };
});
server.setRequestHandler("prompts/list", async () => ({ prompts: [{ name: "sound_rhyme", description: "Finds rhymes.", arguments: [{ name: "word", description: "The word", required: true }] }] }));
server.setRequestHandler("prompts/get", async ({ params }) => ({
  description: "Rhymes",
  messages: [{ role: "user", content: { type: "text", text: `Rhyme ${params.arguments.word}` } }],
}));
await server.connect(new StdioServerTransport());
