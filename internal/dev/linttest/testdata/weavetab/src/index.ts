import { definePlugin, z } from "@weavetab/sdk";

export default definePlugin({
  name: "weavetab-plugin-notes",
  onLoad(ctx) {
    ctx.mcp.registerTool({
      name: "note_echo",
      description: "Repeats a note back to the agent.",
      schema: z.object({ text: z.string().describe("The note") }),
      requiresSession: false,
      handler: async ({ text }) => text,
    });
  },
});
