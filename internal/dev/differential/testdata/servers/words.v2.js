import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

class Tool {
  get definition() {
    return { name: this.name, description: this.description, inputSchema: z.toJSONSchema(this.schema) };
  }
  async call(input) {
    const lines = await this.run(this.schema.parse(input));
    return { content: lines.map((line) => ({ type: "text", text: line })) };
  }
}

class Split extends Tool {
  name = "words_split";
  description = "Splits a sentence.";
  schema = z.object({ sentence: z.string() });
  async run({ sentence }) {
    return sentence.split(" ");
  }
}

class Measure extends Tool {
  name = "words_measure";
  description = "Measures a word.";
  schema = z.object({ word: z.string() });
  async run({ word }) {
    return [String(word.length), word.toUpperCase()];
  }
}

const tools = new Map([new Split(), new Measure()].map((tool) => [tool.name, tool]));
const server = new Server({ name: "words", version: "1.0.0" }, { capabilities: { tools: {} } });
server.setRequestHandler("tools/list", () => ({ tools: [...tools.values()].map((tool) => tool.definition) }));
server.setRequestHandler("tools/call", ({ params }) => tools.get(params.name).call(params.arguments));
await server.connect(new StdioServerTransport());
