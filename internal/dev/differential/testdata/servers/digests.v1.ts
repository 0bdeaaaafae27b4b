#!/usr/bin/env node
import { createHash, createHmac, randomBytes } from "node:crypto";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError, type Tool } from "@modelcontextprotocol/sdk/types.js";

const DIGEST_TOOL: Tool = {
  name: "digest",
  description: "Hash a text, with an HMAC key if one is given",
  inputSchema: {
    type: "object",
    properties: {
      text: { type: "string" },
      algorithm: { type: "string", enum: ["sha256", "sha512", "sha1"] },
      key: { type: "string" },
    },
    required: ["text"],
  },
};

const SALT_TOOL: Tool = {
  name: "salt",
  description: "Generate random bytes as base64url",
  inputSchema: { type: "object", properties: { bytes: { type: "integer", minimum: 1, maximum: 256 } } },
};

const server = new Server({ name: "digests", version: "1.2.0" }, { capabilities: { tools: {} } });

server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [DIGEST_TOOL, SALT_TOOL] }));

server.setRequestHandler(CallToolRequestSchema, async (request) => {
  switch (request.params.name) {
    case "digest": {
      const { text, algorithm = "sha256", key } = request.params.arguments as { text: string; algorithm?: string; key?: string };
      const hasher = key ? createHmac(algorithm, key) : createHash(algorithm);
      hasher.update(text);
      return { content: [{ type: "text", text: hasher.digest("hex") }] };
    }
    case "salt": {
      const size = Math.min(Number(request.params.arguments?.bytes ?? 16), 256);
      return { content: [{ type: "text", text: randomBytes(size).toString("base64url") }] };
    }
    default:
      throw new McpError(ErrorCode.InvalidParams, `Unknown tool: ${request.params.name}`);
  }
});

async function main(): Promise<void> {
  await server.connect(new StdioServerTransport());
  console.error("digests server running on stdio");
}

main().catch((error) => {
  console.error("Fatal error:", error);
  process.exit(1);
});
