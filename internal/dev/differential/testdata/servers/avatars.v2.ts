import http from "node:http";
import { createHash } from "node:crypto";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { McpServer, type CallToolResult } from "@modelcontextprotocol/server";
import { z } from "zod";

const settings = { host: "127.0.0.1", port: 9100, base: "https://avatars.example/" };

const avatarUrl = (email: string, size: number): URL => {
  const url = new URL(createHash("sha256").update(email.toLowerCase()).digest("hex"), settings.base);
  url.searchParams.set("s", size.toString());
  return url;
};

function avatar({ email, size }: { email: string; size: number }): CallToolResult {
  const url = avatarUrl(email, size);
  return { content: [{ type: "resource_link", uri: url.toString(), name: "avatar", mimeType: "image/png" }, { type: "text", text: url.hostname }] };
}

async function onRequest(req: http.IncomingMessage, res: http.ServerResponse) {
  const server = new McpServer({ name: "avatars", version: "1.0.0" }, { instructions: "Links are public." });
  server.registerTool("avatar_link", { description: "Links to an avatar.", inputSchema: z.object({ email: z.string(), size: z.number().default(80) }) }, avatar);
  const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  try {
    await server.connect(transport);
    await transport.handleRequest(req, res);
  } finally {
    res.once("close", () => void server.close());
  }
}

const web = http.createServer();
web.on("request", onRequest);
web.listen(settings.port, settings.host);
