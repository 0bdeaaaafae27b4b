import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError, type CallToolResult } from "@modelcontextprotocol/sdk/types.js";

interface Item { sku: string; count: number }

class Warehouse {
  private items: Item[] = [{ sku: "a", count: 4 }];
  async find(sku: string): Promise<Item | undefined> {
    return this.items.find((item) => item.sku === sku);
  }
  async describe(): Promise<string> {
    return this.items.map((item) => `${item.sku}: ${item.count}`).join("\n");
  }
}

class StockServer {
  private server = new Server({ name: "stock", version: "2.0.1" }, { capabilities: { tools: {} } });
  private warehouse = new Warehouse();

  constructor() {
    this.server.setRequestHandler(ListToolsRequestSchema, async () => ({
      tools: [
        { name: "stock_count", description: "Counts one article.", inputSchema: { type: "object", properties: { sku: { type: "string" } }, required: ["sku"] } },
        { name: "stock_report", description: "Describes all articles.", inputSchema: { type: "object", properties: {} } },
      ],
    }));
    this.server.setRequestHandler(CallToolRequestSchema, async (request) => {
      switch (request.params.name) {
        case "stock_count":
          return await this.count(request.params.arguments as { sku: string });
        case "stock_report":
          return { content: [{ type: "text", text: await this.warehouse.describe() }] };
        default:
          throw new McpError(ErrorCode.MethodNotFound, `Unknown tool: ${request.params.name}`);
      }
    });
  }

  private async count(args: { sku: string }): Promise<CallToolResult> {
    const item = await this.warehouse.find(args.sku);
    if (!item) return { content: [{ type: "text", text: "No such article" }], isError: true };
    return { content: [{ type: "text", text: item.count.toString() }] };
  }

  async run() {
    await this.server.connect(new StdioServerTransport());
  }
}

await new StockServer().run();
