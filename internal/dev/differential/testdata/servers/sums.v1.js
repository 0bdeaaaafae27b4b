import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "sums", version: "1.0.0" });

server.tool("sum_add", "Adds two numbers.", { a: z.number(), b: z.number() }, async ({ a, b }) => {
  return { content: [{ type: "text", text: String(a + b) }] };
});

server.tool("sum_divide", "Divides one number by another.", { a: z.number(), b: z.number() }, { readOnlyHint: true }, async ({ a, b }) => {
  if (b === 0) throw new Error("It is undefined for zero");
  const quotient = a / b;
  return { content: [{ type: "text", text: quotient.toFixed(2) }, { type: "text", text: `Remainder: ${a % b}` }] };
});

server.resource("constants", "sums://constants", { mimeType: "application/json" }, async (uri) => ({
  contents: [{ uri: uri.href, text: JSON.stringify({ pi: Math.PI }) }],
}));

server.prompt("sum_teach", "Explains a sum.", { topic: z.string().optional() }, async ({ topic }) => {
  const messages = [];
  messages.push({ role: "user", content: { type: "text", text: "Explain " + (topic || "addition") } });
  return { messages };
});

server.connect(new StdioServerTransport()).then(() => console.error("Ready"));
