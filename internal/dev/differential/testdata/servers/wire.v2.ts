import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import path from "node:path";

enum Level { Low, High }
class Money { constructor(private cents: number) {} toJSON() { return this.cents / 100; } }

const cases: [string, object, (args: any) => unknown][] = [
  ["date", { type: "string" }, () => new Date()],
  ["address", { type: "string" }, () => new URL("https://a.example")],
  ["money", { type: "number" }, () => new Money(5)],
  ["own_json", { type: "string" }, () => ({ toJSON: () => "a" })],
  ["bytes", { type: "object" }, () => Buffer.from("a")],
  ["not_a_number", { type: "null" }, () => 0 / 0],
  ["holes", { type: "array", items: { type: "null" } }, () => [undefined]],
  ["level", { enum: ["High"] }, () => Level[Level.High]],
  ["joined", { enum: ["a/c"] }, () => path.posix.join("a", "b", "..", "c")],
  ["named", { enum: ["c"] }, () => path.basename("/a/c.txt", ".txt")],
  ["doubled", { type: "number" }, (args) => args.n + args.n],
  ["echoed", { type: "number" }, ({ n }) => n],
  ["quoted", { type: "string" }, (args) => { args.n = String(args.n); return args.n; }],
  ["parsed", { type: "object" }, ({ n }) => JSON.parse(`{"n": ${n}}`)],
  ["methods", { type: "object", properties: {}, additionalProperties: false }, () => ({ show() {} })],
];

const server = new Server({ name: "wire", version: "1.0.0" }, { capabilities: { tools: {}, resources: {}, prompts: {} } });
server.setRequestHandler("tools/list", () => ({
  tools: cases.map(([name, v]) => ({
    name, description: `Returns ${name}.`,
    inputSchema: { type: "object", properties: { n: { type: "number" } }, required: ["n"] },
    outputSchema: { type: "object", properties: { v }, required: ["v"] },
  })),
}));
server.setRequestHandler("tools/call", ({ params }) => {
  const [, , run] = cases.find(([name]) => name === params.name)!;
  return { content: [], structuredContent: { v: run(params.arguments) } };
});
server.setRequestHandler("resources/list", () => ({ resources: [{ uri: new URL("wire://a"), name: "a", annotations: { lastModified: new Date(0) } }] }));
server.setRequestHandler("resources/read", ({ params }) => ({ contents: [{ uri: new URL(params.uri), text: new Date() }] }));
server.setRequestHandler("prompts/list", () => ({ prompts: [{ name: "p", description: "Asks." }] }));
server.setRequestHandler("prompts/get", () => ({ messages: [{ role: "user", content: { type: "text", text: { toJSON: () => "a" } } }] }));
await server.connect(new StdioServerTransport());
