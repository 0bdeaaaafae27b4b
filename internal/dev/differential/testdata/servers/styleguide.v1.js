import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";

const PAGES = [
  { uri: "style://voice", name: "Voice", body: "Write as you speak. Prefer the active voice." },
  { uri: "style://numbers", name: "Numbers", body: "Spell out one to nine; use digits from 10." },
];

class StyleGuideServer {
  constructor() {
    this.server = new Server({ name: "house-style", version: "0.2.0" }, { capabilities: { resources: {}, prompts: {} } });
    this.setupResources();
    this.setupPrompts();
  }

  setupResources() {
    this.server.setRequestHandler(ListResourcesRequestSchema, async () => ({
      resources: PAGES.map(({ uri, name }) => ({ uri, name, mimeType: "text/markdown" })),
    }));
    this.server.setRequestHandler(ReadResourceRequestSchema, async (request) => {
      const page = PAGES.find((p) => p.uri === request.params.uri);
      if (!page) throw new Error(`Unknown resource: ${request.params.uri}`);
      return { contents: [{ uri: page.uri, mimeType: "text/markdown", text: page.body }] };
    });
  }

  setupPrompts() {
    this.server.setRequestHandler(ListPromptsRequestSchema, async () => ({
      prompts: [{ name: "copyedit", description: "Edit a draft to house style", arguments: [{ name: "draft", required: true }] }],
    }));
    this.server.setRequestHandler(GetPromptRequestSchema, async (request) => {
      if (request.params.name !== "copyedit") throw new Error("Unknown prompt");
      const rules = PAGES.map((p) => p.body).join("\n");
      return {
        messages: [{ role: "user", content: { type: "text", text: `${rules}\n\nEdit this:\n${request.params.arguments?.draft}` } }],
      };
    });
  }

  async run() {
    await this.server.connect(new StdioServerTransport());
    console.error("house-style ready");
  }
}

new StyleGuideServer().run().catch(console.error);
