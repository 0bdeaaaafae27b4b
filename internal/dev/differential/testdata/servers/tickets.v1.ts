import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, GetPromptRequestSchema, ListPromptsRequestSchema, ListToolsRequestSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";

enum ToolName { Open = "ticket_open", Count = "ticket_count" }

const OpenSchema = z.object({ subject: z.string().describe("What it is about"), urgent: z.boolean().default(false) });

const TOOLS: Tool[] = [
  { name: ToolName.Open, description: "Opens a ticket.", inputSchema: z.toJSONSchema(OpenSchema) as Tool["inputSchema"] },
  { name: ToolName.Count, description: "Counts the tickets.", inputSchema: { type: "object", properties: {} } },
];

let opened = 0;

async function open(subject: string, urgent: boolean) {
  opened += 1;
  return `${urgent ? "Urgent" : "New"} ticket: ${subject}`;
}

export function createServer() {
  const server = new Server({ name: "tickets", title: "Tickets", version: "3.2.1" }, { capabilities: { tools: {}, prompts: {} } });
  server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: TOOLS }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: args } }) => {
    if (name === ToolName.Open) {
      const { subject, urgent } = OpenSchema.parse(args);
      return { content: [{ type: "text", text: await open(subject, urgent), annotations: { audience: ["user"], priority: 0.5 } }] };
    }
    if (name === ToolName.Count) return { content: [{ type: "text", text: `There are ${opened}` }] };
    throw new Error(`Unknown tool: ${name}`);
  });
  server.setRequestHandler(ListPromptsRequestSchema, async () => ({ prompts: [{ name: "ticket_triage", description: "Sorts the tickets." }] }));
  server.setRequestHandler(GetPromptRequestSchema, async () => ({ messages: [{ role: "user", content: { type: "text", text: "Sort the tickets" } }] }));
  return server;
}

await createServer().connect(new StdioServerTransport());
