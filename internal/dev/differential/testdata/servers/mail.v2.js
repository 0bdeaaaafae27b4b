import { McpServer, fromJsonSchema } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const block = (text) => ({ type: "text", text });

serveStdio(() => {
  const server = new McpServer({ name: "mail", version: "1.0.0", description: "Reads mail." }, { capabilities: { tools: { listChanged: true } } });
  for (const folder of ["inbox", "sent"]) {
    server.registerTool(`${folder}_count`, { description: `Counts ${folder}.`, outputSchema: z.object({ unread: z.number(), folders: z.array(z.string()) }) }, async () => {
      const output = { unread: 2, folders: [folder] };
      return { content: [block(JSON.stringify(output))], structuredContent: output };
    });
  }
  server.registerTool(
    "mail_open",
    { description: "Opens a message.", inputSchema: fromJsonSchema({ type: "object", properties: { id: { type: "string" } }, required: ["id"] }) },
    async ({ id }) => {
      const content = [block(`Message ${id}`)];
      content.push({ type: "resource_link", uri: "mail://signature", name: "signature" });
      return { content };
    },
  );
  server.registerPrompt("mail_reply", { description: "Drafts a reply." }, async () => ({ messages: [{ role: "assistant", content: block("Dear all") }] }));
  server.registerResource("signature", "mail://signature", { description: "The signature.", size: 4 }, async (uri) => ({ contents: [{ uri: uri.href, text: "Best" }] }));
  return server;
});
