import path from "node:path";
import os from "node:os";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";

const ok = (value) => ({ content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value, null, 2) }] });

const withErrors = (handler) => async (input, extra) => {
  try {
    return ok(await handler(input, extra));
  } catch (err) {
    return { isError: true, content: [{ type: "text", text: err instanceof Error ? err.message : String(err) }] };
  }
};

const tools = [
  {
    name: "split_path",
    description: "Splits a path into its parts.",
    schema: { file: z.string() },
    run: ({ file }) => ({ folder: path.dirname(file), extension: path.extname(file), parts: file.split(path.sep).length }),
  },
  {
    name: "join_paths",
    description: "Joins path segments.",
    schema: { segments: z.array(z.string()), posix: z.boolean().default(true) },
    run: async ({ segments, posix }) => (posix ? path.posix : path.win32).join(".", ...segments.map((segment) => segment.trim())),
  },
  {
    name: "system_info",
    description: "Names the platform.",
    schema: {},
    run: () => `${os.platform()} ${Math.round(os.uptime())}`,
  },
];

const server = new McpServer({ name: "paths", title: "Path helpers", version: "1.4.2" });
for (const tool of tools) {
  server.registerTool(tool.name, { description: tool.description, inputSchema: tool.schema, annotations: { readOnlyHint: true, openWorldHint: false } }, withErrors(tool.run));
}
server.resource("separator", "paths://separator", async (uri) => ({ contents: [{ uri: uri.toString(), text: path.sep }] }));

(async () => {
  await server.connect(new StdioServerTransport());
})();
