// As much of the SDKs as the examples use, so that they can be type-checked without them.
declare module "@weavetab/sdk" {
  import { z } from "zod";
  export { z };

  interface Context {
    mcp: {
      registerTool<Schema extends z.ZodTypeAny>(tool: {
        name: string;
        description: string;
        schema: Schema;
        requiresSession?: boolean;
        handler(args: z.infer<Schema>): Promise<unknown>;
      }): void;
      registerResource(resource: { name: string; uri: string; description: string; mimeType: string; read(): Promise<string> }): void;
    };
  }

  export function definePlugin<Plugin extends { name: string; onLoad(ctx: Context): void }>(plugin: Plugin): Plugin;
}

declare module "@modelcontextprotocol/sdk/server/mcp.js" {
  import { z } from "zod";

  export class McpServer {
    constructor(info: { name: string; version: string });
    registerTool<Shape extends z.ZodRawShape>(
      name: string,
      config: { description: string; inputSchema?: Shape; outputSchema?: z.ZodRawShape },
      handler: (args: z.infer<z.ZodObject<Shape>>) => Promise<{ content: { type: "text"; text: string }[]; structuredContent?: object }>,
    ): void;
    connect(transport: object): Promise<void>;
  }
}

declare module "@modelcontextprotocol/sdk/server/stdio.js" {
  export class StdioServerTransport {}
}
