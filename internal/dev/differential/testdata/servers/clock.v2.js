import { ProtocolError, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

function build() {
  const server = new Server({ name: "clock", version: "1.2.0" }, { capabilities: { tools: {}, completions: {} } });
  server.setRequestHandler("tools/list", async () => ({
    tools: [{ name: "now", title: "Now", description: "Tells the time.", inputSchema: { type: "object", properties: { zone: { type: "string" } } } }],
  }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    if (params.name !== "now") throw new ProtocolError(-32602, "No such tool");
    return { content: [{ type: "text", text: `Noon in ${params.arguments.zone}` }] };
  });
  server.setRequestHandler("completion/complete", async () => ({ completion: { values: [] } }));
  return server;
}

serveStdio(build);
