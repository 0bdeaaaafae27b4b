import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListResourcesRequestSchema, ListToolsRequestSchema, ReadResourceRequestSchema } from "@modelcontextprotocol/sdk/types.js";

class LightServer {
  constructor() {
    this.level = 40;
    this.server = new Server({ name: "lights", version: "0.5.0" }, { capabilities: { tools: {}, resources: {} } });
    this.setupTools();
    this.setupResources();
  }

  setupTools() {
    this.server.setRequestHandler(ListToolsRequestSchema, async () => ({
      tools: [
        { name: "light_dim", description: "Sets the level.", inputSchema: { type: "object", properties: { level: { type: "number", description: "In percent" } }, required: ["level"] } },
        { name: "light_level", description: "Tells the level.", inputSchema: { type: "object", properties: {} } },
      ],
    }));
    this.server.setRequestHandler(CallToolRequestSchema, async (request) => {
      const { name, arguments: args } = request.params;
      switch (name) {
        case "light_dim":
          return this.dim(args.level);
        case "light_level":
          return { content: [{ type: "text", text: await this.report() }] };
        default:
          return { content: [{ type: "text", text: `Cannot run ${name}` }], isError: true };
      }
    });
  }

  setupResources() {
    this.server.setRequestHandler(ListResourcesRequestSchema, async () => ({ resources: [{ uri: "lights://level", name: "level", description: "The level." }] }));
    this.server.setRequestHandler(ReadResourceRequestSchema, async (request) => ({ contents: [{ uri: request.params.uri, text: await this.report() }] }));
  }

  async dim(level) {
    this.level = level;
    return { content: [{ type: "text", text: `Dimmed to ${level}` }] };
  }

  async report() {
    return `The level is ${this.level}`;
  }
}

const lights = new LightServer();
await lights.server.connect(new StdioServerTransport());
