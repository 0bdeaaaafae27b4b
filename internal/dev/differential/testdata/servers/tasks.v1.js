import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const INFO = { name: "tasks", version: "3.1.0", websiteUrl: "https://tasks.example" };
const SAFE = { readOnlyHint: true, openWorldHint: false };
const tasks = [{ title: "Write", done: false }];

function reply(text) {
  return { content: [{ type: "text", text }] };
}

class Tasks {
  constructor() {
    this.mcp = new McpServer(INFO, { capabilities: { logging: {} } });
    this.mcp.registerTool("task_list", { description: "Lists the tasks.", annotations: SAFE }, async () => reply(JSON.stringify(tasks)));
    this.mcp.registerTool(
      "task_stats",
      { description: "Counts the tasks.", inputSchema: { open: z.boolean() }, outputSchema: { total: z.number(), label: z.string(), open: z.boolean() } },
      async ({ open }, extra) => {
        await extra.sendNotification({ method: "notifications/message", params: { level: "info", data: "Counting" } });
        const stats = { total: tasks.length, label: "all", open };
        return { ...reply(JSON.stringify(stats)), structuredContent: stats };
      },
    );
    this.mcp.tool("task_add", "Adds a task.", { title: z.string() }, this.add.bind(this));
    this.mcp.prompt("task_plan", "Plans a day.", { day: z.string() }, ({ day }) => ({
      messages: [{ role: "user", content: { type: "text", text: `Plan ${day}` } }],
    }));
    this.mcp.resource("all", "tasks://all", async (uri) => ({ contents: [{ uri: uri.href, mimeType: "application/json", text: JSON.stringify(tasks) }] }));
  }
  async add({ title }) {
    try {
      tasks.push({ title, done: false });
      return reply(`Added ${title}`);
    } catch (error) {
      return { ...reply(String(error)), isError: true };
    }
  }
  async run() {
    await this.mcp.connect(new StdioServerTransport());
  }
}

await new Tasks().run();
