import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const entries = [
  { slug: "refunds", question: "Can I get a refund?", answer: "Within two weeks." },
  { slug: "shipping", question: "Do you ship abroad?", answer: "To most countries." },
];

export default function createServer({ config }: { config: { title: string } }) {
  const server = new McpServer({ name: "faq", title: config.title, version: "0.5.0" });

  entries.forEach((entry) => {
    server.registerResource(entry.slug, `faq://${entry.slug}`, { title: entry.question, mimeType: "text/plain" }, async (uri) => ({
      contents: [{ uri: uri.href, text: entry.answer }],
    }));
  });

  server.registerResource("page", new ResourceTemplate("faq://page/{n}", { list: undefined }), {}, async (uri, variables) => {
    const start = Number(variables.n) - 1;
    return { contents: entries.slice(start, start + 1).map(({ question }) => ({ uri: uri.href, text: question })) };
  });

  server.registerTool("ask", { description: "Finds questions that hold a word.", inputSchema: { word: z.string().trim() } }, async ({ word }) => {
    const hits = entries.filter(({ question }) => question.includes(word));
    if (hits.length === 0) return { content: [{ type: "text", text: "Nothing matches." }] };
    return {
      content: [
        { type: "text", text: `${hits.length} found` },
        ...hits.map((hit) => ({ type: "resource_link" as const, uri: `faq://${hit.slug}`, name: hit.slug, description: hit.question })),
      ],
    };
  });

  return server;
}

await createServer({ config: { title: "Questions" } }).connect(new StdioServerTransport());
