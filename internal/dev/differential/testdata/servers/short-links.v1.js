import express from 'express';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod';

const links = new Map();

const getServer = () => {
  const server = new McpServer({ name: 'short-links', version: '1.0.0' });

  server.registerTool('shorten', {
    description: 'Make a short code for a page of the intranet',
    inputSchema: { page: z.string(), campaign: z.string().optional() },
    outputSchema: { code: z.string(), target: z.string() },
  }, async ({ page, campaign }) => {
    const url = new URL(page, 'https://intranet.example/');
    if (campaign) url.searchParams.set('utm_campaign', campaign);
    const code = (links.size + 10).toString(36);
    links.set(code, url.href);
    return { content: [{ type: 'text', text: code }], structuredContent: { code, target: url.href } };
  });

  server.registerTool('expand', { description: 'Look a code up', inputSchema: { code: z.string() } }, async ({ code }) => ({
    content: [{ type: 'text', text: links.get(code) ?? 'Unknown code' }],
    isError: !links.has(code),
  }));

  return server;
};

const app = express();
app.use(express.json());

app.post('/mcp', async (req, res) => {
  const server = getServer();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  res.on('close', () => {
    transport.close();
    server.close();
  });
  await server.connect(transport);
  await transport.handleRequest(req, res, req.body);
});

app.get('/mcp', (_req, res) => res.status(405).set('Allow', 'POST').end());

app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1');
