import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createHash } from "node:crypto";

const DIGEST = {
  name: "hash_digest",
  description: "Hashes a text.",
  inputSchema: { type: "object", properties: { text: { type: "string" }, algorithm: { type: "string", enum: ["sha256", "sha1"] } }, required: ["text"] },
};
const ENCODE = { name: "hash_encode", description: "Encodes a text as base64.", inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] } };

async function digest({ text, algorithm = "sha256" }) {
  return createHash(algorithm).update(text).digest("hex");
}

function success(text) {
  return { content: [{ type: "text", text }], isError: false };
}

const server = new Server({ name: "hashes", version: "0.1.0" }, { capabilities: { tools: {} } });

server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [DIGEST, ENCODE] }));

server.setRequestHandler(CallToolRequestSchema, async (request) => {
  try {
    const args = request.params.arguments ?? {};
    if (request.params.name === DIGEST.name) {
      const hex = await digest(args);
      return success(hex);
    } else if (request.params.name === "hash_encode") {
      return success(Buffer.from(args.text).toString("base64"));
    }
    throw new Error("This tool is not known");
  } catch (error) {
    return { content: [{ type: "text", text: `Error: ${error.message}` }], isError: true };
  }
});

async function runServer() {
  const transport = new StdioServerTransport();
  await server.connect(transport);
}

await runServer();
