import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

class Pantry {
  #items = ["rice", "oil"];
  async list() {
    return [...this.#items];
  }
  async add(item) {
    this.#items.push(item);
    return this.#items.length;
  }
}

const pantry = new Pantry();
const server = new McpServer({ name: "pantry", version: "1.0.0" }, { capabilities: { logging: {} } });

server.tool("pantry_list", "Lists the food.", {}, async () => {
  const items = await pantry.list();
  return { content: items.map((item) => ({ type: "text", text: item })) };
});

server.tool("pantry_add", "Stores some food.", { item: z.string().min(1) }, async ({ item }) => {
  try {
    const count = await pantry.add(item);
    return { content: [{ type: "text", text: `Now there are ${count}` }] };
  } catch (error) {
    return { isError: true, content: [{ type: "text", text: error.message }] };
  }
});

server.registerPrompt("pantry_recipe", { title: "Recipe", description: "Suggests a dish.", argsSchema: { diet: z.string() } }, async ({ diet }) => ({
  messages: [
    { role: "assistant", content: { type: "text", text: "I can cook." } },
    { role: "user", content: { type: "resource", resource: { uri: "pantry://all", text: `A ${diet} dish` } } },
  ],
}));

async function main() {
  await server.connect(new StdioServerTransport());
}

await main();
