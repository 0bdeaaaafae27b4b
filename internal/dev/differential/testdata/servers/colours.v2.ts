import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

interface Context { palette: Palette }

class Palette {
  constructor(private readonly names: string[]) {}
  list() {
    return this.names.map((name, index) => ({ name, index }));
  }
  async swatch(name: string) {
    return Buffer.from(name).toString("base64");
  }
}

const defineTool = (name: string, config: object, run: (args: any, context: Context) => unknown) => ({ name, config, run });

const tools = [
  defineTool("colour_list", { description: "Lists the colours.", inputSchema: z.object({}), outputSchema: z.object({ colours: z.array(z.object({ name: z.string(), index: z.number() })) }) }, (_args, { palette }) => {
    const colours = palette.list();
    return { content: [{ type: "text", text: `${colours.length} colours` }], structuredContent: { colours } };
  }),
  defineTool("colour_swatch", { description: "Draws a swatch.", inputSchema: z.object({ name: z.string() }) }, async ({ name }, context) => ({
    content: [{ type: "image", data: await context.palette.swatch(name), mimeType: "image/png" }],
  })),
];

function build() {
  const server = new McpServer({ name: "colours", version: "4.0.0" });
  const context = { palette: new Palette(["red", "blue"]) };
  for (const tool of tools) server.registerTool(tool.name, tool.config, (args: unknown) => tool.run(args, context));
  server.registerPrompt("colour_advice", { description: "Asks for a match.", argsSchema: z.object({ base: z.string() }) }, ({ base }) => ({
    description: "A match",
    messages: [{ role: "user" as const, content: { type: "text" as const, text: `What goes with ${base}?` } }],
  }));
  return server;
}

serveStdio(build);
