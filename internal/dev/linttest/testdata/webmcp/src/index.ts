import { objectInputSchema, registerTool } from "@vampaz/webmcp-kit";

registerTool({
  name: "list_notes",
  description: "Lists the title of every note that is shown on the page.",
  inputSchema: objectInputSchema({}),
  execute: () => [],
});
