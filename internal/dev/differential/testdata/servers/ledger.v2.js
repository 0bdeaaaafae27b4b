import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const BALANCE = {
  name: "balance",
  description: "Tells a balance.",
  inputSchema: { type: "object", properties: { account: { type: "string" } } },
  outputSchema: { type: "object", properties: { cents: { type: "integer" }, currency: { type: "string" } }, required: ["cents", "currency"] },
};
const AUDIT = { name: "audit", description: "Checks the books.", inputSchema: { type: "object", properties: {} }, _meta: { slow: true } };

class Ledger {
  server = new Server({ name: "ledger", version: "0.2.0" }, { capabilities: { tools: {}, prompts: { listChanged: false } } });

  balance(account) {
    return { content: [{ type: "text", text: `Account ${account}` }], structuredContent: { cents: 120, currency: "EUR" } };
  }
  async start() {
    this.server.setRequestHandler("tools/list", () => ({ tools: [BALANCE, AUDIT] }));
    this.server.setRequestHandler("tools/call", async (request) => {
      const { name, arguments: args } = request.params;
      if (name === "balance") return this.balance(args.account);
      if (name === "audit") return { content: [{ type: "text", text: "Sound" }] };
      throw new Error(`Unknown tool ${name}`);
    });
    this.server.setRequestHandler("prompts/list", () => ({ prompts: [{ name: "close", title: "Close", arguments: [{ name: "month", description: "Which" }] }] }));
    this.server.setRequestHandler("prompts/get", ({ params }) => ({ messages: [{ role: "user", content: { type: "text", text: `Close ${params.arguments.month}` } }] }));
    await this.server.connect(new StdioServerTransport());
  }
}

await new Ledger().start();
