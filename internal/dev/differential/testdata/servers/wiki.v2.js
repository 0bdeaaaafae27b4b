import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const PAGES = { home: { title: "Home", body: "Welcome" }, help: { title: "Help", body: "Ask away" } };

const api = {
  async search(word) {
    return Object.entries(PAGES).filter(([, page]) => page.body.includes(word)).map(([id, page]) => ({ id, title: page.title }));
  },
  async size() {
    return Object.keys(PAGES).length;
  },
};

const routes = new Map([
  ["wiki_search", async (args) => ({ content: [{ type: "text", text: JSON.stringify(await api.search(args.word)) }] })],
  ["wiki_size", async () => {
    const size = await api.size();
    return { content: [{ type: "text", text: size.toString() }], _meta: { cached: false } };
  }],
]);

const server = new Server({ name: "wiki", version: "1.0.0" }, { capabilities: { tools: {}, resources: {} } });
server.setRequestHandler("tools/list", async () => ({
  tools: [
    { name: "wiki_search", title: "Search", description: "Searches the pages.", inputSchema: { type: "object", properties: { word: { type: "string" } }, required: ["word"] } },
    { name: "wiki_size", description: "Counts the pages.", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } },
  ],
}));
server.setRequestHandler("tools/call", async (request) => {
  const route = routes.get(request.params.name);
  if (!route) return { content: [{ type: "text", text: "That tool is not here" }], isError: true };
  return await route(request.params.arguments);
});
server.setRequestHandler("resources/list", async () => ({
  resources: Object.keys(PAGES).map((id) => ({ uri: `wiki://${id}`, name: PAGES[id].title, mimeType: "text/markdown" })),
}));
server.setRequestHandler("resources/read", async (request) => {
  const { uri } = request.params;
  return { contents: [{ uri, mimeType: "text/markdown", text: PAGES[uri.replace("wiki://", "")].body }] };
});
await server.connect(new StdioServerTransport());
