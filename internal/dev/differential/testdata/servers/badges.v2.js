import { createServer } from "node:http";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const COLORS = Object.freeze({ green: "#4c1", red: "#e05d44" });

function render(label, color) {
  return `<svg xmlns="http://www.w3.org/2000/svg"><text fill="${COLORS[color]}">${label.replaceAll("<", "&lt;")}</text></svg>`;
}

const getServer = () => {
  const mcp = new McpServer({ name: "badges", version: "0.1.0", websiteUrl: "https://example.com" });
  mcp.registerTool("draw_badge", {
    description: "Draws a badge.",
    inputSchema: z.object({ label: z.string().max(40), color: z.enum(["green", "red"]).default("green") }),
  }, ({ label, color }) => {
    const svg = render(label, color);
    return {
      content: [
        { type: "image", data: Buffer.from(svg).toString("base64"), mimeType: "image/svg+xml" },
        { type: "resource", resource: { uri: "badge://latest", mimeType: "image/svg+xml", text: svg } },
      ],
    };
  });
  mcp.registerPrompt("suggest_badges", { description: "Suggests badges.", argsSchema: z.object({ project: z.string() }) }, async ({ project }) => ({
    messages: [
      { role: "assistant", content: { type: "text", text: "I pick badges." } },
      { role: "user", content: { type: "text", text: "Which suit " + project + "?" } },
    ],
  }));
  return mcp;
};

createServer(async (request, response) => {
  const mcp = getServer();
  const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.on("close", () => {
    transport.close();
    mcp.close();
  });
  await mcp.connect(transport);
  await transport.handleRequest(request, response);
}).listen(8080, "127.0.0.1", () => console.error("listening"));
