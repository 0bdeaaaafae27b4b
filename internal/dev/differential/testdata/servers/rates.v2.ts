import { McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const Input = z.object({ amount: z.number(), currency: z.enum(["EUR", "NOK"]) });
const Output = z.object({ converted: z.number(), currency: z.string(), asOf: z.string() });

async function convert({ amount, currency }: z.infer<typeof Input>) {
  return { converted: Math.round(amount * 11.5), currency, asOf: new Date().toISOString() };
}

async function main(): Promise<void> {
  const server = new McpServer({ name: "rates", version: "1.0.0" }, { instructions: "Amounts are in dollars." });
  server.registerTool("rate_convert", { description: "Converts an amount.", inputSchema: Input, outputSchema: Output }, async (input) => {
    const output = await convert(input);
    return { content: [{ type: "text", text: JSON.stringify(output) }], structuredContent: output };
  });
  server.registerResource("rate", new ResourceTemplate("rates://{currency}", { list: undefined }), { description: "One rate." }, async (uri, { currency }) => ({
    contents: [{ uri: uri.href, text: `The rate of ${currency}` }],
  }));
  server.registerPrompt("rate_compare", { description: "Compares rates.", argsSchema: z.object({ first: z.string() }) }, async ({ first }) => {
    return { messages: [{ role: "user", content: { type: "text", text: `Compare ${first} with the dollar` } }] };
  });
  await server.connect(new StdioServerTransport());
}

await main();
