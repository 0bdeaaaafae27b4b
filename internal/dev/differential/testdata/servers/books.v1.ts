import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

type Book = { isbn: string; title: string; added: Date };

const shelf = new Map<string, Book>();

async function addBook(isbn: string, title: string): Promise<Book> {
  const book = { isbn, title, added: new Date() };
  shelf.set(isbn, book);
  return book;
}

function formatBook(book: Book): string {
  return [`Title: ${book.title}`, `Added: ${book.added.toISOString()}`].join("\n");
}

const server = new McpServer({ name: "books", version: "1.1.0" }, { instructions: "Add a book before you ask for it." });

server.registerTool(
  "book_add",
  {
    description: "Puts a book on the shelf.",
    inputSchema: { isbn: z.string().describe("Its number"), title: z.string() },
    outputSchema: { isbn: z.string(), added: z.string(), total: z.number() },
    annotations: { destructiveHint: false, idempotentHint: true },
  },
  async (input) => {
    const book = await addBook(input.isbn, input.title);
    return {
      content: [{ type: "text", text: formatBook(book) }],
      structuredContent: { isbn: book.isbn, added: book.added.toISOString(), total: shelf.size },
    };
  },
);

server.registerResource(
  "book",
  new ResourceTemplate("books://{isbn}", { list: async () => ({ resources: [{ uri: "books://1", name: "first" }] }) }),
  { description: "One book." },
  async (uri, variables) => ({ contents: [{ uri: uri.href, mimeType: "text/plain", text: `Book ${variables.isbn}` }] }),
);

const transport = new StdioServerTransport();
await server.connect(transport);
