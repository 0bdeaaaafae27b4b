import { ResourceNotFoundError, Server } from "@modelcontextprotocol/server";
import type { Tool } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const ELEMENTS = [
  { number: 1, symbol: "H", name: "Hydrogen", mass: 1.008 },
  { number: 2, symbol: "He", name: "Helium", mass: 4.0026 },
  { number: 6, symbol: "C", name: "Carbon", mass: 12.011 },
  { number: 11, symbol: "Na", name: "Sodium", mass: 22.99 },
] as const;

const search = {
  name: "search_elements",
  description: "Find elements by part of their name",
  inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
  outputSchema: {
    type: "object",
    properties: { symbols: { type: "array", items: { type: "string" } }, count: { type: "integer" } },
    required: ["symbols", "count"],
  },
} satisfies Tool;

const server = new Server({ name: "elements", version: "1.1.0" }, { capabilities: { tools: {}, resources: {} } });

server.setRequestHandler("tools/list", async () => ({ tools: [search] }));

server.setRequestHandler("tools/call", async (request) => {
  const query = request.params.arguments?.query;
  if (request.params.name !== search.name || typeof query !== "string") {
    return { isError: true, content: [{ type: "text", text: "Expected search_elements with a query" }] };
  }
  const symbols = ELEMENTS.filter((e) => e.name.toLowerCase().includes(query.toLowerCase())).map((e) => e.symbol);
  return { content: [{ type: "text", text: symbols.join(", ") }], structuredContent: { symbols, count: symbols.length } };
});

server.setRequestHandler("resources/list", async () => ({
  resources: ELEMENTS.map((e) => ({ uri: `element://table/${e.number}`, name: e.name })),
}));

server.setRequestHandler("resources/templates/list", async () => ({
  resourceTemplates: [{ uriTemplate: "element://table/{number}", name: "Element by atomic number" }],
}));

server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
  const number = Number(new URL(uri).pathname.slice(1));
  const element = ELEMENTS.find((e) => e.number === number);
  if (!element) throw new ResourceNotFoundError(uri);
  return { contents: [{ uri, mimeType: "application/json", text: JSON.stringify(element) }] };
});

await server.connect(new StdioServerTransport());
